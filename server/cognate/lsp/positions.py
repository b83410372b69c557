"""Every conversion between the protocol's URIs and positions and Cognate's paths and columns."""

import re
from functools import lru_cache
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import Workspace

from cognate.text.location import Location
from cognate.workspace.discovery import canonical

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
"""The protocol ends a line at nothing else, unlike `str.splitlines`."""


@lru_cache(maxsize=1024)
def path_of(uri: str) -> str | None:
    """The file behind a URI; None for `untitled:`, `git:` and the like."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return canonical(path) if path else None


def uri_of(path: str) -> str:
    """A buffer that is no file has its URI for a path."""
    return Path(path).as_uri() if Path(path).is_absolute() else path


def to_column(line: str, character: int, encoding: str) -> int:
    """The client's offset in a line, in code points. One past the end stays past the end."""
    if line.isascii():
        return character
    codec, width = _CODECS[encoding]
    data = line.encode(codec, "replace")
    return len(data[: character * width].decode(codec, "ignore")) + (character * width > len(data))


def to_character(line: str, column: int, encoding: str) -> int:
    codec, width = _CODECS[encoding]
    return len(line[:column].encode(codec, "replace")) // width


def line_range(number: int, line: str, start: int, end: int, encoding: str) -> types.Range:
    first, last = (types.Position(number, to_character(line, c, encoding)) for c in (start, end))
    return types.Range(first, last)


def edited(text: str, change: types.TextDocumentContentChangeEvent, encoding: str) -> str:
    """The text after one change. A position past the end of a line or the text means that end."""
    if not isinstance(change, types.TextDocumentContentChangePartial):
        return change.text
    lines = list(_LINE.finditer(text))

    def offset(position: types.Position) -> int:
        if position.line >= len(lines):
            return len(text)
        line = lines[position.line]
        content = line[0].rstrip("\r\n")
        return line.start() + min(to_column(content, position.character, encoding), len(content))

    return text[: offset(change.range.start)] + change.text + text[offset(change.range.end) :]


def encoding_of(editor: Workspace) -> str:
    encoding = editor.position_encoding or "utf-16"
    return str(getattr(encoding, "value", encoding))


def link_target(location: Location) -> str:
    """An address that opens the location when it is clicked; empty if it has none."""
    if location.path:
        return f"{uri_of(location.path)}#L{location.line + 1},{location.column + 1}"
    return location.url if location.url.startswith(("https://", "http://")) else ""
