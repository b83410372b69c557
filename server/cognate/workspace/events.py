"""How the workspace tells a front end what it is doing."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext

from cognate.store.progress import Progress, Report, unreported


@contextmanager
def staged(
    task: Callable[[str], AbstractContextManager[Report]],
) -> Iterator[Progress]:
    """Progress by stage, as one task at a time."""
    reports: dict[str, Report] = {}
    with ExitStack() as stack:

        def report(stage: str, done: int, total: int) -> None:
            if stage not in reports:
                stack.close()
                reports.clear()
                reports[stage] = stack.enter_context(task(stage))
            reports[stage](done, total)

        yield report


class Listener:
    """Its methods are called from the workspace's threads. By default they do nothing."""

    def task(self, title: str) -> AbstractContextManager[Report]:
        """A task that never reports is never shown."""
        return nullcontext(unreported)

    def published(self) -> None:
        """There is a new snapshot."""

    def problem(self, message: str) -> None:
        """Something was skipped. Each message is given once."""
