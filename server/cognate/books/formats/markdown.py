"""Markdown, with MyST, mathematics, front matter and the HTML that site generators leave."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from cognate.books.draft import Draft, Mark, inline_code, inline_math
from cognate.books.formats import sphinx
from cognate.books.records import Block

MAX_DIRECTIVE_NESTING = 8


def read(text: str, draft: Draft) -> None:
    text = _NOT_PROSE.sub(lambda match: "\n" * match[0].count("\n"), text)
    _read(_TABLE_HEAD.sub(_evened, text), draft, 0, 0, Mark.LABEL)


def inline_text(text: str) -> str:
    """A sentence or two of Markdown as a passage would hold them."""
    return "".join(map(_inline, _parser().parseInline(text)))


_NOT_PROSE = re.compile(
    r"\{%[^{}]{0,300}%\}|\{\{[<%][^{}]{0,300}[>%]\}\}|\{:[^{}\n]{0,200}\}"  # Jekyll and Hugo tags
    r"|^\([\w:. -]{1,100}\)=$|^\+\+\+(?: \{.*\})?$|^:(?:eq)?label:`.*`$",  # targets, cell breaks
    re.MULTILINE,
)
_TABLE_HEAD = re.compile(
    r"^(?=.*\|)(?P<header>.*)\n(?P<indent> *+)(?=.*\|)(?=.*-)[|:-][|: \t-]*+$", re.MULTILINE
)
_TITLE = re.compile(r"^title:[ \t]*[\"']?(.*[^\s\"'])", re.MULTILINE)
_DIRECTIVE = re.compile(r"\{([\w:-]+)\}\s*(.*)")
_ROLE = re.compile(r"(?:\{([\w:-]{1,30})\}|(?<!\w):([a-z]{2,12}):)$")
_ATTRIBUTES = re.compile(r"\{[#.][^{}]*\}$")
_BRACKETED_MATH = re.compile(
    r"\\\\?\((?P<round>.{1,2000}?)\\\\?\)|\\\\?\[(?P<square>.{1,2000}?)\\\\?\]"
    r"|\\begin\{(?P<name>[a-z]+\*?)\}(?P<body>.{1,4000}?)\\end\{(?P=name)\}",
    re.DOTALL,
)
_PRICE = re.compile(r"\$\d[\d,.]*+ (?:[a-z]{2}|\\\()[^$]{0,300}\s\$(?=\S)")
"""The next dollar sign opens something, so this one does not."""
_ENTRY_START = re.compile(r"\S+(?: \S+){0,4}?(?::\ufdd0?| [-–—])\s")
_CLOSED_MATH = re.compile(r"[\\=^_]")
_OPENING_MARKS = {
    "strong_open": Mark.STRONG,
    "em_open": Mark.EMPHASIS,
    "<b>": Mark.STRONG,
    "<strong>": Mark.STRONG,
    "<i>": Mark.EMPHASIS,
    "<em>": Mark.EMPHASIS,
    "<dfn>": Mark.DEFINED,
}
_CLOSING_MARKS = {"strong_close", "em_close", "</b>", "</strong>", "</i>", "</em>", "</dfn>"}
_TAG_TEXT = {"<sub>": "_", "<sup>": "^", "<br>": " ", "<br/>": " ", "<br />": " "}


@cache
def _parser() -> MarkdownIt:
    parser = (
        MarkdownIt("commonmark")
        .enable("table")
        .use(front_matter_plugin)
        .use(dollarmath_plugin, allow_digits=False, double_inline=True)
        .use(amsmath_plugin)
        .use(colon_fence_plugin)
        .use(deflist_plugin)
    )
    parser.inline.ruler.before("escape", "bracketed_math", _bracketed_math)
    parser.inline.ruler.before("math_inline", "price", _price)
    return parser


def _evened(head: re.Match[str]) -> str:
    """Jupyter draws a table whose delimiter row has too many or too few cells."""
    cells = escapedSplit(head["header"].strip().removeprefix("|").removesuffix("|"))
    return f"{head['header']}\n{head['indent']}|{'---|' * len(cells)}"


def _price(state: StateInline, silent: bool) -> bool:
    if not _PRICE.match(state.src, state.pos, state.posMax):
        return False
    if not silent:
        state.pending += "$"
    state.pos += 1
    return True


def _bracketed_math(state: StateInline, silent: bool) -> bool:
    match = _BRACKETED_MATH.match(state.src, state.pos, state.posMax)
    if not match or (match["square"] and not _CLOSED_MATH.search(match["square"])):
        return False
    if not silent:
        latex = match["round"] or match["square"] or match["body"]
        state.push("math_inline", "math", 0).content = latex
    state.pos = match.end()
    return True


def _read(text: str, draft: Draft, first_line: int, depth: int, label_mark: Mark) -> None:
    tokens = _parser().parse(text)
    line, items_open = first_line, 0
    cells: list[str] = []
    labels: list[str] = []
    label_line = 0
    for index, token in enumerate(tokens):
        line = first_line + token.map[0] if token.map else line
        opener = tokens[index - 1]
        match token.type:
            case "inline" if opener.type == "heading_open":
                draft.heading(int(opener.tag[1]), _ATTRIBUTES.sub("", _inline(token)))
            case "inline" if opener.type in ("th_open", "td_open"):
                cells.append(_inline(token))
            case "inline" if opener.type == "dt_open":
                labels, label_line = [_inline(token)], line
            case "inline" if labels:
                draft.definition(label_mark, labels, _inline(token), label_line)
                labels = []
            case "inline":
                for offset, part in _entries(_inline(token)):
                    draft.add(Block.ITEM if items_open else Block.PARAGRAPH, part, line + offset)
            case "list_item_open" | "list_item_close":
                items_open += token.nesting
            case "tr_close":
                draft.row(Block.HEADER if opener.type == "th_close" else Block.ROW, cells, line)
                cells = []
            case "math_block" | "math_block_label" | "amsmath":
                draft.add(Block.MATH, token.content, line)
            case "fence" | "colon_fence":
                _fence(token, draft, line, depth)
            case "code_block":
                draft.add(Block.CODE, token.content, line)
            case "html_block":
                from cognate.books.formats import html

                html.read(token.content, draft, line)
            case "front_matter" if not draft.title and (title := _TITLE.search(token.content)):
                draft.heading(1, title[1])


def _entries(paragraph: str) -> Iterator[tuple[int, str]]:
    """People type `Term: meaning` on line after line, which Markdown would run together."""
    lines = paragraph.split("\n")
    labelled = [bool(_ENTRY_START.match(f"{line} ")) for line in lines]
    starts = [
        index
        for index in range(1, len(lines))
        if labelled[index]
        and (lines[index - 1].endswith(".") or (labelled[0] and labelled[index - 1]))
    ]
    for start, end in pairwise([0, *starts, len(lines)]):
        yield start, " ".join(lines[start:end])


def _fence(token: Token, draft: Draft, line: int, depth: int) -> None:
    directive = _DIRECTIVE.match(token.info.strip())
    name = directive[1] if directive else token.info.strip()
    body, skipped = sphinx.without_options(token.content) if directive else (token.content, 0)
    if name == "math":
        draft.add(Block.MATH, body, line)
    elif name in sphinx.SILENT_DIRECTIVES or depth >= MAX_DIRECTIVE_NESTING:
        return
    elif name in _CODE_CHUNKS or name in sphinx.CODE_DIRECTIVES:
        draft.add(Block.CODE, body, line)
    elif directive or token.type == "colon_fence":
        if name == "glossary":
            body = "\n".join(_as_definition_list(body.split("\n")))
        mark = Mark.DEFINED if name == "glossary" else Mark.LABEL
        _read(textwrap.dedent(body), draft, line + 1 + skipped, depth + 1, mark)
    else:
        draft.add(Block.CODE, body, line)


_CODE_CHUNKS = frozenset({"r", "python", "julia", "bash", "sql"})
"""R Markdown and Quarto write a code block's language in braces."""


