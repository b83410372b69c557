"""The symbols and words of the code around an identifier, and how well they fit a chapter."""

import heapq
import math
import re
from functools import cached_property
from pathlib import PurePath

from cognate.books.symbols.abbreviations import abbreviation_spelling
from cognate.concepts.symbols.chapters import Chapter, topic_words
from cognate.concepts.symbols.usage import is_mathematical
from cognate.languages.identifier import Identifier
from cognate.text.spelling import is_greek, is_symbolic, spell


class Surroundings:
    def __init__(self, identifier: Identifier, own_chapters: list[Chapter]) -> None:
        self.identifier, self.own_chapters = identifier, own_chapters

    @cached_property
    def spellings(self) -> frozenset[str]:
        return frozenset(map(spell, filter(is_symbolic, set(_NAME.findall(self.identifier.code)))))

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

    def fitting(self, chapters: list[Chapter], spelling: str) -> list[tuple[Chapter, float]]:
        """The few chapters that the code resembles enough to lend it `spelling`, each with the
        trust that it earns. The further off a text is, the closer the resemblance must be.
        """
        if not chapters or not (is_symbolic(spelling) or spelling[0] == "("):
            return []
        has_own_text = any(chapter.has_notation for chapter in self.own_chapters)
        rivalry = math.log(len(chapters)) / 2

        def needed(chapter: Chapter) -> float:
            doubt = _doubt(spelling, chapter)
            if not chapter.is_about(self.identifier.path):
                return rivalry + has_own_text + _FAR + doubt
            is_alone = len(chapter.symbols.keys() & self._keys) < 2 and not chapter.is_readme
            return (
                rivalry
                + 2 * has_own_text
                + 0.5
                + (doubt + 1 if is_alone and doubt > 0 else min(doubt, 1.5))
            )

        def promise(chapter: Chapter) -> float:
            shared = len(chapter.symbols.keys() & self._keys)
            return shared * 6 / math.sqrt(len(chapter.symbols) + 4) - needed(chapter)

        surpluses = [
            (self._fit(chapter, spelling) - needed(chapter), chapter)
            for chapter in heapq.nlargest(_MOST_COMPARED, chapters, key=promise)
        ]
        best = heapq.nlargest(_MOST_FITTING, surpluses, key=lambda pair: pair[0])
        return [(chapter, 1 - 0.6 / (4 + surplus)) for surplus, chapter in best if surplus >= 0]

    def may_borrow(self, chapter: Chapter, spelling: str) -> bool:
        """From a chapter of its own. A README may lie beside code of every kind."""
        is_doubtful = (
            chapter.is_readme and spelling in chapter.symbols and _doubt(spelling, chapter) > 0
        )
        return not is_doubtful or self._fit(chapter, spelling) >= 1

    def _fit(self, chapter: Chapter, spelling: str) -> float:
        """Roughly the log odds that the code is about the chapter, leaving `spelling` aside.

        What they share counts by how unlikely a chapter of that size is to have it by chance.
        """
        shared = (chapter.symbols.keys() & self._keys) - {spelling}
        symbols = sum(_surprise(_frequency(key), len(chapter.symbols)) for key in shared)
        strangers = sum(len(s) == 1 for s in self.spellings - chapter.symbols.keys() - _EVERYDAY)
        quoted = topic_words(" ".join(s.sentence for s in chapter.symbols[spelling][:2]))
        words = self.words & chapter.words | self.words & quoted
        by_chance = len(self.words) * (len(chapter.words) + len(quoted)) * _WORD_FREQUENCY
        named = self.words & chapter.title_words - self._folder_words(chapter)
        title = len(named) / max(len(chapter.title_words), 2)
        is_far = not chapter.is_about(self.identifier.path)
        return (
            symbols
            + min(1.5 * (len(words) - by_chance), 4)
            + 3 * title
            - is_far * (0.4 * min(strangers, 6) + 2 * (not words and len(shared) < 4))
        )

    def _folder_words(self, chapter: Chapter) -> frozenset[str]:
        """Every lesson in the code's folder has these, so they point to none of them."""
        folder = PurePath(self.identifier.path).parent
        is_sibling = PurePath(chapter.document.path).parent == folder
        is_lesson = is_sibling and chapter.is_apart_from(self.identifier.path)
        return topic_words(folder.name if is_lesson else "")

    @cached_property
    def _keys(self) -> frozenset[str]:
        """The spellings under which a chapter could define its symbols and abbreviations."""
        return self.spellings.union(map(abbreviation_spelling, self.words))


_FAR = 3.0
"""The fit asked of a text that is not the project's own."""
_EVERYDAY = frozenset("ijtuxy")
_MOST_COMPARED = 8
_MOST_FITTING = 3
_WORD_FREQUENCY = 0.0008
_NUMBERED = re.compile(r"[A-Za-z]\d")
_CAPITAL = re.compile(r"\bd?([A-Z])(?:_?[A-Z\d]s?|_\w+)?\b")
_NAME = re.compile(r"[^\W\d][\w\u0300-\u036f]*")


def _doubt(spelling: str, chapter: Chapter) -> float:
    """How much more fit a spelling needs than β does: `x` is anyone's, and so is `bit`."""
    if spelling[0] == "(":
        return -1.2 if spelling.strip("()") in chapter.title_words else 3
    if is_mathematical(spelling) and not _NUMBERED.fullmatch(spelling):
        return 0
    return 3.5 if spelling.islower() else 2


def _frequency(spelling: str) -> float:
    """About how often a symbol that a text defines is this one."""
    if len(spelling) > 1 and not _NUMBERED.fullmatch(spelling):
        return 0.004
    return 0.015 if is_greek(spelling[0]) or spelling.isupper() else 0.03


def _surprise(frequency: float, symbols: int) -> float:
    return max(0, math.log(0.6 / (1 - (1 - frequency) ** (symbols + 5))))
