"""What a symbol in code stands for, from the nearest text that says so."""

from collections.abc import Iterator, Sequence

from cognate.books.records import Book, Origin
from cognate.concepts.concept import Concept
from cognate.concepts.symbols.chapters import Chapter
from cognate.concepts.symbols.comments import from_own_words
from cognate.concepts.symbols.meanings import Meaning, stated_meanings, topical_meaning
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
        around = Surroundings(identifier)
        own = self._shelf.own(identifier.path)
        for chapters in own:
            meanings = [m for c in chapters for m in _own_meanings(c, identifier, around)]
            if best := _best(meanings):
                return _concept(identifier, best)
        for origin in (Origin.WORKSPACE, Origin.ADDED):
            if best := _best(list(self._distant_meanings(identifier, around, origin))):
                return _concept(identifier, best)
        return None

    def _distant_meanings(
        self, identifier: Identifier, around: Surroundings, origin: Origin
    ) -> Iterator[Meaning]:
        """From chapters that the code has to resemble: the further off, the more closely."""
        own = [chapter for group in self._shelf.own(identifier.path) for chapter in group]
        has_own_text = any(len(chapter.symbols) > 1 for chapter in own)
        for variant in variants(identifier.name):
            is_distinctive = is_mathematical(variant.spelling) or variant.spelling[0] == "("
            for chapter in self._shelf.defining(variant.spelling, origin):
                is_about_project = self._shelf.describes_project(chapter, identifier.path)
                needed = (0.5 if is_about_project else 2) + has_own_text + (not is_distinctive)
                if (fit := around.fit(chapter, variant.spelling)) >= needed:
                    for meaning in stated_meanings(chapter, [variant], around):
                        yield meaning._replace(score=meaning.score * (1 - 0.5 / (2 + fit - needed)))


_INDICES = frozenset("ij")


def _own_meanings(chapter: Chapter, identifier: Identifier, around: Surroundings) -> list[Meaning]:
    meanings = list(stated_meanings(chapter, variants(identifier.name), around))
    is_settled = any(meaning.score >= 0.6 for meaning in meanings)
    if (
        not is_settled
        and chapter.is_mathematical
        and (topic := topical_meaning(chapter, identifier))
    ):
        meanings.append(topic)
    return meanings


def _best(meanings: list[Meaning]) -> Meaning | None:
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
