"""What a symbol in code stands for, from the nearest text that says so."""

from collections.abc import Iterable, Iterator, Sequence

from cognate.books.records import Book, Origin
from cognate.concepts.concept import Concept
from cognate.concepts.symbols.chapters import Chapter
from cognate.concepts.symbols.comments import from_own_words
from cognate.concepts.symbols.meanings import (
    Meaning,
    listed_meanings,
    stated_meanings,
    topical_meanings,
    transliterations,
)
from cognate.concepts.symbols.shelf import Shelf
from cognate.concepts.symbols.surroundings import Surroundings
from cognate.concepts.symbols.usage import displayed, is_mathematical, is_plumbing, is_terse
from cognate.concepts.symbols.variants import variants
from cognate.languages.identifier import Identifier
from cognate.text.location import Location

LEAST_SCORE = 0.45


class SymbolExplainer:
    def __init__(self, books: Sequence[Book]) -> None:
        """`books` come nearest first."""
        self._shelf = Shelf(books)

    def explain(self, identifier: Identifier) -> Concept | None:
        if is_plumbing(identifier):
            return None
        if is_terse(identifier.name) and (concept := from_own_words(identifier)):
            return concept
        if identifier.name in _INDICES:
            return None
        own = self._shelf.own(identifier.path)
        around = Surroundings(identifier, [chapter for chapters in own for chapter in chapters])
        for chapters in own:
            if best := _best(m for chapter in chapters for m in _own_meanings(chapter, around)):
                return _concept(identifier, best)
        for origin in (Origin.WORKSPACE, Origin.ADDED):
            if best := _best(self._distant_meanings(around, origin)):
                return _concept(identifier, best)
        return None

    def _distant_meanings(self, around: Surroundings, origin: Origin) -> Iterator[Meaning]:
        """From chapters that the code has to resemble: the further off, the more closely."""
        shelf, path = self._shelf, around.identifier.path
        has_own_text = any(len(chapter.symbols) > 1 for chapter in around.own_chapters)

        def surplus(chapter: Chapter, spelling: str) -> float:
            is_distinctive = is_mathematical(spelling) or spelling[0] == "("
            is_about_project = origin is Origin.WORKSPACE and path.startswith(chapter.project)
            needed = (0.5 if is_about_project else 2) + has_own_text + (not is_distinctive)
            return around.fit(chapter, spelling) - needed

        for variant in variants(around.identifier.name):
            stating = shelf.defining(variant.spelling, origin)
            fits = sorted(((surplus(c, variant.spelling), c) for c in stating), key=lambda p: -p[0])
            for fit, chapter in fits[:_MOST_CHAPTERS]:
                if fit >= 0:
                    yield from _discounted(stated_meanings(chapter, [variant], around), fit)
            for spelling in shelf.abbreviations_with(variant.spelling):
                if around.capitals.issuperset(spelling.strip("()").upper()):
                    for chapter in shelf.defining(spelling, origin)[:_MOST_CHAPTERS]:
                        if (fit := surplus(chapter, spelling) + 1.5) >= 0:
                            yield from _discounted(listed_meanings(chapter, [variant], around), fit)


_INDICES = frozenset("ij")
_SETTLED = 0.6
"""A stated meaning this likely is not compared with guessed ones."""
_MOST_CHAPTERS = 3


def _own_meanings(chapter: Chapter, around: Surroundings) -> list[Meaning]:
    wanted = (*variants(around.identifier.name), *transliterations(chapter, around))
    meanings = list(stated_meanings(chapter, wanted, around))
    if not _best(meanings) and chapter.is_exposition:
        meanings += listed_meanings(chapter, wanted, around)
    if not any(meaning.score >= _SETTLED for meaning in meanings) and chapter.is_exposition:
        meanings += topical_meanings(chapter, around.identifier)
    return meanings


def _discounted(meanings: Iterable[Meaning], surplus_fit: float) -> Iterator[Meaning]:
    return (m._replace(score=m.score * (1 - 0.5 / (2 + surplus_fit))) for m in meanings)


def _best(meanings: Iterable[Meaning]) -> Meaning | None:
    best = max(meanings, key=lambda meaning: meaning.score, default=None)
    return best if best and best.score >= LEAST_SCORE else None


def _concept(identifier: Identifier, meaning: Meaning) -> Concept:
    book, document = meaning.chapter.book, meaning.chapter.document
    passage = document.passages[meaning.passage]
    titles = (book.title,) * (book.origin is Origin.ADDED) + (
        document.title,
        *passage.headings[-1:],
    )
    return Concept(
        meaning.name,
        meaning.sentence,
        " › ".join(dict.fromkeys(titles)),
        Location(document.path, passage.line),
        round(meaning.score, 3),
        displayed(identifier.name),
        quoted=True,
        licence=book.licence,
    )
