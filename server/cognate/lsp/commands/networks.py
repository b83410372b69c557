"""The class map, the knowledge graph and similar files."""

from functools import partial
from pathlib import Path

from cognate import CognateError
from cognate.analysis.buffer import read_buffer
from cognate.analysis.graph import graph_around, workspace_graph
from cognate.analysis.map import class_map
from cognate.analysis.similar import SimilarFile, SimilarFiles
from cognate.lsp.commands.messages import Choice, Choices, Message, View, call
from cognate.lsp.commands.request import Request
from cognate.lsp.positions import path_of
from cognate.pages.page import to_html
from cognate.text.location import Location

_SIMILAR_FILES = 8
_TOPICS = 2
"""Of each kind, so that a row has room for the differences."""


def show_class_map(request: Request) -> View | Message:
    hover = request.hover()
    focus = hover.subject.name if hover and hover.subject else ""
    try:
        network = class_map(request.snapshot, focus, partial(request.progress, "Relating classes"))
    except CognateError as nothing_to_map:
        return Message(str(nothing_to_map))
    return View(network.title, to_html(network))


def show_knowledge_graph(request: Request) -> View:
    """Around the cursor in code, and of the whole workspace elsewhere."""
    workspace, cursor = request.workspace, request.cursor()
    if cursor and cursor[0].buffer.language:
        window, line, column = cursor
        network = graph_around(workspace, window.buffer, line, column, request.progress)
    else:
        network = workspace_graph(workspace, request.progress)
    return View(network.title, to_html(network))


def find_similar_files(request: Request) -> Choices | Message:
    uri = request.argument.uri
    window, path = request.server.documents.window(uri), path_of(uri)
    if window and window.buffer.languages:
        buffer = window.buffer
    elif path:
        buffer = read_buffer(path)
    else:
        raise CognateError("Open a source file or a notebook first.")
    name = Path(buffer.path).name
    try:
        found = SimilarFiles(request.workspace, request.progress).like(buffer, _SIMILAR_FILES)
    except CognateError as error:
        raise CognateError(f"Cannot compare {name}: {error}") from error
    if not found:
        return Message(f"No file in the workspace is like {name}.")
    choices = [
        Choice(
            Path(other.path).name,
            call("open", location=Location(other.path)),
            request.short_path(other.path).rpartition("/")[0],
            _contrast(other),
        )
        for other in found
    ]
    return Choices(f"Similar to {name}", choices)


def _contrast(other: SimilarFile) -> str:
    lists = {"shares": other.shared, "adds": other.only_there, "lacks": other.only_here}
    return " · ".join(
        f"{verb} {', '.join(topics[:_TOPICS])}" for verb, topics in lists.items() if topics
    )
