import json
import re

import networkx as nx
import pytest
import rdflib

from cognate import CognateError
from cognate.analysis.network import Edge, Network, Node
from cognate.pages.exports import to_graphml, to_json, to_turtle, writer_for
from cognate.pages.page import to_html
from cognate.text.location import Location

AWKWARD = '</script><img src=x> $data "β" \\ & <!--'
NETWORK = Network(
    AWKWARD,
    (
        Node(AWKWARD, AWKWARD, "concept", "Book", attributes={"theme": "rates"}),
        Node("b", "form\ffeed", "variable", "Code", location=Location("/a b/é.py", 3)),
    ),
    (Edge(AWKWARD, "b", "is <set> by", detail="A sentence."), Edge(AWKWARD, "b", "names")),
    directed=True,
)


def test_the_page_keeps_outside_text_as_data():
    page = to_html(NETWORK)
    data = re.search(r'type="application/json">(.*?)</script>', page)[1]
    assert json.loads(data)["network"] == json.loads(to_json(NETWORK))
    assert page.count("<script") == 2
    assert "<img" not in page


def test_graphml_reads_back_with_parallel_edges():
    graph = nx.parse_graphml(to_graphml(NETWORK))
    assert graph.nodes[AWKWARD]["theme"] == "rates"
    assert graph.nodes["b"]["path"] == "/a b/é.py"
    assert [label for *_, label in graph.edges(data="label")] == ["is <set> by", "names"]


def test_turtle_keeps_each_edge_with_its_evidence():
    graph = rdflib.Graph().parse(data=to_turtle(NETWORK), format="turtle")
    rows = graph.query(
        """SELECT ?label WHERE {
            ?edge rdf:subject ?s; rdf:predicate ?p; rdf:object ?o; cognate:detail "A sentence.".
            ?s ?p ?o; rdfs:label ?label }"""
    )
    assert [str(row.label) for row in rows] == [AWKWARD]


@pytest.mark.parametrize(("name", "cause"), [("map.png", ".html"), ("no/map.html", "no folder")])
def test_an_impossible_output_is_refused_before_any_work(tmp_path, name, cause):
    with pytest.raises(CognateError, match=cause):
        writer_for(tmp_path / name)
