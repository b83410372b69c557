"""The user's list of added books, and the folders that hold them.

A book's folder is complete before the list names it and never changes afterwards, and the list is
replaced in one rename. So a reader needs no lock, and a kill leaves at worst an unlisted folder.
"""

import os
import re
import secrets
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import msgspec

from cognate import CognateError
from cognate.store.cache import data_folder
from cognate.store.decoding import normalise

FORMAT = 1
_FOLDER_NAME = r"[\w-]+-[0-9a-f]{16}"


class ShelfEntry(msgspec.Struct, frozen=True):
    """Later releases must read this: give a new field a default, and never change an old one."""

    name: str
    title: str
    source: str
    """A catalogue name, a git URL or an absolute path."""
    folder: Annotated[str, msgspec.Meta(pattern=rf"^{_FOLDER_NAME}\Z")]
    licence: str = ""
    url: str = ""
    documents: int = 0
    terms: int = 0
    symbols: int = 0

    @property
    def counts(self) -> str:
        counts = {"document": self.documents, "term": self.terms, "symbol": self.symbols}
        return ", ".join(f"{n:,} {noun}{'' if n == 1 else 's'}" for noun, n in counts.items())


def list_books() -> list[ShelfEntry]:
    path = list_file()
    try:
        text = normalise(path.read_text(encoding="utf-8"))
        if msgspec.json.decode(text, type=_Version).format > FORMAT:
            raise CognateError(f"{path} was written by a later Cognate. Upgrade to use it.")
        return msgspec.json.decode(text, type=_List).books
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise CognateError(
            f"Cannot read the list of books, {path} ({error}). "
            "Mend it, or delete it and add the books again."
        ) from error


def list_file() -> Path:
    return data_folder() / "books.json"


def book_folder(name: str) -> Path:
    return list_file().parent / "books" / name


def new_book_folder(name: str) -> Path:
    folder = book_folder(f"{name}-{secrets.token_hex(8)}")
    folder.mkdir(mode=0o700, parents=True)
    return folder


@contextmanager
def changing_shelf(while_waiting: Callable[[], None]) -> Iterator[list[ShelfEntry]]:
    """The list, for one process at a time to change in place; saved unless the block fails."""
    from filelock import FileLock, Timeout

    try:
        list_file().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(list_file().with_suffix(".lock"), timeout=0.5)
        while not lock.is_locked:
            try:
                lock.acquire()
            except Timeout:
                while_waiting()
        try:
            books = list_books()
            try:
                yield books
                encoded = msgspec.json.format(msgspec.json.encode(_List(FORMAT, books)))
                write_atomically(list_file(), encoded + b"\n")
            finally:
                _remove_unlisted(list_books())
        finally:
            lock.release()
    except OSError as error:
        place = error.filename or list_file().parent
        raise CognateError(f"Cannot change the books: {error.strerror} ({place}).") from error


def write_atomically(path: Path, data: bytes) -> None:
    partial = path.with_name(f"{path.name}.{secrets.token_hex(8)}.partial")
    with partial.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


class _Version(msgspec.Struct):
    format: int


class _List(_Version):
    books: list[ShelfEntry]


def _remove_unlisted(books: Sequence[ShelfEntry]) -> None:
    listed = {book.folder for book in books}
    for folder in book_folder("").glob("*"):
        if re.fullmatch(_FOLDER_NAME, folder.name) and folder.name not in listed:
            shutil.rmtree(folder, ignore_errors=True)
    for partial in list_file().parent.glob("books.json.*.partial"):
        partial.unlink(missing_ok=True)
