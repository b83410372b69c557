"""What the graph adds to hovers: a concept's theme, and more to see also."""

from collections import defaultdict
from functools import cache

import msgspec
import numpy as np
from msgspec import Struct

from cognate.books.records import Book
from cognate.concepts.concept import Concept
from cognate.concepts.graph.records import NO_THEME, BookGraph
from cognate.store.cache import Cache, digest
from cognate.store.models import MODELS
from cognate.text.encoder import Vectors

HANDBOOK_NOTES = MODELS / "handbook-graph" / "notes.json"
MOST_SEE_ALSO = 4
NEAR = 0.6
"""The least similarity at which a term of the same theme is worth seeing."""
TYPICAL = 0.62
"""The least similarity to the rest of its theme at which a hover names the theme."""


class Note(Struct, frozen=True, array_like=True):
    theme: str
    see_also: tuple[str, ...]


def with_note(concept: Concept, store: Cache) -> Concept:
    """The concept with its note, if the graph of its book has been built."""
    if concept.location.path.startswith(str(MODELS)):
        notes = _handbook_notes()
    else:
        notes = store.load(_key(concept.location.path), dict[str, Note]) or {}
    if (note := notes.get(concept.name.lower())) is None:
        return concept
    see_also = tuple(dict.fromkeys((*concept.see_also, *note.see_also)))
    most = max(MOST_SEE_ALSO, len(concept.see_also))
    return msgspec.structs.replace(concept, theme=note.theme, see_also=see_also[:most])


def notes_of(book: Book, graph: BookGraph, vectors: Vectors) -> dict[str, Note]:
    """By lower-case name. Terms that a triple joins to it come first, then those of its theme."""
    names = {term.name for document in book.documents for term in document.terms}
    is_term = [vertex.label in names for vertex in graph.vertices]
    joined, themed = defaultdict(set), defaultdict(list)
    for triple in graph.triples:
        joined[triple.subject].add(triple.object)
        joined[triple.object].add(triple.subject)
    for index, vertex in enumerate(graph.vertices):
        if vertex.theme != NO_THEME:
            themed[vertex.theme].append(index)
    notes = {}
    for index, vertex in enumerate(graph.vertices):
        if not vertex.is_defined:
            continue
        scores = {
            other: float(vectors[index] @ vectors[other]) + 0.25 * (other in joined[index])
            for other in sorted({*joined[index], *themed[vertex.theme]} - {index})
            if is_term[other]
        }
        nearest = sorted((o for o in scores if scores[o] >= NEAR), key=lambda o: -scores[o])
        theme = (
            graph.themes[vertex.theme] if _is_typical(index, themed[vertex.theme], vectors) else ""
        )
        see_also = tuple(graph.vertices[other].label for other in nearest[:MOST_SEE_ALSO])
        notes[vertex.label.lower()] = Note(theme, see_also)
    return notes


def save_notes(book: Book, notes: dict[str, Note], store: Cache) -> None:
    """Keep each document's own notes under its path, which is all that a hover knows."""
    entries = []
    for document in book.documents:
        names = [term.name for term in document.terms] + [s.name for s in document.symbols]
        if own := {name: notes[name] for name in map(str.lower, names) if name in notes}:
            entries.append((_key(document.path), msgspec.msgpack.encode(own)))
    store.put(entries)


def _is_typical(index: int, members: list[int], vectors: Vectors) -> bool:
    rest = vectors[[member for member in members if member != index]].sum(axis=0)
    return bool(vectors[index] @ rest > TYPICAL * np.linalg.norm(rest))


def _key(path: str) -> str:
    return f"graph-notes:{digest(path.encode(errors='replace'))}"


@cache
def _handbook_notes() -> dict[str, Note]:
    return msgspec.json.decode(HANDBOOK_NOTES.read_bytes(), type=dict[str, Note])
