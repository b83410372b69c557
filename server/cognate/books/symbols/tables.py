"""Symbols in the rows of a table."""

import re
from collections.abc import Iterator

from cognate.books.symbols.clauses import chunk, chunk_label
from cognate.books.symbols.formulas import Subject
from cognate.books.symbols.grammar import Reading
from cognate.books.symbols.names import name_at
from cognate.books.symbols.tokens import tokenise


def row_readings(row: str, header: str) -> Iterator[Reading]:
    """Pairs the cells that are only symbols with the cell that describes them."""
    cells = row.split(" | ")[:_MOST_CELLS]
    titles = (header.split(" | ") + [""] * len(cells))[: len(cells)]
    symbols: list[Subject] = []
    labels = []
    for at, (cell, title) in enumerate(zip(cells, titles, strict=True)):
        is_name = cell in ("a", "A", "I") or (_SYMBOL_TITLE.search(title) and cell.isidentifier())
        if _NOT_DESCRIPTION.search(title):
            continue
        if at < 3 and _SYMBOLS.fullmatch(
            (read := chunk(tokenise(f"`{cell}`" if is_name else cell))).letters
        ):
            symbols += read.chunks[0].subjects
        else:
            labels.append((not _DESCRIPTION.search(title), at))
    for is_untitled, at in sorted(labels) if symbols else ():
        if (label := chunk_label(tokenise(cells[at]))).letters.startswith("n"):
            cues = ("untitled",) * is_untitled
            yield from (Reading(subject, name_at(label, 0), "row", cues) for subject in symbols)
            return


_MOST_CELLS = 12
_SYMBOLS = re.compile(r"S(?:,S)*(?:\([^()]*\))?")
_SYMBOL_TITLE = re.compile(r"symbol|notation", re.IGNORECASE)
_DESCRIPTION = re.compile(r"descri|meaning|defin|interpret|expla|quantity", re.IGNORECASE)
_NOT_DESCRIPTION = re.compile(
    r"^(?:.* )?(?:unit|value|default|type|source|ref|range)", re.IGNORECASE
)
