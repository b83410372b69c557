"""A network as a file: the page, or data for other programs."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from urllib.parse import quote

import msgspec
import networkx as nx

from cognate import CognateError
from cognate.analysis.network import Edge, Network, Node
from cognate.pages.page import to_html

Format = Callable[[Network], str]

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def to_json(network: Network) -> str:
    return msgspec.json.encode(network).decode() + "\n"


def to_graphml(network: Network) -> str:
    graph: nx.MultiGraph[str] = nx.MultiDiGraph() if network.directed else nx.MultiGraph()
    graph.graph["name"] = _xml(network.title)
    for node in network.nodes:
        own = {"kind": node.kind, "group": node.group, "size": float(node.size)}
        graph.add_node(_xml(node.id), **_attributes(node, own | node.attributes))
    for key, edge in enumerate(network.edges):
        attributes = _attributes(edge, {"weight": float(edge.weight)})
        graph.add_edge(_xml(edge.source), _xml(edge.target), f"e{key}", **attributes)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + "\n".join(nx.generate_graphml(graph)) + "\n"


def to_turtle(network: Network) -> str:
    """Each edge is a triple, and a reified statement that carries its evidence."""
    from rdflib import RDF, RDFS, Graph, Literal, Namespace, URIRef

    terms, nodes, relations, statements = (
        Namespace(f"urn:cognate:{part}:") for part in ("term", "node", "relation", "statement")
    )
    graph = Graph()
    graph.bind("cognate", terms)
    graph.bind("relation", relations)

    def describe(subject: URIRef, item: Node | Edge, more: Mapping[str, object]) -> None:
        for name, value in _attributes(item, more).items():
            predicate = RDFS.label if name == "label" else terms[quote(name, safe="")]
            graph.add((subject, predicate, Literal(value)))

    for node in network.nodes:
        subject = nodes[quote(node.id, safe="")]
        graph.add((subject, RDF.type, terms[quote(node.kind.title(), safe="")]))
        describe(subject, node, {"group": node.group} | node.attributes)
    for number, edge in enumerate(network.edges):
        triple = (
            nodes[quote(edge.source, safe="")],
            relations[quote(edge.label.replace(" ", "_"), safe="")],
            nodes[quote(edge.target, safe="")],
        )
        graph.add(triple)
        statement = statements[str(number)]
        graph.add((statement, RDF.type, RDF.Statement))
        for role, part in zip((RDF.subject, RDF.predicate, RDF.object), triple, strict=True):
            graph.add((statement, role, part))
        describe(statement, edge, {"weight": float(edge.weight)})
    return graph.serialize(format="turtle")


FORMATS: Mapping[str, Format] = {".html": to_html, ".graphml": to_graphml, ".json": to_json}


def writer_for(output: Path, formats: Mapping[str, Format] = FORMATS) -> Callable[[Network], None]:
    """Check `output` before any long work, and return the function that writes it."""
    render = formats.get(output.suffix.lower())
    if render is None:
        raise CognateError(f"Cannot write {output}: its name must end in {', '.join(formats)}.")
    if not output.parent.is_dir():
        raise CognateError(f"Cannot write {output}: there is no folder {output.parent}.")

    def write(network: Network) -> None:
        try:
            output.write_text(render(network), encoding="utf-8")
        except OSError as error:
            raise CognateError(f"Cannot write {output}: {error.strerror}.") from error

    return write


def _attributes(item: Node | Edge, more: Mapping[str, object]) -> dict[str, object]:
    values = {"label": item.label, "detail": item.detail, **more}
    if item.location and item.location.path:
        values |= {"path": item.location.path, "line": item.location.line}
    if item.location:
        values["url"] = item.location.url
    return {k: _xml(v) if isinstance(v, str) else v for k, v in values.items() if v != ""}


def _xml(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)
