"""One book's graph as nodes and edges."""

from collections.abc import Iterator

from msgspec.structs import replace

from cognate.analysis.network import Edge, Node
from cognate.books.records import Book
from cognate.concepts.graph.records import NO_THEME, BookGraph, passage_key
from cognate.concepts.graph.statements import IN_THEME, prose_of
from cognate.text.location import Location
from cognate.text.mathematics import readable

_LONGEST_DETAIL = 400


def book_network(book: Book, graph: BookGraph, prefix: str) -> tuple[list[Node], list[Edge]]:
    """A book's graph with the text and place of every passage that it points at."""
    sources = dict(reversed(list(_passages(book))))

    def evidence(passage: str, sentence: int = -1) -> tuple[str, Location]:
        text, sentences, location = sources[passage]
        text = readable(sentences[sentence] if 0 <= sentence < len(sentences) else text)
        return text if len(text) <= _LONGEST_DETAIL else f"{text[:_LONGEST_DETAIL]}…", location

    stated = (t for t in reversed(graph.triples) if t.sentence >= 0)
    first_said = {end: t for t in stated for end in (t.subject, t.object)}
    terms = {term.name for document in book.documents for term in document.terms if term.declared}
    nodes: dict[int, Node] = {}
    themes: dict[int, Node] = {}
    edges = []
    for index, vertex in enumerate(graph.vertices):
        if vertex.passage not in sources:
            continue
        said = None if vertex.label in terms else first_said.get(index)
        sentence = said.sentence if said and said.passage == vertex.passage else -1
        kind = "formula" if vertex.is_formula else "concept"
        detail, location = evidence(vertex.passage, sentence)
        node = Node(f"{prefix}{index}", vertex.label, kind, book.title, 1, detail, location)
        if vertex.theme != NO_THEME:
            name = graph.themes[vertex.theme]
            theme = Node(f"{prefix}theme{vertex.theme}", name, "theme", book.title)
            themes[vertex.theme] = theme
            edges.append(Edge(node.id, theme.id, IN_THEME, 0.5, detail, location))
            node = replace(node, attributes={"theme": name})
        nodes[index] = node
    edges += [
        Edge(nodes[t.subject].id, nodes[t.object].id, t.verb, 1, *evidence(t.passage, t.sentence))
        for t in graph.triples
        if t.subject in nodes and t.object in nodes and t.passage in sources
    ]
    return [*nodes.values(), *themes.values()], edges


def _passages(book: Book) -> Iterator[tuple[str, tuple[str, list[str], Location]]]:
    for document in book.documents:
        for passage, sentences in prose_of(document):
            location = Location(document.path, passage.line)
            yield passage_key(passage), (passage.text, sentences, location)
