"""The server object: the state that handlers share."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from cognate import __version__
from cognate.analysis.health import count_index
from cognate.lsp.client import Client
from cognate.lsp.documents import Documents
from cognate.lsp.positions import edited, encoding_of, path_of
from cognate.lsp.reporting import Reporter
from cognate.store import hidden
from cognate.workspace.live import LiveWorkspace
from cognate.workspace.snapshot import Snapshot
from cognate.workspace.workspace import Workspace

_HIDDEN_PATIENCE_SECONDS = 0.5

_log = logging.getLogger(__name__)


class _Protocol(LanguageServerProtocol):
    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls leaves a request that it cannot read without a reply."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise

    @lsp_method(types.NOTEBOOK_DOCUMENT_DID_CHANGE)
    def lsp_notebook_document__did_change(
        self, params: types.DidChangeNotebookDocumentParams
    ) -> Iterator[object]:
        """Cells change by ranges even under full sync, where pygls takes each for a whole text."""
        cells = params.change.cells or types.NotebookDocumentCellChanges()
        texts = {c.uri: c.text for c in (cells.structure and cells.structure.did_open) or ()}
        for content in cells.text_content or ():
            uri = content.document.uri
            text = texts[uri] if uri in texts else self.workspace.get_text_document(uri).source
            for change in content.changes:
                text = edited(text, change, encoding_of(self.workspace))
            texts[uri] = text
            content.changes = [types.TextDocumentContentChangeWholeDocument(text)]
        yield from super().lsp_notebook_document__did_change(params)

    def handle_message(self, message: Any) -> None:
        """pygls keeps a future for every notification that it has ever handled."""
        super().handle_message(message)
        for finished in [key for key, job in self._request_futures.items() if job.done()]:
            del self._request_futures[finished]


class CognateServer(LanguageServer):
    """`initialize` sets the attributes."""

    client: Client
    reporter: Reporter
    documents: Documents
    live: LiveWorkspace

    def __init__(self) -> None:
        every_notebook = types.NotebookDocumentFilterWithNotebook(notebook="*")
        super().__init__(
            "cognate",
            __version__,
            protocol_cls=_Protocol,
            # Incremental sync counts a form feed or U+2028 as the end of a line.
            text_document_sync_kind=types.TextDocumentSyncKind.Full,
            notebook_document_sync=types.NotebookDocumentSyncOptions([every_notebook]),
        )
        self.personal_settings: object = None
        self.snapshot_watchers: list[Callable[[], None]] = []
        self._hidden_stamp = hidden.stamp()

    @property
    def snapshot(self) -> Snapshot:
        return self.live.workspace.snapshot

    def open_workspace(self) -> None:
        """Start afresh on the editor's folders, without yet indexing them."""
        self.close_workspace()
        uris = [folder.uri for folder in self.workspace.folders.values()]
        if not uris and not hasattr(self, "live") and self.workspace.root_uri:
            uris = [self.workspace.root_uri]
        workspace = Workspace(
            filter(None, map(path_of, uris)),
            self.reporter,
            self.personal_settings,
            trusted=self.client.trusted,
        )
        self.live = LiveWorkspace(workspace, lambda: self.documents.sources(workspace.sources))
        self.documents.update_all(self.live)

    def close_workspace(self) -> None:
        if hasattr(self, "live"):
            self.live.close()

    async def notice_hidden(self) -> None:
        """Take in what was hidden or restored in another window."""
        if (stamp := hidden.stamp()) != self._hidden_stamp:
            self._hidden_stamp = stamp
            self.live.configure(self.personal_settings)
            applied = asyncio.create_task(asyncio.to_thread(self.live.wait_until_read))
            await asyncio.wait([applied], timeout=_HIDDEN_PATIENCE_SECONDS)

    def announce_snapshot(self) -> None:
        for watcher in self.snapshot_watchers:
            watcher()
        if self.client.refreshes_lenses:
            self.workspace_code_lens_refresh(None)
        if self.client.is_vscode:
            environment = self.live.enrichment.dependencies.environment
            status = {
                "state": self.live.state,
                "indexed": count_index(self.snapshot).sentence,
                "python": environment.description if environment else "",
            }
            self.protocol.notify("cognate/status", status)

    def report_server_error(self, error: Exception, source: type[Exception]) -> None:
        """To the log: a pop-up for each would punish the user for our fault."""
        _log.error("%s: %s", source.__name__, error)
