"""A text that questions are asked about: a source file, a Markdown page or a notebook's code."""

import json
import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from cognate import CognateError
from cognate.books.kinds import format_of, size_limit
from cognate.concepts.concept import Concept
from cognate.languages import embedded
from cognate.languages.language import Language
from cognate.languages.limits import SOURCE_BYTES
from cognate.languages.registry import LANGUAGES, language_of
from cognate.languages.source import Source
from cognate.store.decoding import decode
from cognate.text.location import Location
from cognate.workspace.reading import PARSED_AT_ONCE, content
from cognate.workspace.sources import Sources


class Buffer:
    def __init__(
        self, path: str, text: str, language: Language | None, cells: Sequence[tuple[int, int]] = ()
    ) -> None:
        """`text` is normalised. Without a language it is Markdown.

        A notebook gives the first line of each code cell, with the cell's index among all cells.
        """
        self.path, self.text, self.language, self._cells = path, text, language, cells

    def location(self, line: int, column: int) -> Location:
        """In a notebook, a location's line is the cell."""
        if cells := [cell for start, cell in self._cells if start <= line]:
            return Location(self.path, cells[-1])
        return Location(self.path, line, column)

    def placed(self, concept: Concept) -> Concept:
        """A comment knows its line in the joined code, and a notebook's reader needs its cell."""
        place = concept.location
        if self._cells and concept.is_from_code and place.path == self.path:
            return replace(concept, location=self.location(place.line, place.column))
        return concept

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @property
    def languages(self) -> list[Language]:
        if self.language:
            return [self.language]
        return [LANGUAGES[name] for name in sorted(set(self._line_languages) & set(LANGUAGES))]

    def has_position(self, line: int, column: int) -> bool:
        return 0 <= line < len(self.lines) and 0 <= column <= len(self.lines[line])

    def is_prose(self, line: int) -> bool:
        return not self.language and self._line_languages[line] == embedded.PROSE

    def sources(self, sources: Sources) -> list[Source]:
        """All its code. Raises CognateError past a limit."""
        return [sources.of(self.path, own, self._code(own)) for own in self.languages]

    def source_at(self, sources: Sources, line: int) -> tuple[Source, int] | None:
        """The code that holds a line, and the number that the line has there."""
        language = self.language or LANGUAGES.get(self._line_languages[line])
        if language is None:
            return None
        parsed = self._parsed_source_at(sources, language, line)
        return parsed or (sources.of(self.path, language, self._code(language)), line)

    def needs_slow_parse(self, sources: Sources, line: int) -> bool:
        """Whether `source_at` would wait for a worker."""
        if len(self.text) <= PARSED_AT_ONCE:
            return False
        language = self.language or LANGUAGES.get(self._line_languages[line])
        return language is not None and not self._parsed_source_at(sources, language, line)

    def _parsed_source_at(
        self, sources: Sources, language: Language, line: int
    ) -> tuple[Source, int] | None:
        """A long file that is being typed in is answered from its last parse where it can be."""
        code = self._code(language)
        if source := sources.known(self.path, language, code):
            return source, line
        earlier = sources.latest(self.path, language) if len(code) > PARSED_AT_ONCE else None
        if earlier and self.language:
            added = len(self.lines) - earlier.line_count
            before, after = "\n".join(self.lines[: line + 1]), "\n".join(self.lines[line:])
            if earlier.text.startswith(f"{before}\n"):
                return earlier, line
            if earlier.text.endswith(f"\n{after}"):
                return earlier, line - added
        return None

    @cached_property
    def _line_languages(self) -> list[str]:
        return embedded.line_languages(self.text)

    def _code(self, language: Language) -> str:
        if self.language:
            return self.text
        return embedded.fenced_code(self.text, self._line_languages, language)


def read_buffer(path: str) -> Buffer:
    """A file from disk. A notebook gives its code cells, joined."""
    if (language := language_of(path)) or format_of(path) == "markdown":
        return Buffer(path, decode(content(path, SOURCE_BYTES)), language)
    if format_of(path) != "notebook":
        raise CognateError(
            f"{Path(path).name} is not Python, Java, Julia, Markdown or a notebook"
            if os.path.lexists(path)
            else "No such file or directory"
        )
    notebook = embedded.read_notebook(decode(content(path, size_limit(path))))
    if notebook.language is None:
        raise CognateError("the notebook is not in Python, Java or Julia")
    cells = {i: cell.text for i, cell in enumerate(notebook.cells) if cell.cell_type == "code"}
    code, starts = embedded.join_cells(cells.values())
    return Buffer(path, code, notebook.language, list(zip(starts, cells, strict=True)))


def position_in_code(buffer: Buffer, line: int, column: int) -> tuple[int, int]:
    """Check a position in a file on disk. One in a notebook's JSON becomes one in its code."""
    is_notebook = format_of(buffer.path) == "notebook"
    saved = decode(content(buffer.path, size_limit(buffer.path))) if is_notebook else buffer.text
    lines = saved.split("\n")
    if line >= len(lines):
        raise CognateError(f"the file has only {len(lines) - (not lines[-1])} lines")
    if column > len(lines[line]):
        raise CognateError(f"line {line + 1} has only {len(lines[line])} characters")
    if not is_notebook:
        return line, column
    try:
        wanted = json.loads(lines[line].strip().removesuffix(",")).rstrip("\r\n")
        before = json.loads(lines[line][:column].lstrip() + '"')
    except (ValueError, AttributeError):
        raise CognateError("that position is not in a line of a code cell") from None
    equals = [number for number, code in enumerate(buffer.lines) if code == wanted]
    if not equals:
        raise CognateError("that position is not in a line of a code cell")
    earlier = sum(other.rstrip(",") == lines[line].rstrip(",") for other in lines[:line])
    return equals[min(earlier, len(equals) - 1)], len(before)
