"""Progress, status and problems, carried from the workspace's threads to the client."""

import asyncio
import itertools
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from cognate.lsp.client import Client
from cognate.lsp.markup import without_links
from cognate.store.progress import Report
from cognate.workspace.events import Listener

_REPORT_SECONDS = 0.2
_REFRESH_SECONDS = 0.3


class Reporter(Listener):
    def __init__(self, server: LanguageServer, client: Client, changed: Callable[[], None]) -> None:
        """`changed` is called on the event loop, a moment after new snapshots."""
        self.tasks: set[str] = set()
        """Titles of the tasks under way."""
        self._server, self._client, self._changed = server, client, changed
        self._loop = asyncio.get_running_loop()
        self._tokens = itertools.count()
        self._refresh: asyncio.TimerHandle | None = None

    @contextmanager
    def task(self, title: str) -> Iterator[Report]:
        percentages: asyncio.Queue[int | None] = asyncio.Queue()
        reported_at = None

        def report(done: int, total: int) -> None:
            nonlocal reported_at
            if reported_at is None:
                self.spawn(self._show_progress(title, percentages))
            elif time.monotonic() - reported_at < _REPORT_SECONDS:
                return
            else:
                self._loop.call_soon_threadsafe(percentages.put_nowait, 100 * done // max(total, 1))
            reported_at = time.monotonic()

        try:
            yield report
        finally:
            if reported_at is not None:
                self._loop.call_soon_threadsafe(percentages.put_nowait, None)

    def published(self) -> None:
        self._loop.call_soon_threadsafe(self._refresh_soon)

    def problem(self, message: str) -> None:
        params = types.ShowMessageParams(types.MessageType.Warning, without_links(message))
        self._loop.call_soon_threadsafe(self._server.window_show_message, params)

    def spawn(self, coroutine: Coroutine[Any, Any, None]) -> None:
        """Run a coroutine on the event loop, from any thread."""
        asyncio.run_coroutine_threadsafe(coroutine, self._loop)

    async def _show_progress(self, title: str, percentages: asyncio.Queue[int | None]) -> None:
        token, progress = f"cognate-{next(self._tokens)}", self._server.work_done_progress
        self.tasks.add(title)
        is_shown = False
        if self._client.shows_progress:
            with suppress(JsonRpcException):
                await progress.create_async(token)
                progress.begin(token, types.WorkDoneProgressBegin(title=title, percentage=0))
                is_shown = True
        self._refresh_soon()
        while (percentage := await percentages.get()) is not None:
            if is_shown:
                progress.report(token, types.WorkDoneProgressReport(percentage=percentage))
        if is_shown:
            progress.end(token, types.WorkDoneProgressEnd())
            progress.tokens.pop(token, None)
        self.tasks.discard(title)
        self._refresh_soon()

    def _refresh_soon(self) -> None:
        if self._refresh is None:
            self._refresh = self._loop.call_later(_REFRESH_SECONDS, self._refresh_now)

    def _refresh_now(self) -> None:
        self._refresh = None
        self._changed()
