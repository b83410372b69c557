"""How much two books have to do with each other: shares, conductance and bridges."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from cognate import CognateError
from cognate.analysis.book_network import book_network
from cognate.analysis.code_names import CodeName, code_paths, names_in_files
from cognate.analysis.graph import builder_for, find_book
from cognate.analysis.network import Node
from cognate.books.handbook import load_handbook
from cognate.books.records import Origin
from cognate.concepts.graph.matching import THRESHOLD, name_text, nearest
from cognate.concepts.lexicon import Lexicon
from cognate.concepts.phrases import phrase_words
from cognate.store.progress import Progress, ignore_progress
from cognate.text.spelling import is_symbolic
from cognate.workspace.workspace import Workspace

THRESHOLDS = tuple(percent / 100 for percent in range(20, 100, 5))
_MOST_BRIDGES = 20


class Share(Struct, frozen=True):
    title: str
    nodes: int
    share: float


class Cut(Struct, frozen=True):
    threshold: float
    edges: int
    """Between the two books."""
    conductance: tuple[float, float]
    """From each side: the edges between the books over the degrees of that book's nodes."""


class Bridge(Struct, frozen=True):
    concepts: tuple[Node, Node]
    similarity: float


class BookComparison(Struct, frozen=True):
    shares: tuple[Share, Share]
    cuts: tuple[Cut, ...]
    bridges: tuple[Bridge, ...]


class Side:
    """A book's graph with vectors for its concepts, and for its code if it is a workspace."""

    def __init__(
        self, workspace: Workspace, name: str, progress: Progress = ignore_progress
    ) -> None:
        snapshot, builder = workspace.snapshot, builder_for(workspace, progress)
        book = find_book(snapshot, name)
        self.title = book.title
        self.nodes, self.edges = book_network(book, builder.graph_of(book), "")
        self.concepts = [node for node in self.nodes if node.kind == "concept"]
        if not self.concepts:
            raise CognateError(f"{book.title} has no prose or glossary to make a graph from.")
        paths = code_paths(snapshot) if book.origin is Origin.WORKSPACE else []
        self.concept_vectors = builder.embed([node.label for node in self.concepts])
        self.code_vectors = builder.embed(_meanings(names_in_files(snapshot, paths, progress)))


def compare_books(first: Side, second: Side) -> BookComparison:
    """At each threshold, a name links to its nearest concept in each book, and a concept to its
    nearest in the other. The conductance of S is cut(S) / a(S), as in the paper."""
    sides = first, second
    forth, back = (
        nearest(one.concept_vectors, other.concept_vectors) for one, other in (sides, sides[::-1])
    )
    is_mutual = forth[0][back[0]] == np.arange(len(second.concepts))
    within = [nearest(side.code_vectors, side.concept_vectors)[1] for side in sides]
    across = [
        nearest(one.code_vectors, other.concept_vectors)[1] for one, other in (sides, sides[::-1])
    ]
    between = np.concatenate([forth[1], back[1][~is_mutual], *across])
    cuts = []
    for threshold in THRESHOLDS:
        cut = int((between >= threshold).sum())
        one, other = (
            cut / max(1, cut + 2 * (len(side.edges) + int((links >= threshold).sum())))
            for side, links in zip(sides, within, strict=True)
        )
        cuts.append(Cut(threshold, cut, (round(one, 4), round(other, 4))))
    sizes = [
        len(side.nodes) + int((np.maximum(own, other) >= THRESHOLD).sum())
        for side, own, other in zip(sides, within, across, strict=True)
    ]
    shares = [
        Share(s.title, n, round(n / sum(sizes), 4)) for s, n in zip(sides, sizes, strict=True)
    ]
    bridges = [
        Bridge(
            (first.concepts[back[0][index]], second.concepts[index]), round(float(similarity), 3)
        )
        for index in np.flatnonzero(is_mutual).tolist()
        if (similarity := back[1][index]) >= THRESHOLD
    ]
    return BookComparison((shares[0], shares[1]), tuple(cuts), _strongest(bridges, sides))


def _meanings(names: Sequence[CodeName]) -> list[str]:
    telling = (name for name in names if name.concept or not is_symbolic(name.name))
    return list(dict.fromkeys(n.concept.name if n.concept else name_text(n.name) for n in telling))


def _strongest(bridges: list[Bridge], sides: Sequence[Side]) -> tuple[Bridge, ...]:
    """A bridge matters when both books say much of it, and it is a term or a phrase."""
    degrees = [Counter(end for e in side.edges for end in (e.source, e.target)) for side in sides]

    handbook = Lexicon(load_handbook())

    def strength(bridge: Bridge) -> float:
        degree = min(counts[node.id] for counts, node in zip(degrees, bridge.concepts, strict=True))
        is_phrase = all(len(phrase_words(node.label)) > 1 for node in bridge.concepts)
        is_term = any(handbook.named(node.label) for node in bridge.concepts)
        return float(bridge.similarity**4 * np.log1p(degree) * 2.5**is_phrase * 3**is_term)

    return tuple(sorted(bridges, key=strength, reverse=True)[:_MOST_BRIDGES])
