"""Start, settings, and changes to documents, files and folders."""

import asyncio
import contextlib
import re

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from cognate.lsp.client import describe_client
from cognate.lsp.documents import Documents
from cognate.lsp.positions import path_of
from cognate.lsp.reporting import Reporter
from cognate.lsp.server import CognateServer

_SETTINGS_PATIENCE_SECONDS = 2
_NEVER_INDEXED = re.compile(r"/(?:\.git|node_modules|__pycache__|\.\w+_cache)/")


def register(server: CognateServer) -> None:
    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        server.client = describe_client(params)
        server.reporter = Reporter(server, server.client, server.announce_snapshot)
        server.documents = Documents(server.workspace)
        server.open_workspace()

    @server.feature(types.INITIALIZED)
    async def initialized(_params: types.InitializedParams) -> None:
        await _fetch_settings(server)
        server.live.start()
        _register_interests(server)

    @server.feature(types.SHUTDOWN)
    def shutdown(_params: None) -> None:
        server.close_workspace()

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    async def configured(params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict) and "cognate" in params.settings:
            server.personal_settings = params.settings["cognate"]
        await _fetch_settings(server)

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def folders_changed(_params: types.DidChangeWorkspaceFoldersParams) -> None:
        server.open_workspace()
        server.live.start()

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def files_changed(params: types.DidChangeWatchedFilesParams) -> None:
        uris = (change.uri for change in params.changes if not _NEVER_INDEXED.search(change.uri))
        if paths := list(filter(None, map(path_of, uris))):
            server.live.changed(paths)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        server.documents.update(params.text_document.uri, server.live)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def edited(params: types.DidChangeTextDocumentParams) -> None:
        server.documents.update(params.text_document.uri, server.live)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        server.live.changed(filter(None, [path_of(params.text_document.uri)]))

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        server.documents.close(params.text_document.uri, server.live)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_OPEN)
    def notebook_opened(params: types.DidOpenNotebookDocumentParams) -> None:
        server.documents.update_notebook(params.notebook_document.uri, server.live)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_CHANGE)
    def notebook_edited(params: types.DidChangeNotebookDocumentParams) -> None:
        server.documents.update_notebook(params.notebook_document.uri, server.live)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_CLOSE)
    def notebook_closed(params: types.DidCloseNotebookDocumentParams) -> None:
        server.documents.close(params.notebook_document.uri, server.live)


async def _fetch_settings(server: CognateServer) -> None:
    if server.client.has_configuration:
        question = types.ConfigurationParams([types.ConfigurationItem(section="cognate")])
        with contextlib.suppress(JsonRpcException, TimeoutError, ValueError):
            answer = server.workspace_configuration_async(question)
            (server.personal_settings,) = await asyncio.wait_for(answer, _SETTINGS_PATIENCE_SECONDS)
    server.live.configure(server.personal_settings)


def _register_interests(server: CognateServer) -> None:
    wanted: dict[str, object] = {}
    if server.client.watches_files:
        # Everything, since a deleted folder is reported by its own name alone.
        wanted[types.WORKSPACE_DID_CHANGE_WATCHED_FILES] = {"watchers": [{"globPattern": "**/*"}]}
    if server.client.registers_configuration:
        wanted[types.WORKSPACE_DID_CHANGE_CONFIGURATION] = {}
    if registrations := [types.Registration(m, m, options) for m, options in wanted.items()]:
        server.client_register_capability(types.RegistrationParams(registrations))
