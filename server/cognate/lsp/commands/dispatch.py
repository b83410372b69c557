"""Commands arrive as `cognate/run` from our extension, which draws the reply itself, and as
`workspace/executeCommand` from other editors."""

import asyncio
import logging
import pkgutil
import threading
from collections.abc import Callable

import msgspec

from cognate import CognateError
from cognate.lsp.commands.messages import PREFIX, Call, Failure, Page, Reply
from cognate.lsp.commands.request import CancelledError, Request
from cognate.lsp.commands.standard import present
from cognate.lsp.server import CognateServer
from cognate.workspace.events import staged

_COMMANDS = {
    "open": "classes:open_location",
    "related": "classes:related",
    "compare": "comparison:show_comparison",
    "concept": "concepts:show_concept",
    "findConcept": "concepts:find_concept",
    "classMap": "networks:show_class_map",
    "knowledgeGraph": "networks:show_knowledge_graph",
    "similarFiles": "networks:find_similar_files",
    "books": "books:manage",
    "book": "books:manage_one",
    "chooseBook": "books:choose",
    "browseForBook": "books:browse",
    "addBook": "books:add",
    "updateBook": "books:update",
    "removeBook": "books:remove",
    "addProjectBooks": "books:add_for_project",
    "declineProjectBooks": "books:decline_for_project",
    "hide": "hiding:hide",
    "hidden": "hiding:list_hidden",
    "restore": "hiding:restore",
    "doctor": "health:show_health",
}
"""By module and function, so that none is imported on the way to the first hover."""

_log = logging.getLogger(__name__)


def register(server: CognateServer) -> None:
    @server.feature("cognate/run")
    async def on_run(params: list[object]) -> object:
        reply = await answer(server, params[0])
        if isinstance(reply, Page):
            from cognate.pages.article import article_html

            reply = Page(reply.title, await asyncio.to_thread(article_html, reply.text))
        return msgspec.to_builtins(reply)

    for name in _COMMANDS:
        server.command(PREFIX + name)(_executor(server, PREFIX + name))


async def answer(server: CognateServer, message: object) -> Reply:
    """The reply to a `Call`, as it came from the client. Cancelling stops its next step."""
    await server.notice_hidden()
    cancelled = threading.Event()
    try:
        return await asyncio.to_thread(_run, server, message, cancelled)
    finally:
        cancelled.set()


async def converse(server: CognateServer, reply: Reply) -> None:
    """Show a reply through standard LSP, then whatever the user's choices lead to."""
    while chosen := await present(server, reply):
        reply = await answer(server, msgspec.to_builtins(chosen))


def _executor(server: CognateServer, command: str) -> Callable[..., None]:
    """It returns at once: the user may take any time over a choice."""

    async def run(argument: object) -> None:
        await converse(server, await answer(server, {"command": command, "argument": argument}))

    def execute(_server: CognateServer, *arguments: object) -> None:
        given = arguments[0] if arguments and arguments[0] else {}
        server.reporter.spawn(run({"query": given} if isinstance(given, str) else given))

    return execute


def _run(server: CognateServer, message: object, cancelled: threading.Event) -> Reply:
    from cognate.workspace.graphs import GraphExtraMissingError

    try:
        call = msgspec.convert(message, Call)
        target = _COMMANDS[call.command.removeprefix(PREFIX)]
    except (msgspec.ValidationError, KeyError) as error:
        return Failure(f"That is not one of Cognate's commands: {error}")
    command: Callable[[Request], Reply] = pkgutil.resolve_name(f"{__package__}.{target}")
    with staged(server.reporter.task) as report:
        try:
            return command(Request(server, call.argument, report, cancelled))
        except CancelledError:
            return Failure("Cancelled.")
        except CognateError as error:
            return Failure(str(error), isinstance(error, GraphExtraMissingError))
        except Exception as error:
            _log.exception("%s failed", call.command)
            return Failure(f"The command failed ({type(error).__name__}). The log has the details.")
