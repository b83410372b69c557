"""What a symbol in code stands for, from the nearest text that says so."""

from collections.abc import Iterable, Sequence

from cognate.books.records import Book, Origin
from cognate.books.symbols.tagging import lexicon
from cognate.concepts.concept import Concept
from cognate.concepts.symbols.chapters import Chapter
from cognate.concepts.symbols.comments import from_own_words
from cognate.concepts.symbols.meanings import (
    Meaning,
    customary_meanings,
    listed_meanings,
    stated_meanings,
    topical_meanings,
    transliterations,
)
from cognate.concepts.symbols.notation import notation
from cognate.concepts.symbols.shelf import Shelf
from cognate.concepts.symbols.surroundings import Surroundings
from cognate.concepts.symbols.usage import displayed, is_plumbing, is_stage, is_terse
from cognate.concepts.symbols.variants import Variant, variants
from cognate.languages.identifier import Identifier
from cognate.text.location import Location

LEAST_SCORE = 0.4


class SymbolExplainer:
    def __init__(self, books: Sequence[Book]) -> None:
        """`books` come nearest first."""
        self._shelf = Shelf(books)

    def prepare(self) -> None:
        """Do now what the first question would otherwise wait for."""
        lexicon()
        notation()
        self._shelf.defining("", Origin.ADDED)

    def prepare_file(self, path: str) -> None:
        """Index the chapters beside a file that has been opened."""
        for chapter in _expositions([c for group in self._shelf.own(path) for c in group]):
            _ = chapter.topics, chapter.listings, chapter.letters

    def explain(self, identifier: Identifier) -> Concept | None:
        if identifier.imported or is_plumbing(identifier):
            return None
        if is_terse(identifier.name) and (concept := from_own_words(identifier)):
            return concept
        if identifier.name in _INDICES:
            return None
        own = self._shelf.own(identifier.path)
        around = Surroundings(identifier, [chapter for chapters in own for chapter in chapters])
        best = (
            _from_own_chapters(own, around)
            or self._from_afar(around, Origin.WORKSPACE)
            or self._from_afar(around, Origin.ADDED)
        )
        return best and _concept(identifier, best)

    def _from_afar(self, around: Surroundings, origin: Origin) -> Meaning | None:
        """From chapters that the code resembles: what they state, or else the letters they list."""
        wanted = [v for v in variants(around.identifier.name) if _travels(v)]
        stated = (
            meaning._replace(score=meaning.score * trust)
            for variant in wanted
            for chapter, trust in around.fitting(
                self._shelf.defining(variant.spelling, origin), variant.spelling
            )
            for meaning in stated_meanings(chapter, [variant], around)
            if not chapter.is_exercise(meaning.passage)
        )
        listed = (
            meaning._replace(score=meaning.score * trust)
            for variant in wanted
            for spelling in self._shelf.abbreviations_with(variant.spelling)
            if around.capitals.issuperset(spelling.strip("()").upper())
            for chapter, trust in around.fitting(self._shelf.defining(spelling, origin), spelling)
            for meaning in listed_meanings(chapter, [variant], around)
            if meaning.passage == chapter.symbols[spelling][0].passage
        )
        return _best(stated) or _best(listed)


_INDICES = frozenset("ij")
_MOST_OWN_CHAPTERS = 3
_LEAST_FOR_A_PHRASE = 0.3

_SETTLED = 0.6
"""A stated meaning this likely is not compared with a phrase that the name resembles."""


def _travels(variant: Variant) -> bool:
    """Code that numbers a letter, as in `lambda_1`, has a notation of its own."""
    return not variant.subscript or variant.subscript.isupper()


def _from_own_chapters(groups: list[list[Chapter]], around: Surroundings) -> Meaning | None:
    """What the nearest group states; failing that, what can be gathered from any of them."""
    wanted = variants(around.identifier.name)
    if is_stage(around.identifier):
        wanted = tuple(variant for variant in wanted if not variant.subscript)

    def stated_by(chapter: Chapter) -> Iterable[Meaning]:
        allowed = [variant for variant in wanted if around.may_borrow(chapter, variant.spelling)]
        return stated_meanings(chapter, [*allowed, *transliterations(chapter, around)], around)

    by_group = (_best(m for chapter in group for m in stated_by(chapter)) for group in groups)
    stated = next(filter(None, by_group), None)
    if stated and stated.score >= _SETTLED:
        return stated
    chapters = _expositions(around.own_chapters)
    best = stated or _best(m for c in chapters for m in listed_meanings(c, wanted, around))
    topical = (m for chapter in chapters for m in topical_meanings(chapter, around.identifier))
    customary = (m for chapter in chapters for m in customary_meanings(chapter, wanted, around))
    return _best((*filter(None, [best, _best(customary)]), *topical), _least(around.identifier))


def _expositions(own: list[Chapter]) -> list[Chapter]:
    return [chapter for chapter in own[:_MOST_OWN_CHAPTERS] if chapter.is_exposition]


def _least(identifier: Identifier) -> float:
    """Three letters may match a phrase by chance; a longer name seldom does."""
    return LEAST_SCORE if len(identifier.name) <= 3 else _LEAST_FOR_A_PHRASE


def _best(meanings: Iterable[Meaning], least: float = LEAST_SCORE) -> Meaning | None:
    best = max(meanings, key=lambda meaning: meaning.score, default=None)
    return best if best and best.score >= least else None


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
