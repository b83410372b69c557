"""One file, in any format, as a document."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from msgspec.structs import replace

from cognate import CognateError
from cognate.books.draft import Draft, unmarked
from cognate.books.kinds import FORMAT_NAMES, MEGABYTE, format_of, is_document, size_limit
from cognate.books.records import Document, Term

__all__ = ["check_readable", "is_document", "read_cells", "read_document"]

MAX_LINE_CHARACTERS = 1_000_000


def read_document(path: Path, data: bytes) -> Document:
    """The passages, terms and symbols of the file `path`, whose content is `data`.

    It opens no file, and imports only the library that the format needs. An error gives the
    cause alone, for the caller to put after the file's name.
    """
    check_readable(path.name, len(data))
    format_name = format_of(path.name)
    reader = import_module(f"cognate.books.formats.{format_name}")
    draft = Draft()
    with _naming_the_cause():
        if data.startswith(b"version https://git-lfs"):
            raise CognateError("it is a Git LFS pointer, not the file itself")
        content = data if format_name == "pdf" else _text(data)
        if isinstance(content, str) and format_name not in ("html", "notebook"):
            _check_lines(content)
        reader.read(content, draft)
    return _finish(path, draft)


def read_cells(path: Path, markdown_cells: Iterable[tuple[int, str]]) -> Document:
    """An open notebook, from each Markdown cell's index among all the cells, and its text."""
    from cognate.books.formats import notebook

    draft = Draft()
    with _naming_the_cause():
        notebook.read_cells(markdown_cells, draft)
    return _finish(path, draft)


def check_readable(name: str, size: int) -> None:
    """Refuses a file by its name and size, before it is loaded."""
    if not format_of(name):
        raise CognateError(f"its format is unknown; books are {FORMAT_NAMES}")
    if size > (limit := size_limit(name)):
        raise CognateError(f"it is larger than {limit // MEGABYTE} MB")


_NOT_TEXT = re.compile(r";base64,[A-Za-z0-9+/=]{100,}|\x1b\[[\d;]*m")
"""Embedded pictures and terminal colours."""


def _text(data: bytes) -> str:
    from cognate.store.decoding import decode

    text = decode(data).rstrip("\0\x1a")
    if "\0" in text:
        raise CognateError("it is not text; if it should be, save it as UTF-8")
    return _NOT_TEXT.sub("", unmarked(text)).replace("\xa0", " ")


def _check_lines(text: str) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise CognateError(f"line {number} is longer than {MAX_LINE_CHARACTERS:,} characters")


@contextmanager
def _naming_the_cause() -> Iterator[None]:
    try:
        yield
    except CognateError:
        raise
    except RecursionError:
        raise CognateError("it is nested too deeply") from None
    except Exception as error:  # Parsers raise what they like on markup that they did not foresee.
        raise CognateError(f"its markup is malformed ({type(error).__name__})") from error


def _finish(path: Path, draft: Draft) -> Document:
    from cognate.books.symbols import extract_symbols

    passages = tuple(replace(p, text=unmarked(p.text)) for p in draft.passages)
    folder = path.parents[1] if path.parent.name == ".contextive" else path.parent
    return Document(
        str(path),
        draft.title or path.stem,
        passages,
        terms=tuple(draft.terms) or _terms(path, draft),
        symbols=extract_symbols(passages),
        scope=(str(folder),) if draft.confined else (),
    )


def _terms(path: Path, draft: Draft) -> tuple[Term, ...]:
    """Every declared entry, and the first definition in prose of each other name."""
    from cognate.books.terms.glossary import declared_terms
    from cognate.books.terms.prose import inferred_terms

    terms = list(declared_terms(draft.passages, path))
    known = {name.lower() for term in terms for name in (term.name, *term.aliases)}
    entries = {term.passage for term in terms}
    for term in inferred_terms(draft.passages, path):
        if term.name.lower() not in known and term.passage not in entries:
            known.add(term.name.lower())
            terms.append(term)
    return tuple(terms)
