"""Code inside other files: the fenced blocks of Markdown and the cells of notebooks."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec

from cognate import CognateError
from cognate.languages.language import Language
from cognate.languages.registry import LANGUAGES

PROSE = ""
OTHER_CODE = "?"

_NAMES = dict.fromkeys(("py", "python3", "ipython", "ipython3"), "python") | {"jl": "julia"}
_FENCE = re.compile(r"\s*(`{3,}+|~{3,}+)\s*+(?:\{([\w:-]++)[^}]*\})?\s*+([\w+-]*+)[^`]*")
_MAGIC = re.compile(r"^[ \t]*(?:%{1,2}[A-Za-z]|![A-Za-z./]|\?).*", re.M)
_FOREIGN_CELL = re.compile(r"\s*%%(?!time|capture|prun|(?:write)?file.*\.py)")


class Cell(msgspec.Struct, frozen=True):
    cell_type: str = ""
    source: str | list[str] = ""

    @property
    def text(self) -> str:
        return "".join(self.source)


class Notebook(msgspec.Struct, frozen=True):
    cells: list[Cell]
    metadata: dict[str, Any] = {}

    @property
    def language(self) -> Language | None:
        kernel, info = self.metadata.get("kernelspec"), self.metadata.get("language_info")
        named = (isinstance(info, dict) and info.get("name")) or (
            isinstance(kernel, dict) and kernel.get("language")
        )
        return language_named(str(named or "python"))


def language_named(name: str) -> Language | None:
    return LANGUAGES.get(_NAMES.get(name.lower(), name.lower()))


def read_notebook(text: str) -> Notebook:
    try:
        return msgspec.json.decode(text, type=Notebook)
    except (msgspec.DecodeError, RecursionError) as error:
        raise CognateError(f"it is not a Jupyter notebook of format 4 ({error})") from error


def join_cells(code_cells: Iterable[str]) -> tuple[str, list[int]]:
    """A notebook's code as one text without IPython's magics, and each cell's first line."""
    lines: list[str] = []
    starts = []
    for cell in code_cells:
        starts.append(len(lines))
        code = "\n" * cell.count("\n") if _FOREIGN_CELL.match(cell) else _MAGIC.sub("", cell)
        lines += *code.split("\n"), ""
    return "\n".join(lines), starts


def line_languages(markdown: str) -> list[str]:
    """For each line: PROSE, the name of its fenced block's language, or OTHER_CODE.

    A MyST directive such as `{note}` is fenced too, but holds prose and further blocks.
    """
    languages: list[str] = []
    fences: list[tuple[str, str]] = []
    for line in markdown.split("\n"):
        marks, inside = fences[-1] if fences else ("", PROSE)
        if marks and line.strip().startswith(marks) and not line.strip().strip(marks[0]):
            fences.pop()
            languages.append(OTHER_CODE)
        elif inside == PROSE and (opening := _FENCE.fullmatch(line)):
            fences.append((opening[1], _block_language(opening[2] or "", opening[3])))
            languages.append(OTHER_CODE)
        else:
            languages.append(inside)
    return languages


def fenced_code(markdown: str, languages: list[str], language: Language) -> str:
    """The blocks of one language, each on its own lines, with every other line emptied."""
    lines = zip(markdown.split("\n"), languages, strict=True)
    return _MAGIC.sub("", "\n".join(line if own == language.name else "" for line, own in lines))


def _block_language(directive: str, name: str) -> str:
    if language := language_named(directive) or language_named(name):
        return language.name
    if directive == "code-cell" and not name:
        return "python"
    return PROSE if directive and not directive.startswith(("code", "raw", "math")) else OTHER_CODE
