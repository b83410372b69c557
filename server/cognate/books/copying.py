"""Bringing a book's documents into its folder on the shelf."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from cognate import CognateError
from cognate.books.kinds import MEGABYTE
from cognate.books.reading import check_readable
from cognate.books.repository import Repository
from cognate.books.selection import book_files, licence_file, licence_named
from cognate.books.sources import Source
from cognate.store.decoding import decode
from cognate.store.progress import Progress

MAX_BOOK_SIZE = 1000 * MEGABYTE
MAX_FOLDER_ENTRIES = 200_000


class Copied(Struct, frozen=True):
    licence: str
    skipped: list[str]
    """A message for each document that was left out."""


def copy_book(source: Source, destination: Path, progress: Progress) -> Copied:
    if not source.listing.url:
        return _copy(_Folder(Path(source.key)), source, destination, progress)
    progress("Fetching", 0, 0)
    with TemporaryDirectory(dir=destination.parent, ignore_cleanup_errors=True) as clone:
        report = partial(progress, "Fetching")
        repository = Repository(source.listing.url, source.branch, Path(clone), report)
        return _copy(repository, source, destination, progress)


def _copy(
    files: "Repository | _Folder", source: Source, destination: Path, progress: Progress
) -> Copied:
    names = files.names()
    lone_file = not source.listing.url and Path(source.key).is_file()
    places = {name: name for name in names} if lone_file else book_files(names, source.listing)
    licence_name = None if lone_file else licence_file(names)
    sizes = files.sizes([*places, *filter(None, [licence_name])])
    skipped = []
    for name in list(places):
        try:
            check_readable(name, sizes[name])
        except CognateError as error:
            skipped.append(f"Cannot read {name}: {error}.")
            del places[name]
    if sum(sizes[name] for name in places) > MAX_BOOK_SIZE:
        raise CognateError(f"Its documents take more than {MAX_BOOK_SIZE // MEGABYTE} MB.")
    contents = zip(places.values(), files.contents(list(places)), strict=True)
    for done, (place, data) in enumerate(contents, 1):
        if isinstance(data, OSError):
            skipped.append(f"Cannot read {place}: {data.strerror}.")
        else:
            (destination / place).parent.mkdir(parents=True, exist_ok=True)
            (destination / place).write_bytes(data)
        progress("Copying", done, len(places))
    licence = ""
    if licence_name and sizes[licence_name] < MEGABYTE:
        (text,) = files.contents([licence_name])
        licence = licence_named(decode(text)) if isinstance(text, bytes) else ""
    return Copied(licence, skipped)


class _Folder:
    """The plain files under a path. No link is followed."""

    def __init__(self, path: Path) -> None:
        self._root = path if path.is_dir() else path.parent
        self._sizes = {path.name: path.stat().st_size} if path.is_file() else {}
        pending, seen = [path] if path.is_dir() else [], 0
        while pending:
            try:
                entries = list(os.scandir(folder := pending.pop()))
            except OSError:
                continue
            if (seen := seen + len(entries)) > MAX_FOLDER_ENTRIES:
                raise CognateError(
                    f"{path} holds over {MAX_FOLDER_ENTRIES:,} files: it is no book."
                )
            if any(entry.name in ("pyvenv.cfg", "conda-meta") for entry in entries):
                continue
            prefix = folder.relative_to(path)
            for entry in entries:
                if entry.is_file(follow_symlinks=False):
                    self._sizes[(prefix / entry.name).as_posix()] = entry.stat().st_size
                elif entry.is_dir(follow_symlinks=False) and entry.name not in _NOT_ENTERED:
                    pending.append(Path(entry.path))

    def names(self) -> list[str]:
        return list(self._sizes)

    def sizes(self, names: Sequence[str]) -> dict[str, int]:
        return {name: self._sizes[name] for name in names}

    def contents(self, names: Sequence[str]) -> Iterable[bytes | OSError]:
        for name in names:
            try:
                yield (self._root / name).read_bytes()
            except OSError as error:
                yield error


_NOT_ENTERED = (".git", "node_modules")
