"""Glossaries saved from a spreadsheet, with commas, semicolons or tabs."""

import csv
import io
import re

from cognate import CognateError
from cognate.books.draft import Draft
from cognate.books.terms.entries import Columns, field_of

_DELIMITERS = "\t;|,"
_SAMPLE_LINES = 30
_NOT_DEFINITIONS = ("term", "alias", "abbreviation", "see also")
_NO_HEADER = "it needs a column headed Term and a column headed Definition, with text in both"


def read(text: str, draft: Draft) -> None:
    delimiter, header_line = _layout(text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES])
    lines = io.StringIO(re.sub(r'(?<=") +$', "", text, flags=re.MULTILINE)).readlines()
    first = max(header_line, 0)
    rows = csv.reader(lines[first:], delimiter=delimiter, skipinitialspace=True, strict=True)
    columns, width, line = Columns(), 2, first
    try:
        for cells in rows:
            if titled := Columns.titled(cells):
                columns, width = titled, len(cells)
            elif header_line < 0 and any(field_of(cell) in _NOT_DEFINITIONS for cell in cells[1:2]):
                raise CognateError(_NO_HEADER)
            elif cells and not cells[0].startswith("#"):
                if any(cell.strip() for cell in cells[width:]):
                    cells[width - 1] = _rest_of_line(lines[line], delimiter, width, columns)
                    if not cells[width - 1]:
                        raise CognateError(
                            f"line {line + 1} has more cells than the header; "
                            f"put text that holds {delimiter!r} in double quotes"
                            if header_line >= 0
                            else _NO_HEADER
                        )
                term = columns.term(cells)
                if term and (header_line >= 0 or line > 0 or " " in term.definition):
                    draft.entry(term, line)
            line = first + rows.line_num
    except csv.Error as error:
        raise CognateError(f"the row at line {line + 1} has a stray or unclosed quote") from error
    has_rows = any(re.search(r"\w", row) for row in lines[header_line + 1 :])
    if has_rows and not draft.terms:
        raise CognateError(_NO_HEADER)


def _rest_of_line(line: str, delimiter: str, width: int, columns: Columns) -> str:
    """A definition typed last and without quotes, whose delimiters are plainly punctuation."""
    rest = line.split(delimiter, width - 1)[-1].rstrip(f"\n{delimiter}")
    punctuation = rest.count(delimiter) == rest.count(f"{delimiter} ") and '"' not in line
    return rest if punctuation and columns.definition == width - 1 else ""


def _layout(lines: list[str]) -> tuple[str, int]:
    """The delimiter, and the header's line or -1. Title rows may stand above the header."""
    rows = {
        d: [next(csv.reader([line[:2000]], delimiter=d), []) for line in lines] for d in _DELIMITERS
    }
    for index in range(len(lines)):
        for delimiter in _DELIMITERS:
            if Columns.titled(rows[delimiter][index]):
                return delimiter, index
    return max(_DELIMITERS, key=lambda d: sum(len(row) > 1 for row in rows[d])), -1
