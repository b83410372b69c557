"""The workspace that a command works in."""

import functools
import gc
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import click

from cognate.cli.output import progress, warn
from cognate.store.progress import Report
from cognate.workspace.events import Listener
from cognate.workspace.workspace import Workspace


def with_workspace(command: Callable[..., None]) -> Callable[..., None]:
    """Add the shared options, and pass the command an open, unindexed `Workspace` first."""

    @click.option(
        "--workspace",
        "folder",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        default=".",
        help="The project's folder; the current one by default.",
    )
    @click.option("--python", help="An interpreter to ask for the project's packages.")
    @click.option(
        "--jar", "jars", multiple=True, metavar="PATH", help="A jar, or folder of jars, to index."
    )
    @click.option(
        "--encoder", envvar="COGNATE_ENCODER", metavar="DIR", help="A copy of the sentence encoder."
    )
    @functools.wraps(command)
    def run(
        folder: Path, python: str | None, jars: tuple[str, ...], encoder: str | None, **options: Any
    ) -> None:
        gc.set_threshold(100_000)
        personal = {"python": python, "javaLibraries": jars, "encoderFolder": encoder}
        with Workspace([folder], Terminal(), personal, trusted=bool(python)) as workspace:
            command(workspace, **options)

    return run


class Terminal(Listener):
    def task(self, title: str) -> AbstractContextManager[Report]:
        return progress(title)

    def problem(self, message: str) -> None:
        warn(message)
