"""How long work says how far it has come."""

from collections.abc import Callable

Report = Callable[[int, int], None]
"""Says how many of how many steps are done. It may raise, to cancel."""

Progress = Callable[[str, int, int], None]
"""Told the stage, the steps done and their total (0 when unknown). It may raise, to cancel."""


def unreported(done: int, total: int) -> None:
    pass


def ignore_progress(stage: str, done: int, total: int) -> None:
    pass
