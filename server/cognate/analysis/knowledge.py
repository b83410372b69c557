"""The graphs of books and the names of code, joined into one network."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from cognate.analysis.book_network import book_network
from cognate.analysis.code_names import CodeName
from cognate.analysis.network import Edge, Network, Node, Shape
from cognate.books.records import Book, Origin
from cognate.concepts.concept import Concept
from cognate.concepts.graph.matching import THRESHOLD, name_text, nearest
from cognate.concepts.graph.statements import STANDS_FOR
from cognate.concepts.phrases import phrase_words, stem
from cognate.languages.facts import Kind
from cognate.text.spelling import is_symbolic
from cognate.workspace.graphs import GraphBuilder

CODE = "Code"
"""The group of what the code itself says."""

_SHAPES: dict[str, Shape] = {"theme": "ring", "variable": "square"}
_SHAPES |= {"function": "diamond", "class": "diamond"}
_KINDS = {Kind.CLASS: "class", Kind.FUNCTION: "function"}


class Knowledge:
    def __init__(self, builder: GraphBuilder) -> None:
        self.nodes: dict[str, Node] = {}
        self.edges: list[Edge] = []
        self.background: set[str] = set()
        """The handbook's nodes, most of which have nothing to do with this workspace."""
        self._builder = builder
        self._concepts: dict[tuple[str, ...], list[str]] = {}
        self._book_of: dict[str, int] = {}
        self._books = 0

    def add_book(self, book: Book) -> None:
        """Books are added nearest first."""
        self._books += 1
        nodes, edges = book_network(book, self._builder.graph_of(book), f"{self._books}:")
        self._book_of |= {document.path: self._books for document in book.documents}
        self.nodes |= {node.id: node for node in nodes}
        self.edges += edges
        if book.origin is Origin.HANDBOOK:
            self.background.update(node.id for node in nodes)
        earlier = {words: ids[0] for words, ids in self._concepts.items() if len(words) > 1}
        for node in (node for node in nodes if node.kind == "concept"):
            words = phrase_words(node.label)
            self._concepts.setdefault(words, []).append(node.id)
            if words in earlier:
                evidence = node.detail, node.location
                self.edges.append(Edge(earlier[words], node.id, "is also in", 1, *evidence))

    def add_code(self, names: Sequence[CodeName]) -> list[str]:
        """Link names to concepts, and give each one's node, or "" for a name with no link.

        A name links to the concept that its hover gives. Failing that, it links as in the paper,
        to the most similar concept above the threshold.
        """
        ids, unlinked = [""] * len(names), {}
        for index, name in enumerate(names):
            if name.concept:
                target = self._concept_node(name.concept)
                ids[index] = self._link(name, target, STANDS_FOR, name.concept.score)
            elif not is_symbolic(name.name):
                unlinked[index] = name_text(name.name)
        for index, (target, similarity) in self._matches(unlinked).items():
            ids[index] = self._link(names[index], target, "resembles", similarity)
        return ids

    def network(self, title: str, kept: Collection[str], focus: str = "") -> Network:
        edges = tuple(e for e in self.edges if e.source in kept and e.target in kept)
        degree = Counter(end for edge in edges for end in (edge.source, edge.target))
        nodes = tuple(replace(n, size=degree[n.id]) for n in self.nodes.values() if n.id in kept)
        return Network(title, nodes, edges, _SHAPES, directed=True, focus=focus)

    def _matches(self, texts: dict[int, str]) -> dict[int, tuple[str, float]]:
        """Only a text that shares a word with some concept is worth embedding."""
        targets = [
            i for ids in self._concepts.values() for i in ids[:1] if i not in self.background
        ]
        labels = [self.nodes[target].label for target in targets]
        stems = {stem(word) for label in labels for word in phrase_words(label)}
        texts = {k: text for k, text in texts.items() if stems & set(map(stem, text.split()))}
        if not texts:
            return {}
        embed = self._builder.embed
        matches = zip(texts, *nearest(embed(list(texts.values())), embed(labels)), strict=True)
        return {k: (targets[t], round(float(s), 3)) for k, t, s in matches if s >= THRESHOLD}

    def _concept_node(self, concept: Concept) -> str:
        """The concept in the book that explains it, or else a new node: a comment explains it."""
        same = self._concepts.get(phrase_words(concept.name), [])
        book = self._book_of.get(concept.location.path)
        if own := [found for found in same if found.startswith(f"{book}:")]:
            return min(own, key=lambda found: self.nodes[found].location != concept.location)
        new = f"comment:{' '.join(phrase_words(concept.name))}"
        if new not in self.nodes:
            evidence = concept.definition, concept.location
            self.nodes[new] = Node(new, concept.name, "concept", CODE, 1, *evidence)
            self.edges += [Edge(new, other, "is also in", 1, *evidence) for other in same[:1]]
        return new

    def _link(self, name: CodeName, target: str, label: str, weight: float) -> str:
        """Definitions that share a name and a concept are one node."""
        source = f"code:{name.name}:{target}"
        if source not in self.nodes:
            kind = _KINDS.get(name.kind, "variable")
            self.nodes[source] = Node(
                source, name.name, kind, CODE, 1, name.statement, name.location
            )
            found = self.nodes[target]
            detail, location = found.detail, found.location
            if name.concept:
                detail, location = name.concept.definition, name.concept.location
            self.edges.append(Edge(source, target, label, weight, detail, location))
        return source
