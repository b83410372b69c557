"""`cognate graph`."""

from pathlib import Path

import click

from cognate.analysis.graph import book_graph, workspace_graph
from cognate.cli.output import output_option, say, stages
from cognate.cli.session import with_workspace
from cognate.pages.exports import FORMATS, to_turtle, writer_for
from cognate.workspace.batch import index_names
from cognate.workspace.graphs import require_graph_extra
from cognate.workspace.workspace import Workspace


@click.command(
    epilog="""\b
Examples:
  cognate graph --output graph.html
  cognate graph --book epirecipes --output epirecipes.ttl
"""
)
@output_option("knowledge-graph.html", "Turtle (.ttl), GraphML (.graphml) or JSON (.json)")
@click.option("--book", help='Draw one book alone: an added one, "handbook" or "workspace".')
@click.option("--spacy-pipeline", metavar="NAME", help="An installed spaCy pipeline to parse with.")
@with_workspace
def graph(workspace: Workspace, output: Path, book: str | None, spacy_pipeline: str | None) -> None:
    """Draw the concepts of your documents and books, and the code that stands for them."""
    write = writer_for(output, {**FORMATS, ".ttl": to_turtle})
    require_graph_extra()
    options = workspace.personal_settings if isinstance(workspace.personal_settings, dict) else {}
    workspace.configure(options | {"spacyPipeline": spacy_pipeline})
    index_names(workspace)
    with stages() as report:
        network = (
            book_graph(workspace, book, report) if book else workspace_graph(workspace, report)
        )
    write(network)
    say(f"Wrote {output}: {len(network.nodes):,} nodes and {len(network.edges):,} edges.")
