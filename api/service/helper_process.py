"""A second process for heavy work, which in a thread would fight the requests for the GIL.

The standard library's pools start a process by importing the main script again, which breaks a
program that embeds the service with no `__main__` guard. This one imports only what its jobs need.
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

_READY = b"ready\n"
_NICENESS = 10  # A request that wants the core gets it at once.


class HelperProcess:
    """Starts with its first job, and again if it has died. It ends when its input closes."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._stop: Callable[[], object] = lambda: None
        self._has_warned = False

    def call(self, job: Callable[..., T], *arguments: object) -> T:
        """Blocks. The job, its arguments and its result must be fit to pickle."""
        with self._lock:
            if self._process is None or self._process.poll() is not None:
                self._start()
            if self._process is None:
                return job(*arguments)
            assert self._process.stdin
            assert self._process.stdout
            try:
                _send(self._process.stdin, (job, arguments))
                failure, result = pickle.load(self._process.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                self.stop()
                log.warning("A helper process ended in the middle of its work.")
                raise ServiceError("busy", "The work was interrupted.", retry_after=1) from None
        if failure:
            raise failure
        answer: T = result
        return answer

    def stop(self) -> None:
        """At once, even in the middle of a job."""
        self._stop()

    def _start(self) -> None:
        self.stop()
        self._process = None
        try:
            process = _spawn()
            self._stop = weakref.finalize(self, _end, process)
            if not process.stdout or process.stdout.readline() != _READY:
                raise OSError("it did not answer")
            self._process = process
        except OSError as error:
            self.stop()
            if not self._has_warned:
                log.warning("Heavy work runs in a thread, since no helper would start: %s.", error)
            self._has_warned = True


def _spawn() -> subprocess.Popen[bytes]:
    if getattr(sys, "frozen", False) or not sys.executable:
        raise OSError("there is no Python to run")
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
    results.write(_READY)
    results.flush()
    while True:
        job, arguments = pickle.load(jobs)
        outcome: tuple[Exception | None, object]
        try:
            outcome = None, job(*arguments)
        except Exception as error:
            error.add_note("".join(traceback.format_tb(error.__traceback__)))
            outcome = error, None
        _send(results, outcome)
        del job, arguments, outcome  # A long log or a table should not outlast its job.


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        _serve()
    os._exit(0)  # The server has gone, so a buffer that cannot be flushed is of no interest.
