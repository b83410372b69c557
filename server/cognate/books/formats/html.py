"""HTML pages, and the HTML inside Markdown."""

import re
import warnings
from typing import Any

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from bs4.element import NavigableString, PageElement

from cognate.books.draft import Draft, Mark, inline_code, inline_math
from cognate.books.records import Block


def read(text: str, draft: Draft, first_line: int = 0) -> None:
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        page = _Page(text, "html.parser")
    if page.title and not page.h1:
        draft.heading(1, page.title.get_text())
    _Walker(draft, first_line).blocks(page.main or page, Block.PARAGRAPH)


_HIDDEN = re.compile(r"head|title|script|style|nav|footer|template|svg|noscript|button|select")
_HIDDEN_CLASSES = {"headerlink", "sphinxsidebar", "navigation", "output_area", "dataframe", "eqno"}
_CONTAINERS = re.compile(
    r"html|body|main|article|section|aside|header|div|center|blockquote|figure|figcaption|details"
    r"|summary|form|p|ul|ol|li|dl|dt|dd|table|caption|thead|tbody|tfoot|tr|pre|h[1-6]"
)
_MARKS = {
    "b": Mark.STRONG,
    "strong": Mark.STRONG,
    "i": Mark.EMPHASIS,
    "em": Mark.EMPHASIS,
    "dfn": Mark.DEFINED,
}
_MATHJAX = re.compile(
    r"\\\((.{1,2000}?)\\\)|\\\[(.{1,4000}?)\\\]|\$\$([^$]+)\$\$"
    r"|\\begin\{(?P<name>(?:equation|align|eqnarray|gather)\*?)\}(.{1,4000}?)\\end\{(?P=name)\}",
    re.DOTALL,
)


_IMPLIED_ENDS = {
    "li": ("p", "li"),
    **dict.fromkeys(("dt", "dd"), ("p", "dt", "dd")),
    **dict.fromkeys(("td", "th"), ("p", "td", "th")),
    "tr": ("p", "td", "th", "tr"),
}


class _Page(BeautifulSoup):
    """Supplies the end tags that HTML lets authors omit, which `html.parser` does not."""

    def handle_starttag(self, name: str, *arguments: Any, **options: Any) -> Tag | None:
        ended = _IMPLIED_ENDS.get(name, ("p",) if _CONTAINERS.fullmatch(name) else ())
        self.endData()
        while self.currentTag and self.currentTag.name in ended:
            self.popTag()
        return super().handle_starttag(name, *arguments, **options)


class _Walker:
    def __init__(self, draft: Draft, first_line: int) -> None:
        self._draft = draft
        self._first_line = first_line
        self._labels: list[str] = []
        self._label_mark = Mark.LABEL

    def blocks(self, parent: Tag, block: Block) -> None:
        run: list[str] = []
        for child in parent.children:
            if isinstance(child, Tag) and _CONTAINERS.fullmatch(child.name):
                self._prose("".join(run), block, parent)
                run = []
                if not _is_hidden(child):
                    self._block(child, block)
            else:
                run.append(_inline(child))
        self._prose("".join(run), block, parent)

    def _block(self, tag: Tag, block: Block) -> None:
        if tag.name[0] == "h" and tag.name[1].isdigit():
            self._draft.heading(int(tag.name[1]), _text(tag))
        elif tag.name == "pre":
            self._draft.add(Block.CODE, tag.get_text(), self._line(tag))
        elif tag.name == "tr":
            cells = tag.find_all(["th", "td"], recursive=False)
            kind = Block.HEADER if all(cell.name == "th" for cell in cells) else Block.ROW
            self._draft.row(kind, map(_text, cells), self._line(tag))
        elif tag.name == "dt":
            self._labels.append(_text(tag))
        elif tag.name == "dl":
            glossary = "glossary" in tag.get_attribute_list("class")
            self._label_mark = Mark.DEFINED if glossary else Mark.LABEL
            self.blocks(tag, block)
            self._labels = []
        else:
            self.blocks(tag, Block.ITEM if tag.name == "li" else block)

    def _prose(self, text: str, block: Block, tag: Tag) -> None:
        if not text.strip():
            return
        if (
            (whole := _MATHJAX.fullmatch(text.strip()))
            and not whole[1]
            and "\\]" not in whole[0][:-2]
        ):
            self._draft.add(Block.MATH, _formula(whole), self._line(tag))
        elif self._labels:
            self._draft.definition(
                self._label_mark, self._labels, _with_dollars(text), self._line(tag)
            )
            self._labels = []
        else:
            self._draft.add(block, _with_dollars(text), self._line(tag))

    def _line(self, tag: Tag) -> int:
        return self._first_line + (tag.sourceline or 1) - 1


def _text(tag: Tag) -> str:
    return _with_dollars("".join(map(_inline, tag.children)))


def _with_dollars(text: str) -> str:
    return _MATHJAX.sub(lambda match: inline_math(_formula(match)), text)


def _formula(match: re.Match[str]) -> str:
    return match[match.lastindex or 0]


def _is_hidden(tag: Tag) -> bool:
    classes = tag.get_attribute_list("class")
    return bool(_HIDDEN.fullmatch(tag.name)) or not _HIDDEN_CLASSES.isdisjoint(classes)


def _inline(node: PageElement) -> str:
    if not isinstance(node, Tag):
        return str(node) if type(node) is NavigableString else ""
    classes = node.get_attribute_list("class")
    if node.name == "script" and str(node.get("type")).startswith("math/tex"):
        return inline_math(node.string or "")
    if node.name == "math" or "katex" in classes:
        source = node.find("annotation", encoding="application/x-tex")
        return inline_math(str(node.get("alttext") or (source or node).get_text()))
    if node.name == "img":
        alt = str(node.get("alt", ""))
        return inline_math(alt) if "math" in classes or alt.startswith("$") else ""
    if _is_hidden(node):
        return ""
    text = "".join(map(_inline, node.children))
    if node.name in ("code", "tt", "kbd", "samp"):
        return inline_code(text)
    if node.name == "var":
        return inline_math(text)
    if node.name in _MARKS:
        return _MARKS[node.name].around(text)
    if node.name in ("sub", "sup"):
        return ("_" if node.name == "sub" else "^") + text
    return f" {text} " if node.name == "br" or _CONTAINERS.fullmatch(node.name) else text
