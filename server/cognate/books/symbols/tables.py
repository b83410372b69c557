"""Symbols in the rows of a table."""

import re
from collections.abc import Iterator

from cognate.books.symbols.clauses import chunk
from cognate.books.symbols.grammar import Reading
from cognate.books.symbols.names import name_at
from cognate.books.symbols.tokens import tokenise


def row_readings(row: str, header: str) -> Iterator[Reading]:
    """Pairs the cells that are only symbols with the cell that describes them."""
    cells, titles = row.split(" | ")[:_MOST_CELLS], header.split(" | ")
    clauses = [chunk(tokenise(f"`{cell}`" if cell in ("a", "A", "I") else cell)) for cell in cells]
    symbols = [at for at, clause in enumerate(clauses[:3]) if _SYMBOL.fullmatch(clause.letters)]
    described = [
        (not _DESCRIPTION.search(title), at)
        for at, title in enumerate([*titles, *[""] * len(cells)][: len(cells)])
        if clauses[at].letters.startswith("n") and not _NOT_DESCRIPTION.search(title)
    ]
    if described:
        is_untitled, column = min(described)
        name = name_at(clauses[column], 0)
        for at in symbols:
            if not _NOT_DESCRIPTION.search("".join(titles[at : at + 1])) or at == 0:
                for subject in clauses[at].chunks[0].subjects:
                    yield Reading(subject, name, "row", ("untitled",) * is_untitled)


_MOST_CELLS = 12
_SYMBOL = re.compile(r"S(?:,S)*(?:\([^()]*\))?")
_DESCRIPTION = re.compile(r"descri|meaning|defin|interpret|expla|quantity", re.IGNORECASE)
_NOT_DESCRIPTION = re.compile(r"unit|value|default|\btype|source|reference|range", re.IGNORECASE)
