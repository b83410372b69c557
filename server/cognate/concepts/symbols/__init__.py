"""What a symbol in code stands for, from the nearest text that says so."""

from collections.abc import Iterable, Sequence

from cognate.books.records import Book, Origin, Symbol
from cognate.books.symbols.abbreviations import abbreviation_spelling
from cognate.books.symbols.names import LONGEST_NAME
from cognate.concepts.concept import Concept
from cognate.concepts.symbols.chapters import Chapter
from cognate.concepts.symbols.comments import from_own_words
from cognate.concepts.symbols.nearness import Shelf, Surroundings
from cognate.concepts.symbols.usage import displayed, is_mathematical, is_plumbing, is_terse
from cognate.concepts.symbols.variants import Variant, variants
from cognate.languages.identifier import Identifier
from cognate.text.location import Location
from cognate.text.words import split_identifier

LEAST_SCORE = 0.4


class SymbolExplainer:
    def __init__(self, books: Sequence[Book]) -> None:
        """`books` come nearest first."""
        self._shelf = Shelf(books)

    def explain(self, identifier: Identifier) -> Concept | None:
        if is_plumbing(identifier):
            return None
        if is_terse(identifier.name) and (concept := from_own_words(identifier)):
            return concept
        wanted = list(variants(identifier.name))
        wanted += [
            Variant(abbreviation_spelling(word), "{}", 0.8)
            for word in split_identifier(identifier.name)
        ]
        for group in self._shelf.own(identifier.path):
            if concept := _best(identifier, wanted, group):
                return concept
        around = Surroundings(identifier)
        for variant in wanted:
            fits = [
                (around.fit(c, variant.spelling), c) for c in self._shelf.defining(variant.spelling)
            ]
            for fit, chapter in sorted(fits, key=lambda pair: -pair[0])[:3]:
                needed = 1 if chapter.book.origin is Origin.WORKSPACE else 2.5
                needed += 2 * bool(self._shelf.own(identifier.path)) + (
                    not is_mathematical(identifier.name)
                )
                if fit >= needed and (concept := _best(identifier, [variant], [chapter])):
                    return concept
        return None


def _best(
    identifier: Identifier, wanted: list[Variant], group: Iterable[Chapter]
) -> Concept | None:
    options = [
        (symbol.score * variant.confidence, variant, symbol, chapter)
        for chapter in group
        for variant in wanted
        for symbol in chapter.symbols.get(variant.spelling, ())
    ]
    best = max(options, key=lambda option: option[0], default=None)
    return _concept(identifier, *best) if best and best[0] >= LEAST_SCORE else None


def _concept(
    identifier: Identifier, score: float, variant: Variant, symbol: Symbol, chapter: Chapter
) -> Concept:
    passage = chapter.document.passages[symbol.passage]
    return Concept(
        " ".join(variant.wording.format(symbol.name).split()[:LONGEST_NAME]),
        symbol.sentence,
        " › ".join(dict.fromkeys((chapter.document.title, *passage.headings[-1:]))),
        Location(chapter.document.path, passage.line),
        score,
        displayed(identifier.name),
        quoted=True,
        licence=chapter.book.licence,
    )
