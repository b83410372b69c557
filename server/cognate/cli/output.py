"""What commands share: their options, progress, and one answer for each argument."""

import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click
import msgspec

from cognate import CognateError
from cognate.store.progress import Report
from cognate.text.location import Location
from cognate.workspace.events import staged

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress, TaskID

_T = TypeVar("_T")
_Command = Callable[..., None]
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_QUIET_SECONDS = 0.2

json_option = click.option("--json", "as_json", is_flag=True, help="One line of JSON an answer.")


def output_option(default: str, exports: str) -> Callable[[_Command], _Command]:
    return click.option(
        "--output",
        "-o",
        type=click.Path(dir_okay=False, path_type=Path),
        default=default,
        show_default=True,
        help=f"An offline page (.html), {exports}.",
    )


def answer_each(
    arguments: Iterable[str],
    key: str,
    answer: Callable[[str], _T],
    to_json: Callable[[_T], object] | None,
    show: Callable[[_T], None],
) -> None:
    """Print JSON if `to_json` is given. An argument that fails spoils only the exit status."""
    has_failed = False
    for argument in arguments:
        try:
            result = answer(argument)
        except CognateError as error:
            has_failed = True
            if to_json:
                print_json({key: argument.encode(errors="replace").decode(), "error": str(error)})
            else:
                warn(f"{argument}: {error}")
            continue
        if to_json:
            print_json(to_json(result))
        else:
            show(result)
    if has_failed:
        sys.exit(1)


def print_json(record: object) -> None:
    click.echo(msgspec.json.encode(record).decode())


def say(*parts: str | tuple[str, str], indent: int = 0) -> None:
    """Print a wrapped line of plain or (text, style) parts. No text is read as markup."""
    from rich.text import Text

    styled = ((part, "") if isinstance(part, str) else part for part in parts)
    text = Text.assemble(*((_CONTROL.sub("", words), style) for words, style in styled))
    console = _console(stderr=False)
    for line in text.wrap(console, console.width - indent) if console.is_terminal else [text]:
        line.rstrip()
        console.print(Text(" " * indent) + line, soft_wrap=True)


def warn(message: str) -> None:
    click.echo(f"cognate: {_CONTROL.sub('', message)}", err=True)


def place(location: Location) -> str | None:
    """A web address, or FILE:LINE:COLUMN counted from 1 as the commands take it."""
    if location.path:
        return f"{location.path}:{location.line + 1}:{location.column + 1}"
    return location.url or None


def short_place(location: Location) -> str:
    """Likewise for people: relative to the current folder where it is inside it."""
    return short_path(place(location) or "")


def short_path(path: str) -> str:
    return path.removeprefix(str(Path.cwd() / "_")[:-1])


@contextmanager
def progress(title: str) -> Iterator[Report]:
    """Yields `report(done, total)`. A bar appears on a terminal once the work proves slow."""
    started = time.monotonic()
    with ExitStack() as stack:
        bars: list[tuple[Progress, TaskID]] = []

        def report(done: int, total: int) -> None:
            if not bars and sys.stderr.isatty() and time.monotonic() - started > _QUIET_SECONDS:
                from rich.markup import escape
                from rich.progress import Progress

                bar = stack.enter_context(Progress(console=_console(stderr=True), transient=True))
                bars.append((bar, bar.add_task(escape(title))))
            for bar, task in bars:
                bar.update(task, completed=done, total=total or None)

        yield report


def stages() -> AbstractContextManager[Callable[[str, int, int], None]]:
    """One bar at a time, for the present stage."""
    return staged(progress)


@cache
def _console(*, stderr: bool) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, highlight=False)
