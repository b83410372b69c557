"""The books that a project's settings list. None is fetched until the user agrees."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from cognate.lsp.commands.dispatch import converse
from cognate.lsp.commands.messages import Choice, Message, call
from cognate.lsp.server import CognateServer
from cognate.workspace.snapshot import Snapshot

if TYPE_CHECKING:
    from cognate.books.sources import Wanted


def register(server: CognateServer) -> None:
    offered: set[str] = set()

    def check() -> None:
        listed = set(server.snapshot.settings.books)
        if server.client.trusted and not listed <= offered:
            offered.update(listed)
            server.reporter.spawn(_offer(server))

    server.snapshot_watchers.append(check)


def missing_books(snapshot: Snapshot) -> "Wanted":
    """Those that are neither added nor declined."""
    from cognate.books.sources import Wanted, wanted_books

    settings = snapshot.settings
    wanted = wanted_books(
        settings.books, Path(snapshot.roots[0]) if snapshot.roots else Path.home()
    )
    missing = (source for source in wanted.missing if declined_entry(source) not in settings.hidden)
    return Wanted(tuple(missing), wanted.problems)


def declined_entry(source: str) -> str:
    from cognate.books.sources import without_password

    return f"a project's book -> {without_password(source)}"


async def _offer(server: CognateServer) -> None:
    from cognate.books.sources import without_password

    wanted = await asyncio.to_thread(missing_books, server.snapshot)
    server.live.workspace.tell(wanted.problems)
    if wanted.missing:
        names, shown = ", ".join(map(without_password, wanted.missing)), "\n".join(wanted.missing)
        choices = [
            Choice("Add", call("addProjectBooks", query=shown)),
            Choice("Never", call("declineProjectBooks", query=shown)),
        ]
        question = f"This project lists books for Cognate to fetch and read: {names}."
        await converse(server, Message(question, choices))
