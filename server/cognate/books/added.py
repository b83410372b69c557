"""The added books, as they were read. Each keeps its reading beside its files, not in the cache."""

import logging
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path

import msgspec

from cognate import CognateError
from cognate.books.records import Book, Document, Origin
from cognate.books.shelf import ShelfEntry, book_folder, list_books, list_file, write_atomically
from cognate.store.cache import content_key, digest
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


def read_book(
    root: Path, report: Callable[[int, int], None]
) -> tuple[tuple[Document, ...], list[str]]:
    """Reads the files under `root` and keeps the result. Each file that fails gives a message."""
    paths = sorted(path for path in root.rglob("*") if path.is_file())
    documents, problems = {}, {}
    with Workers() as workers:
        report(0, len(paths))
        results = workers.map(_read_files, paths, timeout=SECONDS_A_FILE)
        for done, (path, result) in enumerate(results, 1):
            if isinstance(result, CognateError):
                problems[path] = f"Cannot read {path.relative_to(root).as_posix()}: {result}."
            elif result.passages:
                documents[path] = msgspec.structs.replace(result, scope=())
            report(done, len(paths))
    ordered = tuple(documents[path] for path in paths if path in documents)
    encoded = msgspec.msgpack.encode(ordered)
    with suppress(OSError):  # The book is read again whenever this is absent.
        write_atomically(_reading_file(root), _seal(root, encoded) + encoded)
    return ordered, [problems[path] for path in sorted(problems)]


def _documents(entry: ShelfEntry) -> tuple[Document, ...]:
    root = book_folder(entry.folder) / entry.name
    with suppress(OSError):
        seal, newline, encoded = _reading_file(root).read_bytes().partition(b"\n")
        if seal + newline == _seal(root, encoded):
            return msgspec.msgpack.decode(encoded, type=tuple[Document, ...])
    if not root.is_dir():
        _log.warning("The files of %s are gone. Run `cognate books update`.", entry.title)
        return ()
    return read_book(root, lambda *_: None)[0]


def _reading_file(root: Path) -> Path:
    return root.with_name("documents.msgpack")


def _seal(root: Path, encoded: bytes) -> bytes:
    """Ties a reading to the code that made it, to the book's place, and to its own content."""
    return f"{content_key('books', bytes(root))}:{digest(encoded)}\n".encode()


def _read_files(paths: list[Path]) -> list[Document]:
    from cognate.books.reading import read_document

    return [read_document(path, path.read_bytes()) for path in paths]
