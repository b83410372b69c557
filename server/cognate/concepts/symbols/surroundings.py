"""The symbols and words of the code around an identifier, and how well they fit a chapter."""

import heapq
import re
from functools import cached_property
from pathlib import PurePath

from cognate.books.symbols.abbreviations import abbreviation_spelling
from cognate.concepts.symbols.chapters import Chapter, topic_words
from cognate.concepts.symbols.usage import is_mathematical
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

    def fitting(
        self, chapters: list[Chapter], spelling: str, evidence: float = 0
    ) -> list[tuple[Chapter, float]]:
        """The few chapters that the code resembles enough to lend it `spelling`, each with the
        trust that it earns. The further off a chapter is, the closer the resemblance must be.
        """
        if not chapters:
            return []
        has_own_text = any(len(chapter.symbols) > 1 for chapter in self.own_chapters)
        is_distinctive = is_mathematical(spelling) or spelling[0] == "("
        doubt = has_own_text + (not is_distinctive) - evidence

        def is_about_project(chapter: Chapter) -> bool:
            return self.identifier.path.startswith(chapter.project)

        def promise(chapter: Chapter) -> float:
            return len(chapter.symbols.keys() & self._keys) + 1.5 * is_about_project(chapter)

        surpluses = [
            (
                self._fit(chapter, spelling) - doubt - (0.5 if is_about_project(chapter) else 2),
                chapter,
            )
            for chapter in heapq.nlargest(_MOST_COMPARED, chapters, key=promise)
        ]
        best = heapq.nlargest(_MOST_FITTING, surpluses, key=lambda pair: pair[0])
        return [(chapter, 1 - 0.4 / (2 + surplus)) for surplus, chapter in best if surplus >= 0]

    def _fit(self, chapter: Chapter, spelling: str) -> float:
        """The evidence, apart from `spelling` itself, that the code is about the chapter."""
        shared = (chapter.symbols.keys() & self._keys) - {spelling}
        symbols = sum(1 if is_greek(s[0]) or len(s) > 1 else 0.5 for s in shared)
        title = len(self.words & chapter.title_words) / max(len(chapter.title_words), 2)
        quoted = topic_words(" ".join(s.sentence for s in chapter.symbols[spelling][:2]))
        words = len(self.words & chapter.words | self.words & quoted)
        return symbols + min(words, 4) / 2 + 2 * title

    @cached_property
    def _keys(self) -> frozenset[str]:
        """The spellings under which a chapter could define its symbols and abbreviations."""
        return self.spellings.union(map(abbreviation_spelling, self.words))


_MOST_COMPARED = 8
_MOST_FITTING = 3
_CAPITAL = re.compile(r"\bd?([A-Z])(?:_?[A-Z\d]s?|_\w+)?\b")
_NAME = re.compile(r"[^\W\d][\w\u0300-\u036f]*")
