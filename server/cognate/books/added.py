"""The added books, as they were read. Each keeps its reading beside its files, not in the cache."""

import logging
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path

import msgspec

from cognate import CognateError
from cognate.books.records import Book, Document, Origin
from cognate.books.shelf import ShelfEntry, book_folder, list_books, list_file, write_atomically
from cognate.store.cache import content_key, digest
from cognate.store.progress import Report, unreported
from cognate.store.workers import Workers

SECONDS_A_FILE = 300

_log = logging.getLogger(__name__)


def load_added_books() -> list[Book]:
    """Quick, except the first time after an upgrade, when it reads the books again in workers."""
    try:
        entries = list_books()
    except CognateError as error:
        _log.warning("%s", error)
        return []
    return [
        Book(entry.title, Origin.ADDED, documents, entry.licence, entry.url)
        for entry in entries
        if (documents := _documents(entry))
    ]


def added_books_stamp() -> Hashable:
    """Changes whenever the list of books does."""
    try:
        status = list_file().stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class Reading(msgspec.Struct, frozen=True):
    documents: tuple[Document, ...]
    problems: list[str]
    """A message for each file that could not be read."""
    interrupted: bool
    """A worker was lost, so another attempt might read more."""


def read_book(root: Path, report: Report) -> Reading:
    """Every file under `root`, read in worker processes."""
    paths = sorted(path for path in root.rglob("*") if path.is_file())
    results: dict[Path, Document | str | CognateError] = {}
    with Workers() as workers:
        report(0, len(paths))
        for path, result in workers.map(_read_files, paths, timeout=SECONDS_A_FILE):
            results[path] = result
            report(len(results), len(paths))
    documents, problems = [], []
    for path in paths:
        if not isinstance(outcome := results[path], Document):
            problems.append(f"Cannot read {path.relative_to(root).as_posix()}: {outcome}.")
        elif outcome.passages:
            documents.append(msgspec.structs.replace(outcome, scope=()))
    interrupted = any(isinstance(result, CognateError) for result in results.values())
    return Reading(tuple(documents), problems, interrupted)


def keep_reading(root: Path, documents: tuple[Document, ...]) -> None:
    encoded = msgspec.msgpack.encode(documents)
    write_atomically(_reading_file(root), _seal(root, encoded) + encoded)


def _documents(entry: ShelfEntry) -> tuple[Document, ...]:
    root = book_folder(entry.folder) / entry.name
    with suppress(OSError):
        seal, newline, encoded = _reading_file(root).read_bytes().partition(b"\n")
        if seal + newline == _seal(root, encoded):
            return msgspec.msgpack.decode(encoded, type=tuple[Document, ...])
    if not root.is_dir():
        _log.warning("The files of %s are gone. Run `cognate books update`.", entry.title)
        return ()
    reading = read_book(root, unreported)
    for problem in reading.problems:
        _log.warning("%s: %s", entry.title, problem)
    if not reading.interrupted or len(reading.documents) >= entry.documents:
        with suppress(OSError):
            keep_reading(root, reading.documents)
    return reading.documents


def _reading_file(root: Path) -> Path:
    return root.with_name("documents.msgpack")


def _seal(root: Path, encoded: bytes) -> bytes:
    """Ties a reading to the code that made it, to the book's place, and to its own content."""
    return f"{content_key('books', bytes(root))}:{digest(encoded)}\n".encode()


def _read_files(paths: list[Path]) -> list[Document | str]:
    """A string is a fault of the file itself."""
    from cognate.books.reading import read_document

    results: list[Document | str] = []
    for path in paths:
        try:
            results.append(read_document(path, path.read_bytes()))
        except CognateError as error:
            results.append(str(error))
    return results
