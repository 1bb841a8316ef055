"""A second process for heavy work, which in a thread would fight the requests for the GIL.

The standard library's pools start a process by importing the main script again, which breaks a
program that embeds the service with no `__main__` guard. This one runs `python -m`, so it needs
`sys.executable` to be a Python interpreter. Jobs and results cross its pipes as pickles.
"""

import itertools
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
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, TypeVar

from api.errors import ServiceError

T = TypeVar("T")
_Outcome = tuple[Exception | None, Any]
"""What a job raised, or else what it returned."""

log = logging.getLogger("yahtzee")

MAX_JOBS_AT_ONCE = 4
_BROKEN_PIPE_ERRORS = (OSError, EOFError, ValueError, pickle.UnpicklingError)


class WorkerProcess:
    """Starts with its first job, and again if it has died. It ends as soon as its input closes.

    Calls from several threads run side by side, each in a thread of the worker.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: _Child | None = None
        self._stop: Callable[[], object] = lambda: None

    def call(self, job: Callable[..., T], *arguments: object) -> T:
        """Blocks. The job, its arguments and its result must be picklable."""
        result: T
        try:
            failure, result = self._running_child().submit(job, arguments).result()
        except _BROKEN_PIPE_ERRORS as error:
            log.warning("A worker process did not start, or ended during a job: %r", error)
            raise ServiceError("busy", "The work was interrupted.", retry_after=1) from None
        if failure:
            raise failure
        return result

    def stop(self) -> None:
        """Kills the process, even in the middle of a job."""
        self._stop()

    def _running_child(self) -> "_Child":
        with self._lock:
            if self._child is None or self._child.process.poll() is not None:
                self.stop()
                self._child = _Child()
                # An embedded app may never be closed, so its worker also ends when it is collected.
                self._stop = weakref.finalize(self, self._child.process.kill)
            return self._child


class _Child:
    """One run of the worker process, and the jobs that it has yet to finish."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],  # -P keeps the working folder off the path.
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        )
        self._numbers = itertools.count()
        self._unfinished: dict[int, Future[_Outcome]] = {}
        self._sending = threading.Lock()
        threading.Thread(target=self._receive, daemon=True).start()

    def submit(self, job: Callable[..., object], arguments: tuple[object, ...]) -> Future[_Outcome]:
        assert self.process.stdin
        with self._sending:
            number = next(self._numbers)
            self._unfinished[number] = future = Future[_Outcome]()
            _send(self.process.stdin, (number, job, arguments))
        return future

    def _receive(self) -> None:
        assert self.process.stdout
        try:
            while True:
                number, outcome = pickle.load(self.process.stdout)
                self._unfinished.pop(number).set_result(outcome)
                del outcome  # Frees a large table while the worker is idle.
        except Exception as error:
            self.process.kill()
            with self._sending, suppress(OSError), self.process:  # Closes the pipes, and waits.
                pass
            for future in self._unfinished.values():
                future.set_exception(error)


def _send(pipe: IO[bytes], message: Any) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def _leave_a_core_for_requests() -> None:
    """A low priority would protect requests too, but any busy program would then starve jobs."""
    if hasattr(os, "sched_setaffinity") and (others := sorted(os.sched_getaffinity(0))[1:]):
        os.sched_setaffinity(0, others)


def _serve() -> None:
    """The main thread only reads, so it sees at once when the server has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to handle.
    _leave_a_core_for_requests()
    jobs, results, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    sending = threading.Lock()

    def run(number: int, job: Callable[..., object], arguments: tuple[object, ...]) -> None:
        outcome: _Outcome
        try:
            outcome = None, job(*arguments)
        except Exception as error:
            error.add_note("".join(traceback.format_tb(error.__traceback__)))
            outcome = error, None
        with sending, suppress(BrokenPipeError):
            _send(results, (number, outcome))

    def end_if_unsent(sent: Future[None]) -> None:
        """Otherwise the server would wait for that result for ever."""
        if error := sent.exception():
            traceback.print_exception(error)
            os._exit(1)

    threads = ThreadPoolExecutor(MAX_JOBS_AT_ONCE)
    while True:
        threads.submit(run, *pickle.load(jobs)).add_done_callback(end_if_unsent)


if __name__ == "__main__":
    with suppress(EOFError, pickle.UnpicklingError):
        _serve()
    os._exit(0)  # The server has gone. A normal exit would fail to flush the pipe, and say so.
