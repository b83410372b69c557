"""How the workspace tells a front end what it is doing."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

Report = Callable[[int, int], None]
"""Says how many of how many steps are done. A task that never reports is never shown."""


def unreported(done: int, total: int) -> None:
    pass


class Listener:
    """Its methods are called from the workspace's threads. By default they do nothing."""

    def task(self, title: str) -> AbstractContextManager[Report]:
        return nullcontext(unreported)

    def published(self) -> None:
        """There is a new snapshot."""

    def problem(self, message: str) -> None:
        """Something was skipped. Each message is given once."""
