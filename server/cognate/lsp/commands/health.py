"""What `cognate doctor` says, for those whose only `cognate` is the editor's."""

from cognate.analysis.health import check_installation, check_workspace
from cognate.lsp.commands.messages import Page
from cognate.lsp.commands.request import Request

_TITLE = "Cognate's health"


def show_health(request: Request) -> Page:
    """Faults first. It waits for the dependencies, as the commonest question is which are in."""
    workspace, live, markup = request.workspace, request.server.live, request.markup
    live.wait_until_idle()
    findings = [*check_installation(), *check_workspace(workspace, live.enrichment)]
    rows = (
        f"- {'✗' if found.is_fault else '✓'} **{found.topic}:** {markup.text(found.detail)}"
        for found in sorted(findings, key=lambda found: not found.is_fault)
    )
    return Page(_TITLE, markup.page(_TITLE, ["\n".join(rows)]))
