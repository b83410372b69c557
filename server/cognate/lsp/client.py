"""What the client said that it can do."""

from lsprotocol import types
from msgspec import Struct


class Client(Struct, frozen=True):
    is_vscode: bool = False
    """Our own extension, which runs command links and draws pages."""
    trusted: bool = False
    reads_markdown: bool = False
    shows_progress: bool = False
    has_configuration: bool = False
    registers_configuration: bool = False
    watches_files: bool = False
    refreshes_lenses: bool = False
    shows_documents: bool = False
    offers_choices: bool = False


def describe_client(params: types.InitializeParams) -> Client:
    def capability(path: str) -> object:
        found: object = params.capabilities
        for name in path.split("."):
            found = getattr(found, name, None)
        return found

    options = params.initialization_options
    options = options if isinstance(options, dict) else {}
    name = params.client_info.name if params.client_info else ""
    formats = capability("text_document.hover.content_format")
    return Client(
        is_vscode=options.get("client") == "vscode",
        # Other editors have no notion of trust, and their settings are the user's own.
        trusted=options.get("trusted", True) is True,
        reads_markdown=isinstance(formats, list | tuple) and types.MarkupKind.Markdown in formats,
        shows_progress=bool(capability("window.work_done_progress")),
        has_configuration=bool(capability("workspace.configuration")),
        registers_configuration=bool(
            capability("workspace.did_change_configuration.dynamic_registration")
        ),
        watches_files=bool(capability("workspace.did_change_watched_files.dynamic_registration")),
        refreshes_lenses=bool(capability("workspace.code_lens.refresh_support")),
        # Helix does so without saying it.
        shows_documents=bool(capability("window.show_document.support")) or name == "helix",
        offers_choices=capability("window.show_message") is not None,
    )
