"""Code actions: what a hover's links do, for editors whose hovers cannot run commands."""

from collections.abc import Iterator

from lsprotocol import types

from cognate.analysis.hover import Hover
from cognate.lsp.commands.messages import Call, Position, as_command, call
from cognate.lsp.hover import hover_at
from cognate.lsp.server import CognateServer


def register(server: CognateServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION)
    def on_actions(params: types.CodeActionParams) -> list[types.Command]:
        uri, start = params.text_document.uri, params.range.start
        found = None if params.context.only else hover_at(server, uri, start)
        if found is None or found[0].is_silent:
            return []
        actions = _actions(found[0], uri, Position(start.line, start.character))
        return [as_command(f"Cognate: {title}", action) for title, action in actions]


def _actions(hover: Hover, uri: str, position: Position) -> Iterator[tuple[str, Call]]:
    here = {"uri": uri, "position": position}
    if (subject := hover.subject) and hover.related:
        yield f"find coordinate classes of {subject.label}", call("related", query=subject.name)
        yield f"compare {subject.label} with…", call("compare", first=subject.name)
    for concept in hover.concepts:
        yield f"read about {concept.name}", call("concept", name=concept.name, **here)
    yield "not this…", call("hide", **here)
