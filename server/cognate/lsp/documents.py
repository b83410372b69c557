"""The editor's open documents as buffers, kept in step with the live workspace."""

import contextlib
from typing import NamedTuple
from urllib.parse import unquote

from lsprotocol import types
from pygls.workspace import Workspace as EditorWorkspace

from cognate import CognateError
from cognate.analysis.buffer import Buffer, read_buffer
from cognate.books.kinds import format_of
from cognate.languages.embedded import join_cells, language_named
from cognate.languages.registry import language_of
from cognate.languages.source import Source
from cognate.lsp.positions import encoding_of, line_range, path_of, to_column, uri_of
from cognate.store.decoding import normalise
from cognate.text.location import Location
from cognate.workspace.live import LiveWorkspace
from cognate.workspace.sources import Sources


class Window(NamedTuple):
    """A document's lines within a buffer: a notebook's code cells share one."""

    buffer: Buffer
    first_line: int
    line_count: int


class Documents:
    def __init__(self, editor: EditorWorkspace) -> None:
        self._editor = editor
        self._windows: dict[str, Window] = {}
        self._cells: dict[str, list[str]] = {}
        self._marked: set[str] = set()
        """Documents whose text starts with a byte-order mark, which the client counts."""

    def window(self, uri: str) -> Window | None:
        return self._windows.get(unquote(uri))

    def locate(self, uri: str, position: types.Position) -> tuple[Window, int, int] | None:
        """A position as its window, and the line and column in the window's buffer."""
        window = self.window(uri)
        if window is None or position.line >= window.line_count:
            return None
        line, mark = window.first_line + position.line, self._mark(uri, position.line)
        text = mark + window.buffer.lines[line]
        return window, line, to_column(text, position.character, self._encoding) - len(mark)

    def range(self, uri: str, window: Window, line: int, start: int, end: int) -> types.Range:
        """The client's range for columns of a line of the window's buffer."""
        number = line - window.first_line
        mark = self._mark(uri, number)
        text = mark + window.buffer.lines[line]
        return line_range(number, text, start + len(mark), end + len(mark), self._encoding)

    def location(self, location: Location) -> types.Location:
        """A place in a file, open or not. In a notebook or a PDF it is the start."""
        uri, line, text = uri_of(location.path), 0, ""
        if format_of(location.path) not in ("notebook", "pdf"):
            line, window = location.line, self.window(uri)
            with contextlib.suppress(CognateError, IndexError):
                text = (window.buffer if window else read_buffer(location.path)).lines[line]
        column = location.column
        return types.Location(uri, line_range(line, text, column, column, self._encoding))

    def sources(self, sources: Sources) -> list[Source]:
        """The code of every open document. Any thread may call this."""
        found = []
        for buffer in dict.fromkeys(window.buffer for window in list(self._windows.values())):
            with contextlib.suppress(CognateError):
                found += buffer.sources(sources)
        return found

    def update(self, uri: str, live: LiveWorkspace) -> None:
        document = self._editor.get_text_document(uri)
        text, path = normalise(document.source), path_of(uri)
        (self._marked.add if document.source[:1] == "\ufeff" else self._marked.discard)(
            unquote(uri)
        )
        language = language_named(document.language_id or "") or language_of(path or uri)
        if language or document.language_id == "markdown" or format_of(uri) == "markdown":
            self._show(
                uri, Window(Buffer(path or uri, text, language), 0, text.count("\n") + 1), live
            )
        if path and format_of(path) not in ("notebook", "pdf"):
            live.edited(path, text)

    def close(self, uri: str, live: LiveWorkspace) -> None:
        for key in (unquote(uri), *self._cells.pop(unquote(uri), ())):
            self._windows.pop(key, None)
            self._marked.discard(key)
        if path := path_of(uri):
            live.closed(path)

    def update_notebook(self, uri: str, live: LiveWorkspace) -> None:
        notebook = self._editor.get_notebook_document(notebook_uri=uri)
        for key in self._cells.pop(unquote(uri), ()):
            self._windows.pop(key, None)
        known, path = self._editor.text_documents, path_of(uri) or uri
        code, numbers, prose, language = {}, [], [], None
        for number, cell in enumerate(notebook.cells if notebook else ()):
            if (document := known.get(unquote(cell.document))) is None:
                continue
            text, own = normalise(document.source), language_named(document.language_id or "")
            if cell.kind == types.NotebookCellKind.Markup:
                prose.append((number, text))
                self._show(
                    cell.document, Window(Buffer(path, text, None), 0, text.count("\n") + 1), live
                )
            elif own and (language := language or own) is own:
                code[cell.document] = text
                numbers.append(number)
            self._cells.setdefault(unquote(uri), []).append(unquote(cell.document))
        joined, starts = join_cells(code.values())
        buffer = Buffer(path, joined, language, list(zip(starts, numbers, strict=True)))
        for (cell_uri, text), start in zip(code.items(), starts, strict=True):
            self._show(cell_uri, Window(buffer, start, text.count("\n") + 1), live)
        live.notebook_edited(path, prose)

    def update_all(self, live: LiveWorkspace) -> None:
        for notebook in self._editor.notebook_documents.values():
            self.update_notebook(notebook.uri, live)
        cells = {cell for listed in self._cells.values() for cell in listed}
        for key, document in self._editor.text_documents.items():
            if key not in cells:
                self.update(document.uri, live)

    def _show(self, uri: str, window: Window, live: LiveWorkspace) -> None:
        self._windows[unquote(uri)] = window
        for language in window.buffer.languages:
            live.serve_language(language.name)

    def _mark(self, uri: str, line: int) -> str:
        return "\ufeff" if line == 0 and unquote(uri) in self._marked else ""

    @property
    def _encoding(self) -> str:
        return encoding_of(self._editor)
