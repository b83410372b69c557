"""`cognate doctor`."""

import sys

import click

from cognate.analysis.health import check_installation, check_workspace
from cognate.cli.output import json_option, print_json, say
from cognate.cli.session import with_workspace
from cognate.workspace.batch import index_completely
from cognate.workspace.workspace import Workspace


@click.command(epilog="Example: cognate doctor --python .venv/bin/python")
@json_option
@with_workspace
def doctor(workspace: Workspace, as_json: bool) -> None:
    """Check the installation and the workspace. The exit status is 1 if anything is amiss."""
    findings = check_installation()
    if not any(finding.is_fault for finding in findings):
        findings += check_workspace(workspace, index_completely(workspace))
    for finding in findings:
        if as_json:
            print_json(finding)
        else:
            mark = ("✗ ", "red") if finding.is_fault else ("✓ ", "green")
            say(mark, (f"{finding.topic}: ", "bold"), finding.detail)
    sys.exit(any(finding.is_fault for finding in findings))