def _as_definition_list(lines: Sequence[str]) -> Iterator[str]:
    """MyST's glossary also takes a definition that is only indented under its term."""
    for above, line in zip(["", *lines], lines, strict=False):
        starts = above[:1].strip() and above[0] != ":" and line.startswith((" ", "\t"))
        yield f": {line.lstrip().removeprefix(': ')}" if starts else line


def _inline(inline: Token) -> str:
    parts: list[str] = []
    opened: list[tuple[Mark, int]] = []
    for token in inline.children or ():
        kind = token.content.lower() if token.type == "html_inline" else token.type
        if kind == "text":
            parts.append(token.content)
        elif kind in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif kind in ("math_inline", "math_inline_double"):
            parts.append(inline_math(token.content.strip("`")))
        elif kind == "code_inline" and parts and (role := _ROLE.search(parts[-1][-33:])):
            parts[-1] = parts[-1].removesuffix(role[0])
            parts.append(sphinx.role_text(role[1] or role[2], token.content))
        elif kind == "code_inline":
            parts.append(inline_code(token.content))
        elif kind in _OPENING_MARKS:
            opened.append((_OPENING_MARKS[kind], len(parts)))
        elif kind in _CLOSING_MARKS and opened:
            mark, start = opened.pop()
            parts[start:] = [mark.around("".join(parts[start:]))]
        elif kind in _TAG_TEXT:
            parts.append(_TAG_TEXT[kind])
    return "".join(parts)
