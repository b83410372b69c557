"""Which chapters are near a file, and which define a symbol."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import PurePath

from cognate.books.records import Book, Origin
from cognate.concepts.symbols.chapters import OPENING_PAGES, Chapter, chapters


class Shelf:
    """The books' chapters, by folder and by symbol. Nothing is built until it is asked for."""

    def __init__(self, books: Sequence[Book]) -> None:
        self._books = [book for book in books if book.origin is not Origin.HANDBOOK]
        self._own: dict[str, list[list[Chapter]]] = {}

    def own(self, path: str) -> list[list[Chapter]]:
        """The file's own prose and, if that sets no notation, the chapter beside it."""
        if path not in self._own:
            self._own[path] = [group for group in self._find_own(PurePath(path)) if group]
        return self._own[path]

    def defining(self, spelling: str, origin: Origin) -> list[Chapter]:
        return [c for c in self._by_spelling.get(spelling, ()) if c.book.origin is origin]

    def abbreviations_with(self, capital: str) -> list[str]:
        """The spellings of abbreviations of three or more words, one of which has this initial."""
        return (
            self._abbreviations.get(capital, []) if len(capital) == 1 and capital.isupper() else []
        )

    def _find_own(self, path: PurePath) -> Iterator[list[Chapter]]:
        folder = self._by_folder.get(path.parent, [])
        others = [chapter for chapter in folder if chapter.document.path != str(path)]
        yield (itself := [chapter for chapter in folder if chapter.document.path == str(path)])
        yield [chapter for chapter in others if PurePath(chapter.document.path).stem == path.stem]
        if any(chapter.has_notation for chapter in itself):
            return
        with_symbols = [chapter for chapter in others if chapter.symbols]
        with_symbols = [chapter for chapter in with_symbols if not chapter.is_apart_from(str(path))]
        yield (
            with_symbols
            if len({chapter.document.path for chapter in with_symbols}) == 1 and len(others) <= 3
            else [c for c in others if PurePath(c.document.path).stem.lower() in OPENING_PAGES]
        )

    @cached_property
    def _chapters(self) -> list[Chapter]:
        return [c for book in self._books for doc in book.documents for c in chapters(book, doc)]

    @cached_property
    def _by_folder(self) -> dict[PurePath, list[Chapter]]:
        found = defaultdict(list)
        for chapter in self._chapters:
            found[PurePath(chapter.document.path).parent].append(chapter)
        return found

    @cached_property
    def _by_spelling(self) -> dict[str, list[Chapter]]:
        found = defaultdict(list)
        for chapter in self._chapters:
            for spelling in chapter.symbols:
                found[spelling].append(chapter)
        return found

    @cached_property
    def _abbreviations(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for spelling in self._by_spelling:
            if spelling[0] == "(" and len(initials := set(spelling.strip("()").upper())) > 2:
                for initial in initials:
                    found[initial].append(spelling)
        return found
