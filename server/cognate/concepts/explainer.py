"""The concepts behind an identifier, from the nearest book that knows it."""

from collections.abc import Mapping, Sequence

from cognate.books.records import Book, Document, Origin, Term
from cognate.concepts.concept import Concept
from cognate.concepts.phrases import phrase_words
from cognate.languages.documentation import summarise
from cognate.languages.facts import Kind
from cognate.languages.identifier import Identifier
from cognate.text.encoder import Vectors
from cognate.text.location import Location
from cognate.text.words import split_identifier


def identifier_text(identifier: Identifier) -> str | None:
    """What to embed for a definition; None where a vector would not help."""
    if identifier.kind > Kind.FUNCTION or not (doc := summarise(identifier.doc, identifier.name)):
        return None
    return f"{' '.join(split_identifier(identifier.name))}: {doc}"


class Explainer:
    def __init__(self, books: Sequence[Book], vectors: Mapping[str, Vectors]) -> None:
        self._books, self._vectors = books, vectors
        self._terms: dict[str, tuple[Book, Document, Term]] = {}

    def wanted_texts(self) -> list[str]:
        return []

    def prepare(self) -> None:
        for book in reversed(self._books):
            for document in book.documents:
                for term in document.terms:
                    for phrase in (*term.aliases, term.name) if term.declared else ():
                        self._terms["".join(phrase_words(phrase))] = book, document, term

    def explain(self, identifier: Identifier) -> list[Concept]:
        if not self._terms:
            self.prepare()
        words = phrase_words(identifier.name)
        if not (found := self._terms.get("".join(words))):
            return []
        book, document, term = found
        is_telling = len(words) > 1 or book.origin is not Origin.HANDBOOK
        is_shown = is_telling and document.offers(term, identifier.path)
        return [_concept(*found, 0.9)] if is_shown else []

    def named(self, name: str, score: float) -> Concept | None:
        found = self._terms.get("".join(phrase_words(name)))
        return found and _concept(*found, score)

    def deserves_lens(self, identifier: Identifier, concept: Concept) -> bool:
        return identifier.kind <= Kind.FUNCTION


def _concept(book: Book, document: Document, term: Term, score: float) -> Concept:
    location = Location(document.path, document.passages[term.passage].line)
    source = book.title if book.origin is Origin.HANDBOOK else document.title
    return Concept(
        term.name,
        term.definition,
        source,
        location,
        score,
        licence=book.licence,
        read_more=term.read_more,
        see_also=term.see_also,
    )
