"""Worker processes: started on demand, gone when idle, and each crash costs one job.

`concurrent.futures` gives up on every job when one process dies, cannot stop a hung one, and
leaves a helper process behind, so each worker here is a plain child with a thread to feed it.
"""

import contextlib
import faulthandler
import itertools
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from typing import Any, TypeVar

from cognate import CognateError

MEMORY_BYTES = 6 << 30

_T = TypeVar("_T")
_R = TypeVar("_R")
_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from cognate.store.workers import serve; serve()"
_Job = tuple[int, int, bytes, Future[Any]]


class WorkerLostError(CognateError):
    """A job crashed its worker or ran out of time."""


class Workers:
    def __init__(self, size: int = 0, *, linger: float = 1.0) -> None:
        """At most `size` processes (one a core by default), each kept `linger` idle seconds."""
        self._size = size or min(8, _cores())
        self._linger = linger
        self._jobs: queue.PriorityQueue[_Job] = queue.PriorityQueue()
        self._order = itertools.count()
        self._lock = threading.Lock()
        self._feeders = self._unfinished = 0
        self._processes: set[subprocess.Popen[bytes]] = set()
        self._closed = False

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def submit(
        self, function: Callable[..., _R], *arguments: object, timeout: float = 60, rank: int = 0
    ) -> Future[_R]:
        """Run a top-level function in a worker. Jobs of a lower `rank` go first."""
        future: Future[_R] = Future()
        message = pickle.dumps((function, arguments, timeout))
        with self._lock:
            if self._closed:
                raise WorkerLostError("Cognate is stopping")
            self._jobs.put((rank, next(self._order), message, future))
            self._unfinished += 1
            if self._feeders < min(self._size, self._unfinished):
                self._feeders += 1
                threading.Thread(target=self._feed, daemon=True).start()
        return future

    def map(
        self,
        function: Callable[[list[_T]], list[_R]],
        items: Sequence[_T],
        *,
        batch: int = 1,
        timeout: float = 60,
        rank: int = 0,
    ) -> Iterator[tuple[_T, _R | CognateError]]:
        """Apply a function of a list to batches, and yield each item's result as it arrives.

        A batch that fails is tried again item by item, so an error belongs to one item.
        """
        finished: queue.SimpleQueue[Future[list[_R]]] = queue.SimpleQueue()
        pending: dict[Future[list[_R]], list[_T]] = {}

        def start(chunk: list[_T]) -> None:
            future = self.submit(function, chunk, timeout=timeout, rank=rank)
            pending[future] = chunk
            future.add_done_callback(finished.put)

        try:
            for first in range(0, len(items), batch):
                start(list(items[first : first + batch]))
            while pending:
                chunk = pending.pop(future := finished.get())
                if not isinstance(error := future.exception(), CognateError):
                    yield from zip(chunk, future.result(), strict=True)
                elif len(chunk) == 1:
                    yield chunk[0], error
                else:
                    for item in chunk:
                        start([item])
        finally:
            for future in pending:
                future.cancel()

    def close(self) -> None:
        """End every worker now. Unfinished jobs fail."""
        with self._lock:
            self._closed = True
            processes = list(self._processes)
        for process in processes:
            process.kill()
            process.wait()

    def _feed(self) -> None:
        process = None
        while (job := self._next_job()) is not None:
            _, _, message, future = job
            outcome = None
            if future.set_running_or_notify_cancel():
                try:
                    process = process or self._start()
                    outcome = _exchange(process, message)
                except (OSError, EOFError, pickle.UnpicklingError):
                    self._end(process)
                    process = None
                    outcome = None, WorkerLostError("it crashed a worker, or took too long")
            with self._lock:
                self._unfinished -= 1
            if outcome and outcome[1]:
                future.set_exception(outcome[1])
            elif outcome:
                future.set_result(outcome[0])
            job = outcome = None
        self._end(process)

    def _next_job(self) -> _Job | None:
        while True:
            try:
                return self._jobs.get(timeout=self._linger)
            except queue.Empty:
                with self._lock:
                    if self._jobs.empty():
                        self._feeders -= 1
                        return None

    def _start(self) -> subprocess.Popen[bytes]:
        threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
        quiet = {"HF_HUB_DISABLE_PROGRESS_BARS": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
        with self._lock:
            if self._closed:
                raise EOFError
            process = subprocess.Popen(
                [sys.executable, "-I", "-c", _BOOT, *filter(None, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, **threads, **quiet, "COGNATE_PARENT": str(os.getpid())},
            )
            self._processes.add(process)
        return process

    def _end(self, process: subprocess.Popen[bytes] | None) -> None:
        if process:
            with contextlib.suppress(OSError), process:
                process.kill()
            with self._lock:
                self._processes.discard(process)


def serve() -> None:
    """The life of a worker: jobs arrive on standard input until it closes."""
    jobs, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(2, 1)
    if sys.platform != "win32":
        _yield_to_the_editor()
    with contextlib.suppress(EOFError, BrokenPipeError, KeyboardInterrupt, pickle.UnpicklingError):
        while True:
            function, arguments, timeout = pickle.load(jobs)
            # This watchdog is a C thread, so it fires even while a parser holds the interpreter.
            faulthandler.dump_traceback_later(timeout, exit=True, file=nowhere)
            try:
                reply = pickle.dumps((function(*arguments), None))
            except CognateError as error:
                reply = pickle.dumps((None, error))
            except Exception as error:
                reply = pickle.dumps((None, CognateError(f"{type(error).__name__}: {error}")))
            faulthandler.cancel_dump_traceback_later()
            results.write(reply)
            results.flush()
    os._exit(0)


def _yield_to_the_editor() -> None:
    """Run below the server's priority, within a memory limit, and no longer than the server."""
    import resource

    def watch_parent() -> None:
        while os.getppid() == int(os.environ["COGNATE_PARENT"]):
            time.sleep(0.25)
        os._exit(0)

    os.nice(5)
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    threading.Thread(target=watch_parent, daemon=True).start()


def _exchange(process: subprocess.Popen[bytes], message: bytes) -> tuple[Any, Exception | None]:
    assert process.stdin and process.stdout
    process.stdin.write(message)
    process.stdin.flush()
    outcome: tuple[Any, Exception | None] = pickle.load(process.stdout)
    return outcome


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
