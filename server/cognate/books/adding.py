"""Adding, updating and removing the user's books. Each change happens whole or not at all."""

import os
from collections.abc import Sequence
from functools import partial
from itertools import count
from pathlib import Path

from msgspec import Struct

from cognate import CognateError
from cognate.books.added import keep_reading, read_book
from cognate.books.copying import copy_book
from cognate.books.kinds import FORMAT_NAMES
from cognate.books.records import Document
from cognate.books.shelf import ShelfEntry, changing_shelf, new_book_folder
from cognate.books.sources import Source, resolve, without_password
from cognate.store.progress import Progress, ignore_progress


class Added(Struct, frozen=True):
    entry: ShelfEntry
    skipped: tuple[str, ...]
    """A message for each file that could not be read."""


def add_book(
    source: str, progress: Progress = ignore_progress, *, title: str = "", licence: str = ""
) -> Added:
    """Add a catalogue name, git URL, file or folder. A source that is there already is updated."""
    resolved = resolve(source)
    with changing_shelf(partial(progress, _WAITING, 0, 0)) as books:
        earlier = next((book for book in books if book.source == resolved.key), None)
        return _shelve(resolved, books, earlier, progress, title, licence)


def update_book(name: str, progress: Progress = ignore_progress) -> Added:
    """Take the book from its source again. If that fails, the present copy stays."""
    with changing_shelf(partial(progress, _WAITING, 0, 0)) as books:
        earlier = _find(name, books)
        return _shelve(resolve(earlier.source), books, earlier, progress, "", "")


def remove_book(name: str, progress: Progress = ignore_progress) -> ShelfEntry:
    """Delete Cognate's copy. The source is not touched."""
    with changing_shelf(partial(progress, _WAITING, 0, 0)) as books:
        books.remove(entry := _find(name, books))
        return entry


_WAITING = "Waiting for another change to the books"


def _shelve(
    source: Source,
    books: list[ShelfEntry],
    earlier: ShelfEntry | None,
    progress: Progress,
    title: str,
    licence: str,
) -> Added:
    listing = source.listing
    name = earlier.name if earlier else _unused_name(listing.name, books)
    root = new_book_folder(name) / name
    copied = copy_book(source, root, progress)
    reading = read_book(root, partial(progress, "Reading"))
    documents, skipped = reading.documents, (*copied.skipped, *reading.problems)
    if not documents:
        nothing = f"Found no text in {without_password(source.key)}. Books are {FORMAT_NAMES}."
        raise CognateError("\n".join(skipped[:5]) or nothing)
    keep_reading(root, documents)
    if earlier:
        title, licence = title or earlier.title, licence or earlier.licence
    entry = ShelfEntry(
        name,
        title or (listing.title if listing.licence else _title(documents, root) or listing.title),
        source.key,
        root.parent.name,
        licence or listing.licence or copied.licence,
        without_password(listing.url).removesuffix(".git") if listing.url[:4] == "http" else "",
        len(documents),
        sum(len(document.terms) for document in documents),
        sum(len(document.symbols) for document in documents),
    )
    position = books.index(earlier) if earlier else len(books)
    books[position : position + 1] = [entry]
    return Added(entry, skipped)


def _title(documents: Sequence[Document], root: Path) -> str:
    """That of the only document, or of the one at the top that introduces the rest."""
    for stem in ("index", "main", "book", "readme"):
        for document in documents:
            path = Path(document.path)
            introduces = path.parent == root and path.stem.lower() == stem
            if len(documents) == 1 or (introduces and document.title != path.stem):
                is_long = len(document.title) > 50  # Hovers show it, so a subtitle goes.
                return document.title.partition(": ")[0] if is_long else document.title
    return ""


def _unused_name(name: str, books: Sequence[ShelfEntry]) -> str:
    taken = {book.name for book in books}
    candidates = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)


def _find(name: str, books: Sequence[ShelfEntry]) -> ShelfEntry:
    """By its name, its source or its title."""
    sources = (name, os.path.realpath(name))
    found = (
        [book for book in books if book.name == name.lower()]
        or [book for book in books if book.source in sources]
        or [book for book in books if book.title.lower() == name.lower()]
    )
    if len(found) != 1:
        known = (
            f"The books are: {', '.join(b.name for b in books)}." if books else "There are none."
        )
        raise CognateError(f"{without_password(name)!r} does not name an added book. {known}")
    return found[0]
