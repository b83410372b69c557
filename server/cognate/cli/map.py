"""`cognate map`."""

from pathlib import Path

import click

from cognate.analysis.map import class_map
from cognate.cli.output import output_option, progress, say
from cognate.cli.session import with_workspace
from cognate.pages.exports import writer_for
from cognate.workspace.batch import index_completely
from cognate.workspace.workspace import Workspace


@click.command("map", epilog="Example: cognate map --workspace ~/code/project --output map.html")
@output_option("class-map.html", "GraphML (.graphml) or JSON (.json)")
@with_workspace
def map_classes(workspace: Workspace, output: Path) -> None:
    """Draw the workspace's classes in communities of related ones."""
    write = writer_for(output)
    index_completely(workspace)
    with progress("Relating classes") as report:
        network = class_map(workspace.snapshot, progress=report)
    write(network)
    say(f"Wrote {output}: {len(network.nodes):,} classes and {len(network.edges):,} pairs.")
