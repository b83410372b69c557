"""Which chapters may speak for a piece of code, and in what order."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import PurePath

from cognate.books.records import Book, Origin
from cognate.books.symbols.abbreviations import abbreviation_spelling
from cognate.concepts.symbols.chapters import Chapter, chapters, topic_words
from cognate.languages.identifier import Identifier
from cognate.text.spelling import is_greek, spell


class Surroundings:
    """The symbols and words of the code around an identifier."""

    def __init__(self, identifier: Identifier) -> None:
        self._identifier = identifier

    @cached_property
    def spellings(self) -> frozenset[str]:
        names = set(re.findall(r"[^\W\d][\w\u0300-\u036f]*", self._identifier.code))
        return frozenset(map(spell, names))

    @cached_property
    def words(self) -> frozenset[str]:
        identifier, path = self._identifier, PurePath(self._identifier.path)
        summaries = (doc[:200] for doc in identifier.owner_docs)
        return topic_words(
            " ".join((identifier.code, path.parent.name, path.stem, *identifier.owners, *summaries))
        )

    def fit(self, chapter: Chapter, spelling: str) -> float:
        """The evidence, apart from `spelling` itself, that the code is about the chapter."""
        shared = (self.spellings & chapter.symbols.keys()) - {spelling}
        symbols = sum(1 if is_greek(s[0]) or len(s) > 1 else 0.5 for s in shared)
        named = any(abbreviation_spelling(word) in chapter.symbols for word in self.words)
        title = len(self.words & chapter.title_words) / max(len(chapter.title_words), 1)
        return symbols + min(len(self.words & chapter.words), 4) / 2 + 2 * title + named


class Shelf:
    """The books' chapters, by folder and by symbol. Nothing is built until it is asked for."""

    def __init__(self, books: Sequence[Book]) -> None:
        self._books = [book for book in books if book.origin is not Origin.HANDBOOK]
        self._own: dict[str, list[list[Chapter]]] = {}

    def own(self, path: str) -> list[list[Chapter]]:
        """The file's own prose, then the chapter beside it. These need no other evidence."""
        if path not in self._own:
            self._own[path] = [group for group in self._find_own(PurePath(path)) if group]
        return self._own[path]

    def defining(self, spelling: str) -> list[Chapter]:
        return self._by_spelling.get(spelling, [])

    def _find_own(self, path: PurePath) -> Iterator[list[Chapter]]:
        folder = self._by_folder.get(path.parent, [])
        others = [chapter for chapter in folder if chapter.document.path != str(path)]
        yield [chapter for chapter in folder if chapter.document.path == str(path)]
        yield [chapter for chapter in others if PurePath(chapter.document.path).stem == path.stem]
        with_symbols = [chapter for chapter in others if chapter.symbols]
        yield (
            with_symbols
            if len({chapter.document.path for chapter in with_symbols}) == 1 and len(others) <= 3
            else [c for c in others if PurePath(c.document.path).stem.lower() in _OPENING_PAGES]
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


_OPENING_PAGES = frozenset({"readme", "intro", "introduction", "index"})
