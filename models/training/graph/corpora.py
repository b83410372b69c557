"""Folders as the workspaces and books that the product would make of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from cognate.books.records import Book
from cognate.workspace.batch import index_names
from cognate.workspace.workspace import Workspace

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@contextmanager
def opened(folder: Path) -> Iterator[Workspace]:
    with Workspace([folder]) as workspace:
        index_names(workspace)
        yield workspace


def read_book(folder: Path) -> Book:
    with opened(folder) as workspace:
        return workspace.snapshot.books[0]
