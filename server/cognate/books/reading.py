"""Which files are documents, and reading one of them."""

import re
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from msgspec.structs import replace

from cognate import CognateError
from cognate.books.draft import Draft, unmarked
from cognate.books.records import Document


def is_document(name: str) -> bool:
    """Whether a workspace's file, by its name or relative path, is prose or a glossary."""
    stem, _, suffix = name.lower().rpartition("/")[2].rpartition(".")
    return suffix in _FORMATS and not _NOT_PROSE.fullmatch(stem)


def read_document(path: Path, data: bytes) -> Document:
    """The passages, terms and symbols of the file `path`, whose content is `data`."""
    from cognate.text.decoding import decode

    if not (format_name := _FORMATS.get(path.suffix.lower()[1:])):
        raise CognateError(f"{path.name} is not in a format that Cognate reads.")
    draft = Draft()
    import_module(f"cognate.books.formats.{format_name}").read(decode(data), draft)
    return _finish(path, draft)


def read_cells(path: Path, markdown_cells: Sequence[tuple[int, str]]) -> Document:
    """An open notebook, from each Markdown cell's index among all the cells, and its text."""
    from cognate.books.formats import markdown

    draft = Draft()
    for cell, text in markdown_cells:
        start = len(draft.passages)
        markdown.read(text, draft)
        draft.passages[start:] = [replace(p, line=cell) for p in draft.passages[start:]]
    return _finish(path, draft)


_FORMATS = {"md": "markdown", "markdown": "markdown"}
_NOT_PROSE = re.compile(r"licen[sc]e.*|change(s|log)")


def _finish(path: Path, draft: Draft) -> Document:
    passages = tuple(replace(p, text=unmarked(p.text)) for p in draft.passages)
    return Document(str(path), draft.title or path.stem, passages, terms=(), symbols=())
