"""A document while it is being read: passages that still show what the author stressed."""

import re
from collections.abc import Iterable
from enum import StrEnum
from unicodedata import normalize

from msgspec.structs import replace

from cognate.books.records import Block, Passage, Term

MAX_PASSAGE_CHARACTERS = 10_000
END = "\ufdd0"
"""Closes a marked phrase. Marks are Unicode noncharacters, which no text holds."""


class Mark(StrEnum):
    STRONG = "\ufdd1"
    EMPHASIS = "\ufdd2"
    LABEL = "\ufdd3"
    """The term of a definition list."""
    DEFINED = "\ufdd4"
    """The markup itself says that the term is being defined: a glossary directive, `<dfn>`."""

    def around(self, text: str) -> str:
        phrase = unmarked(text)
        if not (inner := phrase.strip()):
            return phrase
        before, _, after = phrase.partition(inner)
        return f"{before}{self}{inner}{END}{after}"


class Draft:
    """Collects passages under the headings that a format's reader reports."""

    def __init__(self) -> None:
        self.title = ""
        self.passages: list[Passage] = []
        self.terms: list[Term] = []
        """Entries of a structured glossary, which need not be looked for in the passages."""
        self.confined = False
        """Its terms hold only in the document's own folder."""
        self._title_level = 0
        """Of the heading that gave the title. A small print line may stand above the real one."""
        self._levels: list[int] = []
        self._headings: tuple[str, ...] = ()

    def heading(self, level: int, text: str) -> None:
        if text := one_line(unmarked(text)).replace("`", "")[:_MAX_HEADING_CHARACTERS]:
            self._levels = [above for above in self._levels if above < level]
            self._headings = (*self._headings[: len(self._levels)], text)
            self._levels.append(level)
            if not self.title or self._title_level > max(level, _DEEPEST_TITLE):
                self.title, self._title_level = text, level

    def add(self, block: Block, text: str, line: int) -> None:
        text = text.strip("\n") if block is Block.CODE else _LOOSE_STOP.sub("", one_line(text))
        if text.strip():
            self.passages.append(
                Passage(text[:MAX_PASSAGE_CHARACTERS], block, self._headings, line)
            )

    def row(self, block: Block, cells: Iterable[str], line: int) -> None:
        if any(texts := [one_line(cell).replace(" | ", " ∣ ") for cell in cells]):
            self.add(block, " | ".join(text or EMPTY_CELL for text in texts), line)

    def definition(self, mark: Mark, labels: Iterable[str], text: str, line: int) -> None:
        """An entry of a definition list; labels after the first are other names for it."""
        self.add(
            Block.ITEM, f"{', '.join(mark.around(x.strip(': ')) for x in labels)}: {text}", line
        )

    def entry(self, term: Term, line: int) -> None:
        """An entry of a structured glossary, which becomes a passage too."""
        self.terms.append(replace(term, passage=len(self.passages)))
        self.add(Block.ITEM, f"{term.name}: {term.definition}", line)


EMPTY_CELL = "–"
OMISSION = "[…]"
"""Stands for a cross-reference, whose number only typesetting would give."""


def unmarked(text: str) -> str:
    return _MARKS.sub("", text)


def inline_math(latex: str) -> str:
    return f"${latex}$" if (latex := one_line(latex.replace("$", ""))) else ""


def inline_code(code: str) -> str:
    return f"`{code}`" if (code := one_line(unmarked(code).replace("`", ""))) else ""


_DEEPEST_TITLE = 3
_MAX_HEADING_CHARACTERS = 200
_LOOSE_STOP = re.compile(r"(?<=[\w$`\ufdd0]) (?=[.,](?: |$))")
"""A citation or index mark that was dropped leaves a space before the punctuation."""
_MARKS = re.compile("[\ufdd0-\ufdd4]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufffe]")


def one_line(text: str) -> str:
    return " ".join(normalize("NFC", _INVISIBLE.sub("", text)).split())
