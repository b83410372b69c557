"""What a command has to work with. Commands run off the event loop."""

import threading
import time
from functools import cached_property
from pathlib import Path

from lsprotocol import types
from msgspec.structs import replace

from cognate.analysis.hover import Hover
from cognate.lsp.commands.messages import Argument
from cognate.lsp.documents import Window
from cognate.lsp.hover import hover_at
from cognate.lsp.markup import Markup
from cognate.lsp.server import CognateServer
from cognate.store.progress import Progress
from cognate.text.location import Location
from cognate.workspace.snapshot import Snapshot
from cognate.workspace.workspace import Workspace

_DEEPEST = 4


class CancelledError(Exception):
    pass


class Request:
    def __init__(
        self,
        server: CognateServer,
        argument: Argument,
        report: Progress,
        cancelled: threading.Event,
    ) -> None:
        self.server, self.argument = server, argument
        self._report, self._cancelled = report, cancelled
        self.markup = Markup(replace(server.client, reads_markdown=True))

    @cached_property
    def workspace(self) -> Workspace:
        """Waits until the workspace's own code and documents have been read."""
        while self.server.live.state == "indexing":
            self.progress("Waiting for the index", 0, 0)
            time.sleep(0.1)
        self.server.live.notice_books()
        self.server.live.wait_until_read()
        return self.server.live.workspace

    @cached_property
    def snapshot(self) -> Snapshot:
        return self.workspace.snapshot

    def progress(self, stage: str, done: int, total: int) -> None:
        self.stop_if_cancelled()
        self._report(stage, done, total)

    def stop_if_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise CancelledError

    def cursor(self) -> tuple[Window, int, int] | None:
        position = self._position
        return self.server.documents.locate(self.argument.uri, position) if position else None

    def hover(self) -> Hover | None:
        position = self._position
        found = self.snapshot and position and hover_at(self.server, self.argument.uri, position)
        return found[0] if found else None

    def place(self, location: Location) -> str:
        """A location for people, relative to the workspace."""
        if not location.path:
            return location.url
        step = {".ipynb": ", cell ", ".pdf": ", page "}.get(Path(location.path).suffix.lower(), ":")
        return f"{self.short_path(location.path)}{step}{location.line + 1}"

    def short_path(self, path: str) -> str:
        """Only the end of a deep path, so that it fits a line of half a window."""
        parts = self.relative(path).split("/")
        return "/".join(parts if len(parts) <= _DEEPEST else ["…", *parts[1 - _DEEPEST :]])

    def relative(self, path: str) -> str:
        """Outside the workspace, the file's name."""
        root = next(filter(Path(path).is_relative_to, self.snapshot.roots), Path(path).parent)
        return Path(path).relative_to(root).as_posix()

    @property
    def _position(self) -> types.Position | None:
        given = self.argument.position
        return types.Position(given.line, given.character) if given else None
