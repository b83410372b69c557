import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from cognate import CognateError
from cognate.analysis.book_comparison import Side, compare_books
from cognate.analysis.buffer import read_buffer
from cognate.analysis.graph import book_graph, graph_around, workspace_graph
from cognate.analysis.hover import hover as analyse
from cognate.cli.main import cognate
from cognate.workspace.graphs import GraphExtraMissingError

EPIDEMIC = """
    #- sir/model.md
    # An epidemic

    The virus infects susceptible hosts. The virus causes a fever.

    The virus needs a reservoir. The virus damages the lungs. The virus evades the vaccine.

    Here $\\gamma$ is the recovery rate.

    The committee wrote a report.
    #- sir/model.py
    gam‸ma = 0.1
    susceptible_host = 990
    tmp = 2

    def binary_search(items, wanted):
        \"\"\"Halve a sorted list until the wanted item is found.\"\"\"
"""


def edges(network):
    labels = {node.id: node.label for node in network.nodes}
    return {(labels[e.source], e.label, labels[e.target]): e for e in network.edges}


def links_from(network, name):
    return [target for source, _, target in edges(network) if source == name]


def test_text_and_code_meet_and_every_edge_keeps_its_passage(project, indexed):
    root = project(EPIDEMIC).root
    network = workspace_graph(indexed(root))
    damage = edges(network)["virus", "damages", "lungs"]
    assert damage.detail == "The virus damages the lungs."
    assert (damage.location.path, damage.location.line) == (str(root / "sir/model.md"), 4)
    assert all(edge.detail and edge.location.path for edge in network.edges)
    assert links_from(network, "gamma") == ["recovery rate"]
    assert links_from(network, "susceptible_host") == ["susceptible hosts"]
    assert links_from(network, "binary_search") == ["Binary search"]
    assert {"tmp", "committee", "Bloom filter"}.isdisjoint(node.label for node in network.nodes)


def test_a_fresh_cache_gives_the_same_graph(project, indexed, tmp_path, monkeypatch):
    root = project(EPIDEMIC).root
    first = workspace_graph(indexed(root))
    monkeypatch.setenv("COGNATE_CACHE_DIR", str(tmp_path / "fresh"))
    stages = set()
    workspace = indexed(root)
    assert workspace_graph(workspace, lambda stage, *_: stages.add(stage)) == first
    assert "Parsing project" in stages
    stages.clear()
    workspace_graph(workspace, lambda stage, *_: stages.add(stage))
    assert stages == {"Linking code"}


def test_the_view_around_an_identifier_starts_from_it(project, indexed):
    written = project(EPIDEMIC)
    buffer = read_buffer(str(written.file))
    network = graph_around(indexed(written.root), buffer, written.line, written.column)
    (focus,) = (node for node in network.nodes if node.id == network.focus)
    assert (focus.label, focus.location.path) == ("gamma", buffer.path)
    assert {node.label for node in network.nodes} == {"gamma", "recovery rate", "γ"}


def test_a_name_in_a_notebook_points_at_its_cell(project, indexed):
    cells = [("markdown", "# Search"), ("code", "x = 1"), ("code", "\ndef binary_search(a): ...")]
    notebook = {"cells": [{"cell_type": kind, "source": text} for kind, text in cells]}
    root = project(f"#- search.ipynb\n{json.dumps(notebook)}").root
    (name,) = (node for node in workspace_graph(indexed(root)).nodes if node.group == "Code")
    assert name.location.line == 2


def test_an_empty_workspace_has_an_empty_graph(project, indexed):
    workspace = indexed(project("").root)
    assert workspace_graph(workspace).nodes == ()
    with pytest.raises(CognateError, match="workspace, handbook"):
        book_graph(workspace, "Principia")


def test_hovers_take_a_theme_from_the_handbook_graph(hover):
    (concept, *_) = hover("#- a.py\nclass Red‸BlackTree: ...").concepts
    assert "tree" in concept.theme.lower()


def test_hovers_gain_see_also_once_the_graph_is_built(project, indexed):
    written = project("""
        #- glossary.md
        # Glossary

        - **Cargo manifest**: A list that names each cargo container.
        - **Cargo container**: A steel box that holds goods.
        #- ship.py
        cargo_‸manifest = []
    """)
    buffer = read_buffer(str(written.file))
    workspace = indexed(written.root)

    def see_also():
        return analyse(workspace.snapshot, buffer, 0, written.column).concepts[0].see_also

    assert see_also() == ()
    workspace_graph(workspace)
    assert see_also() == ("Cargo container",)


def test_two_books_have_shares_conductance_and_bridges(project, indexed):
    root = project("""
        #- hosts/text.md
        The virus infects hosts. The sample size limits the survey.
        #- polls/text.md
        The sample size determines the standard error.
    """).root
    sides = [Side(indexed(root / folder), "workspace") for folder in ("hosts", "polls")]
    comparison = compare_books(*sides)
    assert [(share.nodes, share.share) for share in comparison.shares] == [(4, 0.6667), (2, 0.3333)]
    assert [bridge.concepts[1].label for bridge in comparison.bridges] == ["sample size"]
    assert comparison.cuts[-1].conductance == (0.2, 0.3333)
    assert comparison.cuts[0].edges > comparison.cuts[-1].edges == 1


def test_the_command_writes_turtle(project, tmp_path):
    arguments = ["--workspace", str(project(EPIDEMIC).root), "-o", str(tmp_path / "graph.ttl")]
    assert CliRunner().invoke(cognate, ["graph", *arguments]).exit_code == 0
    assert "relation:damages" in (tmp_path / "graph.ttl").read_text("utf-8")


def test_a_missing_extra_is_its_own_error(project, indexed, monkeypatch):
    monkeypatch.setitem(sys.modules, "umap", None)
    with pytest.raises(GraphExtraMissingError, match=r"umap.*\[graph\]"):
        workspace_graph(indexed(project(EPIDEMIC).root))


def test_building_a_graph_leaves_the_heavy_libraries_to_the_workers(project):
    script = """if True:
        import sys
        from cognate.analysis.graph import workspace_graph
        from cognate.pages.page import to_html
        from cognate.workspace.batch import index_names
        from cognate.workspace.workspace import Workspace
        with Workspace(sys.argv[1:]) as workspace:
            index_names(workspace)
            to_html(workspace_graph(workspace))
        print(sorted({"spacy", "umap", "sklearn", "scipy", "onnxruntime"} & set(sys.modules)))
    """
    command = [sys.executable, "-c", script, str(project(EPIDEMIC).root)]
    assert subprocess.check_output(command, text=True).strip() == "[]"


@pytest.mark.parametrize(
    "use",
    ["binary_sea‸rch([])", "#- app.py\nfrom search import binary_search\nbinary_sea‸rch([])"],
)
def test_the_focused_name_opens_its_definition(project, indexed, use):
    written = project(f"#- search.py\n\ndef binary_search(items): ...\n{use}")
    buffer = read_buffer(str(written.file))
    network = graph_around(indexed(written.root), buffer, written.line, written.column)
    (place,) = (node.location for node in network.nodes if node.id == network.focus)
    assert (place.path, place.line) == (str(written.root / "search.py"), 1)
