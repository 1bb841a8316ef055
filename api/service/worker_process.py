"""A second process for heavy work, which in a thread would fight the requests for the GIL.

The standard library's pools start a process by importing the main script again, which breaks a
program that embeds the service with no `__main__` guard. This one runs `python -m`, so it needs
`sys.executable` to be a Python interpreter. Jobs and results cross its pipes as pickles.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar

from api.errors import ServiceError

T = TypeVar("T")

log = logging.getLogger("yahtzee")

_NICENESS = 10  # A lower priority than the server's, so that requests come first.


class WorkerProcess:
    """Starts with its first job, and again if it has died. It ends when its input closes."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._stop: Callable[[], object] = lambda: None

    def call(self, job: Callable[..., T], *arguments: object) -> T:
        """Blocks. The job, its arguments and its result must be picklable."""
        result: T
        with self._lock:
            try:
                process = self._running_process()
                assert process.stdin
                assert process.stdout
                _send(process.stdin, (job, arguments))
                failure, result = pickle.load(process.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
                self.stop()
                log.warning("A worker process did not start, or ended during a job: %r", error)
                raise ServiceError("busy", "The work was interrupted.", retry_after=1) from None
        if failure:
            raise failure
        return result

    def stop(self) -> None:
        """Kills the process, even in the middle of a job."""
        self._stop()

    def _running_process(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process = _spawn()
            # An embedded app may never be closed, so its worker also ends when it is collected.
            self._stop = weakref.finalize(self, _end, self._process)
        return self._process


def _spawn() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],  # -P keeps the working folder off the path.
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
    )


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    with suppress(OSError), process:  # Closes the pipes, and waits.
        pass


def _send(pipe: IO[bytes], message: Any) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to handle.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    jobs, results, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    while True:
        job, arguments = pickle.load(jobs)
        outcome: tuple[Exception | None, object]
        try:
            outcome = None, job(*arguments)
        except Exception as error:
            error.add_note("".join(traceback.format_tb(error.__traceback__)))
            outcome = error, None
        _send(results, outcome)
        del job, arguments, outcome  # Frees a long log or a large table while the worker is idle.


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        _serve()
    os._exit(0)  # The server has gone. A normal exit would fail to flush the pipe, and say so.
