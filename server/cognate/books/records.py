"""What a book is once it has been read, whatever its format."""

from enum import StrEnum
from fnmatch import fnmatch
from pathlib import PurePath

from msgspec import Struct


class Block(StrEnum):
    PARAGRAPH = "paragraph"
    ITEM = "item"
    """A list item, or a definition list's term and definition joined by ": "."""
    ROW = "row"
    """A table row, its cells joined by " | "."""
    HEADER = "header"
    """A table's header row, likewise."""
    MATH = "math"
    CODE = "code"


class Origin(StrEnum):
    WORKSPACE = "workspace"
    ADDED = "added"
    HANDBOOK = "handbook"


class Passage(Struct, frozen=True, array_like=True):
    text: str
    """Plain text on one line, with mathematics as `$LaTeX$` and code spans in backticks.

    A MATH block is bare LaTeX, and a CODE block keeps its lines.
    """
    block: Block
    headings: tuple[str, ...]
    """The headings above it, outermost first."""
    line: int
    """Where it starts, from 0: the line, or the page of a PDF, or the cell of a notebook."""


class Term(Struct, frozen=True, array_like=True):
    """A concept that a document defines."""

    name: str
    definition: str
    passage: int
    """Index among the document's passages."""
    aliases: tuple[str, ...] = ()
    cues: tuple[str, ...] = ()
    see_also: tuple[str, ...] = ()
    read_more: tuple[str, str] | None = None
    """Title and URL of a textbook's section."""
    declared: bool = True
    """A glossary states it; false when it was inferred from running prose."""
    paths: tuple[str, ...] = ()
    """Globs of the files or folders to which it is confined; empty for no limit."""


class Symbol(Struct, frozen=True, array_like=True):
    """What a document says that a letter or short name means."""

    spelling: str
    """The one spelling that `β`, `beta` and `\\beta` share."""
    name: str
    sentence: str
    passage: int
    score: float


class Document(Struct, frozen=True, array_like=True):
    path: str
    """Absolute."""
    title: str
    passages: tuple[Passage, ...]
    terms: tuple[Term, ...]
    symbols: tuple[Symbol, ...]
    scope: tuple[str, ...] = ()
    """Absolute folders to which its terms are confined; empty for no limit."""

    def offers(self, term: Term, file: str) -> bool:
        """Whether one of its terms holds in the file with this absolute path."""
        if not self.scope:
            return True
        path = PurePath(file)
        inside = (path.relative_to(f).as_posix() for f in self.scope if path.is_relative_to(f))
        return any(
            not term.paths or any(fnmatch(f"/{name}/", f"*/{glob}/*") for glob in term.paths)
            for name in inside
        )


class Book(Struct, frozen=True):
    title: str
    origin: Origin
    documents: tuple[Document, ...]
    licence: str = ""
    url: str = ""
