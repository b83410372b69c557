"""Replies through standard LSP, for every editor but our own extension."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lsprotocol import types
from msgspec.structs import replace
from pygls.exceptions import JsonRpcException

from cognate.lsp.commands.messages import (
    Call,
    Choice,
    Choices,
    Failure,
    Jump,
    Message,
    Page,
    Reply,
    View,
)
from cognate.lsp.markup import Markup, without_links
from cognate.lsp.server import CognateServer
from cognate.store.cache import cache_folder
from cognate.text.location import Location

_PAGES_KEPT = 30


async def present(server: CognateServer, reply: Reply) -> Call | None:
    """Returns what the user chose to do next."""
    match reply:
        case Choices(title, choices) if choices and server.client.offers_choices:
            return await _ask(server, title, choices)
        case Choices(title, choices) if choices:
            return await present(server, Page(title, _listing(server, title, choices)))
        case Choices(title, hint=hint):
            _tell(server, f"{title}: {hint}")
        case Message(text, choices) if choices and server.client.offers_choices:
            return await _ask(server, text, choices)
        case Message(text):
            _tell(server, text)
        case Failure(text):
            _tell(server, text, types.MessageType.Error)
        case Page(title, text) | View(title, text):
            try:
                path = _save(title, ".md" if isinstance(reply, Page) else ".html", text)
            except OSError as error:
                return await present(server, Failure(f"Cannot write the page: {error}"))
            await _show(server, Location(str(path)), external=isinstance(reply, View))
        case Jump(location):
            is_text = location.path and not location.path.lower().endswith(".pdf")
            await _show(server, location, external=not is_text)
    return None


def _tell(
    server: CognateServer, text: str, kind: types.MessageType = types.MessageType.Info
) -> None:
    server.window_show_message(types.ShowMessageParams(kind, without_links(text)))


async def _ask(server: CognateServer, question: str, choices: Sequence[Choice]) -> Call | None:
    calls = {" · ".join(filter(None, (c.label, c.description, c.detail))): c.call for c in choices}
    actions = [types.MessageActionItem(title) for title in calls]
    params = types.ShowMessageRequestParams(
        types.MessageType.Info, without_links(question), actions
    )
    with suppress(JsonRpcException):
        if picked := await server.window_show_message_request_async(params):
            return calls.get(picked.title)
    return None


def _listing(server: CognateServer, title: str, choices: Sequence[Choice]) -> str:
    markup = Markup(replace(server.client, reads_markdown=True))
    rows = (
        [
            markup.place(c.label, c.call.argument.location),
            *map(markup.text, (c.description, c.detail)),
        ]
        for c in choices
    )
    return markup.page(title, ["\n".join(f"- {' · '.join(filter(None, row))}" for row in rows)])


async def _show(server: CognateServer, location: Location, *, external: bool) -> None:
    target = server.documents.location(location) if location.path else None
    uri = target.uri if target else location.url
    selection = target.range if target and not external else None
    params = types.ShowDocumentParams(uri, external=external, take_focus=True, selection=selection)
    if server.client.shows_documents:
        with suppress(JsonRpcException):
            if (await server.window_show_document_async(params)).success:
                return
    _tell(server, f"See {location.path or location.url}")


def _save(title: str, suffix: str, text: str) -> Path:
    folder = cache_folder() / "pages"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for old in sorted(folder.iterdir(), key=lambda path: -path.stat().st_mtime)[_PAGES_KEPT:]:
        old.unlink(missing_ok=True)
    words = "-".join(re.findall(r"\w+", title.lower()))[:50]
    path = folder / f"cognate-{words}{suffix}"
    path.write_text(text, encoding="utf-8")
    return path
