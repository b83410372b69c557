"""A thread that does one kind of work whenever it is asked to, merging requests that pile up."""

import logging
import threading
import time
from collections.abc import Callable, Iterable

_log = logging.getLogger(__name__)


class Lane:
    def __init__(self, work: Callable[[set[str] | None], None]) -> None:
        """`work` gets the paths that changed, or None when anything may have."""
        self._work = work
        self._wake = threading.Condition()
        self._paths: set[str] | None = set()
        self._due: float | None = None
        self._working = self._stopped = False
        threading.Thread(target=self._run, daemon=True).start()

    def ask(self, paths: Iterable[str] | None = None, delay: float = 0) -> None:
        """Work that is not yet due is put off until this request's delay has passed."""
        with self._wake:
            if paths is None or self._paths is None:
                self._paths = None
            else:
                self._paths.update(paths)
            if self._due is None or self._due > time.monotonic():
                self._due = time.monotonic() + delay
            self._wake.notify_all()

    def wait_until_idle(self, timeout: float | None = None) -> None:
        with self._wake:
            self._wake.wait_for(
                lambda: self._stopped or (self._due is None and not self._working), timeout
            )

    def stop(self) -> None:
        with self._wake:
            self._stopped = True
            self._wake.notify_all()

    def _run(self) -> None:
        while True:
            with self._wake:
                self._working = False
                self._wake.notify_all()
                while not self._stopped and (self._due is None or self._due > time.monotonic()):
                    self._wake.wait(self._due and self._due - time.monotonic())
                if self._stopped:
                    return
                paths, self._paths, self._due, self._working = self._paths, set(), None, True
            try:
                self._work(paths)
            except Exception:
                if not self._stopped:
                    _log.exception("Background work failed")
