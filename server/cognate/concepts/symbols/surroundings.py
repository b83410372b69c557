"""The symbols and words of the code around an identifier, and how well they fit a chapter."""

import re
from functools import cached_property
from pathlib import PurePath

from cognate.books.symbols.abbreviations import abbreviation_spelling
from cognate.concepts.symbols.chapters import Chapter, topic_words
from cognate.languages.identifier import Identifier
from cognate.text.spelling import is_greek, spell


class Surroundings:
    def __init__(self, identifier: Identifier, own_chapters: list[Chapter]) -> None:
        self.identifier, self.own_chapters = identifier, own_chapters

    @cached_property
    def spellings(self) -> frozenset[str]:
        return frozenset(map(spell, set(_NAME.findall(self.identifier.code)))) - {""}

    @cached_property
    def capitals(self) -> set[str]:
        """The capital letters of its symbols: S for `S`, `S_H` and `dS`."""
        return set(_CAPITAL.findall(self.identifier.code))

    @cached_property
    def words(self) -> frozenset[str]:
        identifier, path = self.identifier, PurePath(self.identifier.path)
        summaries = (doc[:200] for doc in identifier.owner_docs)
        names = (identifier.name, path.parent.name, path.stem, *identifier.owners)
        return topic_words(" ".join((identifier.code, *names, *summaries)))

    def fit(self, chapter: Chapter, spelling: str) -> float:
        """The evidence, apart from `spelling` itself, that the code is about the chapter."""
        shared = self.spellings.intersection(chapter.symbols) - {spelling}
        symbols = sum(1 if is_greek(s[0]) or len(s) > 1 else 0.5 for s in shared)
        is_named = not self._abbreviations.isdisjoint(chapter.symbols)
        title = len(self.words & chapter.title_words) / max(len(chapter.title_words), 2)
        return symbols + min(len(self.words & chapter.words), 4) / 2 + 2 * title + is_named

    @cached_property
    def _abbreviations(self) -> frozenset[str]:
        return frozenset(map(abbreviation_spelling, self.words))


_CAPITAL = re.compile(r"\bd?([A-Z])(?:_?[A-Z\d]s?|_\w+)?\b")
_NAME = re.compile(r"[^\W\d][\w\u0300-\u036f]*")
