"""`cognate index`."""

import click

from cognate.analysis.health import count_index
from cognate.cli.output import json_option, print_json, say
from cognate.cli.session import with_workspace
from cognate.workspace.batch import index_completely
from cognate.workspace.workspace import Workspace


@click.command(epilog="Example: cognate index --workspace ~/code/project")
@json_option
@with_workspace
def index(workspace: Workspace, as_json: bool) -> None:
    """Index the workspace now, so that an editor starts from the cache."""
    index_completely(workspace)
    counts = count_index(workspace.snapshot)
    if as_json:
        print_json(counts)
    else:
        say(f"{counts.sentence}.")
