"""Jupyter notebooks: their Markdown cells."""

from collections.abc import Iterable

import msgspec

from cognate import CognateError
from cognate.books.draft import Draft
from cognate.books.formats import markdown


def read(text: str, draft: Draft) -> None:
    try:
        notebook = msgspec.json.decode(text.strip() or "{}", type=_Notebook)
    except msgspec.DecodeError as error:
        cause = "it has merge conflict marks" if "\n<<<<<<< " in text else error
        raise CognateError(f"it is not a valid notebook ({cause})") from error
    cells = [*notebook.cells, *(cell for sheet in notebook.worksheets for cell in sheet.cells)]
    read_cells(
        ((i, "".join(cell.source)) for i, cell in enumerate(cells) if cell.cell_type == "markdown"),
        draft,
    )


def read_cells(cells: Iterable[tuple[int, str]], draft: Draft) -> None:
    for index, text in cells:
        start = len(draft.passages)
        markdown.read(text, draft)
        draft.passages[start:] = [
            msgspec.structs.replace(passage, line=index) for passage in draft.passages[start:]
        ]


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell] = []
    worksheets: "list[_Notebook]" = []
    """Format 3 keeps its cells here."""
