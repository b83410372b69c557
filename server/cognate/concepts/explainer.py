"""The concepts behind an identifier, from the nearest source that knows it."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from cognate.books.records import Book, Origin, Term
from cognate.concepts.candidates import Clue, Grade, spelt
from cognate.concepts.concept import Concept
from cognate.concepts.lexicon import Lexicon, lexicons_of
from cognate.concepts.meanings import identifier_text
from cognate.concepts.phrases import name_words, stems
from cognate.concepts.reading import Reading
from cognate.concepts.scorer import load_scorer
from cognate.concepts.symbols import SymbolExplainer
from cognate.concepts.terms import Link, Terms
from cognate.concepts.vocabulary import load_vocabulary
from cognate.languages.facts import Kind
from cognate.languages.identifier import Identifier
from cognate.text.encoder import Vectors
from cognate.text.spelling import is_symbolic

__all__ = ["Explainer", "identifier_text"]

_ARTICLES = frozenset({"a", "an", "the"})
_TERSEST_NAME = 2
_LEAST_SECOND_SCORE = 0.85
_LEAST_LENS_SCORE = {Kind.CLASS: 0.8, Kind.FUNCTION: 0.85}


class Explainer:
    def __init__(self, books: Sequence[Book], vectors: Mapping[str, Vectors]) -> None:
        """`books` come nearest first. `vectors` holds whatever texts have been embedded so far."""
        self._books, self._vectors = books, vectors
        self._symbols = SymbolExplainer(books)

    def wanted_texts(self) -> list[str]:
        """What to embed for the terms of every book but the handbook."""
        lexicons = (lexicon for lexicon in self._lexicons if lexicon.book.origin != Origin.HANDBOOK)
        return [entry.text for lexicon in lexicons for entry in lexicon.entries]

    def prepare(self) -> None:
        """Do now what the first question would otherwise wait for."""
        _ = load_scorer(), load_vocabulary(), self.terms
        self._symbols.prepare()

    def prepare_file(self, path: str) -> None:
        self._symbols.prepare_file(path)

    def explain(self, identifier: Identifier) -> list[Concept]:
        """At most two concepts, best first."""
        symbol = self._symbols.explain(identifier)
        links = self._links(identifier)
        concepts = [link.entry.concept(link.score) for link in links]
        if symbol is None:
            return concepts
        if links and _outranks(links[0], symbol, identifier):
            return concepts
        if links and _only_names(symbol, links[0].entry.term):
            return [replace(concepts[0], symbol=symbol.symbol), *concepts[1:]]
        others = (c for c in concepts if c.score >= _LEAST_SECOND_SCORE)
        return [symbol, *(c for c in others if c.definition != symbol.definition)][:2]

    def named(self, name: str, score: float) -> Concept | None:
        """The nearest book's term with exactly this heading."""
        entries = (lexicon.named(name) for lexicon in self._lexicons)
        return next((e.concept(score) for e in entries if e and e.term.name == name), None)

    def aliases(self, concept: Concept) -> tuple[str, ...]:
        entries = (lexicon.named(concept.name) for lexicon in self._lexicons)
        return tuple(alias for entry in entries if entry for alias in entry.term.aliases)

    def is_telling(self, name: str) -> bool:
        """Whether a name alone spells some term: a cheap test before `explain`."""
        words, grades = name_words(name), load_scorer().grades
        mentions = (m for book in self._lexicons for m in spelt(Clue.NAME, words, book, grades))
        return any(mention.grade > Grade.SOMETIMES and mention.is_exact for mention in mentions)

    def deserves_lens(self, identifier: Identifier, concept: Concept) -> bool:
        """A lens is seen unasked, so it needs more certainty than a hover."""
        is_public = not identifier.name.startswith("_")
        return is_public and concept.score >= _LEAST_LENS_SCORE.get(identifier.kind, 1)

    @cached_property
    def _lexicons(self) -> list[Lexicon]:
        return [lexicon for lexicon in lexicons_of(self._books) if lexicon.entries]

    @cached_property
    def terms(self) -> list[Terms]:
        return [Terms(lexicon, self._vectors) for lexicon in self._lexicons]

    def _links(self, identifier: Identifier) -> list[Link]:
        """The best link, and a second that explains other words or defines a quotation's term."""
        reading = Reading(identifier)
        scored = [link for terms in self.terms for link in terms.scored(reading)]
        scored.sort(key=lambda link: (link.entry.book.origin is not Origin.WORKSPACE, -link.score))
        links = [*(link for terms in self.terms for link in terms.from_glossary(reading)), *scored]
        if not links:
            return []
        first, *others = links
        sure = (link for link in others if link.score >= _LEAST_SECOND_SCORE)
        shown = [first, *(link for link in sure if not link.stems <= first.stems)][:2]
        nearest = [self._from_nearest_book(link, identifier.path) for link in shown]
        is_mere_sentence = (
            nearest[0].entry is not first.entry and not nearest[0].entry.term.declared
        )
        return [*nearest, first][:2] if is_mere_sentence else nearest

    def _from_nearest_book(self, link: Link, path: str) -> Link:
        """The handbook is best at telling which idea is meant, and a nearer book may word it."""
        if link.entry.book.origin is not Origin.HANDBOOK:
            return link
        versions = filter(None, (terms.own_version(link.entry, path) for terms in self.terms[:-1]))
        return replace(link, entry=next(versions, link.entry))


def _outranks(link: Link, symbol: Concept, identifier: Identifier) -> bool:
    """A name that spells a term shows it, if the team defines it or a comment is the only rival.

    The comment stays where it gives units, or where the name is too short to say as much.
    """
    if link.clue > Clue.SHORTENED or is_symbolic(identifier.name):
        return False
    is_defined = link.entry.term.declared or len(link.stems) > 1
    if is_defined and link.entry.book.origin is Origin.WORKSPACE:
        return True
    is_own_words = symbol.location.path == identifier.path and symbol.is_from_code
    return is_own_words and len(identifier.name) > _TERSEST_NAME and not symbol.name.endswith(")")


def _only_names(symbol: Concept, term: Term) -> bool:
    """`# time step` and "Well Known Text (WKT)" give a term's name, and the term says more."""
    if symbol.is_from_code:
        said = symbol.definition
    else:
        said, _, bracket = symbol.name.partition(" (")
        if not bracket.partition(")")[0].removesuffix("s").isupper():
            return False
    names = (term.name.partition(" (")[0], *term.aliases)
    return stems(said) - _ARTICLES in map(stems, names)
