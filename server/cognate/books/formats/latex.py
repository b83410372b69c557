"""LaTeX. Only macros without arguments are expanded, and `\\input` is not followed."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import dropwhile
from typing import Any

from pylatexenc import latexwalker as tex

from cognate.books.draft import Draft, Mark
from cognate.books.formats.latex_syntax import CODE_ENVIRONMENTS, arguments, parse
from cognate.books.formats.latex_text import Renderer
from cognate.books.records import Block


def read(text: str, draft: Draft) -> None:
    reader = _Reader(text, draft)
    reader.blocks(parse(text))
    reader.flush()


_HEADINGS = ("title", "part", "chapter", "section", "subsection", "subsubsection", "paragraph")
_MATH = re.compile(r"(?:equation|align|alignat|eqnarray|gather|multline|flalign|displaymath)\*?")
_TABLES = re.compile(r"(?:long)?tab(?:ular[xy*]?|u)|longtable")
_SKIPPED = re.compile(r"comment|(?:tikz|ps)?picture|thebibliography|algorithmic|filecontents\*?")
_PARAGRAPH_BREAK = re.compile(r"\n[ \t]*\n\s*")


class _Reader:
    def __init__(self, text: str, draft: Draft) -> None:
        self._draft = draft
        self._line_ends = [match.start() for match in re.finditer("\n", text)]
        self._renderer = Renderer(text)
        self._run: list[Any] = []
        self._start = 0
        self._begun = False
        self._label = ""
        self._block = Block.PARAGRAPH

    def blocks(self, nodes: Sequence[Any]) -> None:
        for node in nodes:
            if isinstance(node, tex.LatexCharsNode):
                self._characters(node)
            elif isinstance(node, tex.LatexCommentNode):
                if _PARAGRAPH_BREAK.search(node.comment_post_space):
                    self.flush()
            elif isinstance(node, tex.LatexEnvironmentNode):
                self._environment(node)
            elif isinstance(node, tex.LatexMathNode) and node.displaytype == "display":
                self._display(node)
            elif isinstance(node, tex.LatexGroupNode) and "\n\n" in node.latex_verbatim():
                self.blocks(node.nodelist)
            elif not (isinstance(node, tex.LatexMacroNode) and self._structure(node)):
                self._keep(node, node.pos)

    def flush(self) -> None:
        text = self._renderer.text(self._run)
        if self._label and text.strip():
            self._draft.definition(Mark.LABEL, [self._label], text, self._line(self._start))
            self._label = ""
        elif any(map(str.isalpha, text)):
            self._draft.add(self._block, text, self._line(self._start))
        self._run, self._begun = [], False

    def _keep(self, node: Any, position: int) -> None:
        if not self._begun and self._renderer.text([*self._run[-1:], node]).strip():
            self._start, self._begun = position, True
        self._run.append(node)

    def _characters(self, node: Any) -> None:
        offset = 0
        for index, part in enumerate(_PARAGRAPH_BREAK.split(node.chars)):
            if index:
                self.flush()
            offset = node.chars.find(part, offset)
            self._keep(part, node.pos + offset + len(part) - len(part.lstrip()))
            offset += len(part)

    def _structure(self, macro: Any) -> bool:
        name, given = macro.macroname, arguments(macro)
        if name not in (*_HEADINGS, "item", "par", "caption", *_ENTRY_MACROS):
            return False
        self.flush()
        texts = [self._renderer.text(argument) for argument in given]
        line = self._line(macro.pos)
        if name == "item":
            self._label = texts[0] if texts and len(texts[0].strip("(). ")) > 1 else ""
        elif name in _HEADINGS and texts:
            self._draft.heading(_HEADINGS.index(name), texts[-1])
        elif name == "caption" and texts:
            self._draft.add(Block.PARAGRAPH, texts[-1], line)
        elif name == "newglossaryentry" and given:
            fields = self._renderer.key_values(given[-1])
            label, text = fields.get("name", texts[0]), fields.get("description", "")
            self._draft.definition(Mark.DEFINED, [label], text, line)
        elif len(texts) >= 2:
            self._draft.definition(Mark.DEFINED, [texts[-2]], texts[-1], line)
        return True

    def _environment(self, node: Any) -> None:
        name = node.environmentname
        if _MATH.fullmatch(name):
            return self._display(node)
        if name == "document":
            self._run = []  # Of the preamble, only the title and glossary entries are text.
            self._draft.passages = [p for p in self._draft.passages if p.block is Block.ITEM]
        self.flush()
        if name in CODE_ENVIRONMENTS and not _SKIPPED.fullmatch(name):
            self._draft.add(Block.CODE, node.nodeargd.verbatim_text, self._line(node.pos))
        elif _TABLES.fullmatch(name):
            self._table(node.nodelist)
        elif not _SKIPPED.fullmatch(name):
            outer = self._block
            self._block = Block.ITEM if name in ("itemize", "enumerate", "description") else outer
            self.blocks(list(dropwhile(_is_argument, node.nodelist)))
            self.flush()
            self._block, self._label = outer, ""
        return None

    def _display(self, node: Any) -> None:
        self.flush()
        self._draft.add(Block.MATH, self._renderer.formula(node.nodelist), self._line(node.pos))

    def _table(self, nodes: Sequence[Any]) -> None:
        rows: list[list[list[Any]]] = [[[]]]
        for node in nodes:
            if getattr(node, "macroname", "") in ("\\", "tabularnewline"):
                rows.append([[]])
            elif getattr(node, "specials_chars", "") == "&":
                rows[-1].append([])
            else:
                rows[-1][-1].append(node)
        for index, row in enumerate(rows):
            cells = [self._renderer.text(cell) for cell in row]
            last = next((cell[0].pos for cell in reversed(row) if cell), 0)
            titles = index == 0 and "$" not in cells[0]
            self._draft.row(Block.HEADER if titles else Block.ROW, cells, self._line(last))

    def _line(self, position: int) -> int:
        return bisect(self._line_ends, position - 1)


def _is_argument(node: Any) -> bool:
    """Braces right after an unknown environment's opening hold its title or width."""
    return isinstance(node, tex.LatexGroupNode) and node.len < 120


_ENTRY_MACROS = ("newglossaryentry", "newacronym", "nomenclature")
