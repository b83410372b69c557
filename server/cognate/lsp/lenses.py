"""Code lenses."""

import asyncio
from collections.abc import Iterator

from lsprotocol import types

from cognate import CognateError
from cognate.analysis.lenses import Lens, lenses
from cognate.lsp.commands.messages import Position, as_command, call
from cognate.lsp.hover_text import concept_title
from cognate.lsp.server import CognateServer

_NAMED_CLASSES = 3


def register(server: CognateServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_LENS)
    async def on_lenses(params: types.CodeLensParams) -> list[types.CodeLens]:
        uri = params.text_document.uri
        await server.notice_hidden()
        if (window := server.documents.window(uri)) is None:
            return []
        try:
            found = await asyncio.to_thread(lenses, server.snapshot, window.buffer)
        except CognateError:
            return []
        shown: list[types.CodeLens] = []
        for lens in found:
            if 0 <= lens.line - window.first_line < window.line_count:
                end = lens.column + len(lens.identifier)
                span = server.documents.range(uri, window, lens.line, lens.column, end)
                shown += (types.CodeLens(span, command) for command in _commands(lens, uri, span))
        return shown


def _commands(lens: Lens, uri: str, span: types.Range) -> Iterator[types.Command]:
    if lens.concept:
        position = Position(span.start.line, span.start.character)
        title = concept_title(lens.concept).replace("$(", "$ (")  # VS Code would draw an icon.
        yield as_command(title, call("concept", uri=uri, position=position, name=lens.concept.name))
    if lens.subject and lens.related:
        labels = ", ".join(other.label for other in lens.related[:_NAMED_CLASSES])
        more = len(lens.related) - _NAMED_CLASSES
        title = f"Related: {labels}{f' +{more}' if more > 0 else ''}"
        yield as_command(title, call("related", query=lens.subject.name))
