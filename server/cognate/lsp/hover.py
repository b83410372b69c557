"""Hovers, and go-to-definition from a class's name in prose."""

import asyncio
from collections.abc import Callable

from lsprotocol import types

from cognate import CognateError
from cognate.analysis.buffer import Buffer
from cognate.analysis.hover import Hover, hover, hover_in_prose
from cognate.lsp.commands.messages import Position
from cognate.lsp.hover_text import render_hover
from cognate.lsp.markup import Markup
from cognate.lsp.server import CognateServer
from cognate.workspace.snapshot import Snapshot

_JEDI_PATIENCE_SECONDS = 3


def register(server: CognateServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def on_hover(params: types.HoverParams) -> types.Hover | None:
        uri, position = params.text_document.uri, params.position
        await server.notice_hidden()
        located = server.documents.locate(uri, position)
        if located and located[0].buffer.needs_slow_parse(server.snapshot.sources, located[1]):
            found = await asyncio.to_thread(hover_at, server, uri, position)
        else:
            found = hover_at(server, uri, position)
        if found and found[0].pending and found[0].is_silent:
            answer = asyncio.wrap_future(found[0].pending)
            answer.add_done_callback(lambda done: done.cancelled() or done.exception())
            await asyncio.wait([answer], timeout=_JEDI_PATIENCE_SECONDS)
            found = hover_at(server, uri, position)
        asyncio.get_running_loop().call_soon(server.live.answered)
        if found is None or found[0].is_silent:
            return None
        cursor = Position(position.line, position.character)
        text = render_hover(found[0], Markup(server.client), uri, cursor)
        kinds = types.MarkupKind
        kind = kinds.Markdown if server.client.reads_markdown else kinds.PlainText
        return types.Hover(types.MarkupContent(kind, text), found[1])

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def on_definition(params: types.DefinitionParams) -> types.Location | None:
        """Only in prose: in code, the language's own server answers."""
        found = hover_at(server, params.text_document.uri, params.position, hover_in_prose)
        subject = found[0].subject if found else None
        if subject is None or not subject.location.path:
            return None
        return server.documents.location(subject.location)


def hover_at(
    server: CognateServer,
    uri: str,
    position: types.Position,
    analyse: Callable[[Snapshot, Buffer, int, int], Hover | None] = hover,
) -> tuple[Hover, types.Range] | None:
    """The analysis at a position, even a silent one, and the range of its word."""
    if (located := server.documents.locate(uri, position)) is None:
        return None
    window, line, column = located
    try:
        found = analyse(server.snapshot, window.buffer, line, column)
    except CognateError:  # The file is past a limit, which indexing reports once.
        return None
    if found is None:
        return None
    return found, server.documents.range(uri, window, line, found.start, found.end)
