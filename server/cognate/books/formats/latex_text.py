"""LaTeX's inline markup as a passage's text."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from pylatexenc import latex2text
from pylatexenc import latexwalker as tex

from cognate.books.draft import END, OMISSION, Mark, inline_code, inline_math
from cognate.books.formats.latex_syntax import TERM_MACROS, arguments


class Renderer:
    def __init__(self, source: str) -> None:
        self._shorthands: dict[str, str] = dict(_SHORTHAND.findall(source))

    def text(self, nodes: Iterable[Any]) -> str:
        """Takes pylatexenc's nodes and plain strings. An unknown macro shows its arguments."""
        parts = []
        hiding = False
        for node in nodes:
            if not (hiding and isinstance(node, tex.LatexGroupNode)):
                parts.append(self._node(node))
                hiding = isinstance(node, tex.LatexMacroNode) and _is_hidden(node.macroname)
        text = _HASH_CODE.sub(lambda match: inline_code(match[1]), "".join(parts))
        return _INDEXED.sub(_defined, text).replace(_INDEX, "")

    def formula(self, nodes: Sequence[Any]) -> str:
        kept = (n for n in nodes if n and not isinstance(n, tex.LatexCommentNode))
        latex = _FORMULA_NOISE.sub(" ", "".join(node.latex_verbatim() for node in kept))
        return _MACRO.sub(lambda match: self._shorthands.get(match[1], match[0]), latex)

    def key_values(self, nodes: Sequence[Any]) -> dict[str, str]:
        """`name=heap, description={A tree, ordered}`"""
        pieces = (
            n.chars.replace(",", "\0") if isinstance(n, tex.LatexCharsNode) else n for n in nodes
        )
        pairs = (pair.partition("=") for pair in self.text(pieces).split("\0"))
        return {key.strip(): value for key, _, value in pairs}

    def _node(self, node: Any) -> str:
        match node:
            case str():
                return node
            case tex.LatexCharsNode():
                return str(node.chars)
            case tex.LatexMathNode():
                return inline_math(self.formula(node.nodelist))
            case tex.LatexSpecialsNode():
                return str(_converter().specials_node_to_text(node))
            case tex.LatexMacroNode():
                return self._macro(node)
            case tex.LatexGroupNode() | tex.LatexEnvironmentNode():
                text = self.text(node.nodelist)
                switch = getattr(next(iter(node.nodelist), None), "macroname", "")
                return _styled(_SWITCHES.get(switch, ""), text)
        return ""

    def _macro(self, macro: Any) -> str:
        name, given = str(macro.macroname), arguments(macro)
        if name == "index":
            return f"{_INDEX}{macro.macro_post_space}"
        if name == "verb":
            return inline_code(getattr(macro.nodeargd, "verbatim_text", ""))
        if _is_hidden(name):
            return OMISSION if name.lower().endswith("ref") and "cite" not in name else ""
        if name in self._shorthands:
            body = self._shorthands[name].strip("{}")
            return inline_math(body) if re.search(r"[_^]|^\\[a-z]+$", body) else body
        if name == "ensuremath" and given:
            return inline_math(self.formula(given[0]))
        if len(name) == 1 or not given:
            known = _converter().latex_context.get_macro_spec(name)
            plain = known and (len(name) == 1 or isinstance(known.simplify_repl, str))
            text = _converter().macro_node_to_text(macro) if plain and name not in "$[]" else ""
            return "＄" if name == "$" else str(text) + _space_after(macro)
        return _styled(name, self.text(given[-1]))


_MARKS = {
    **dict.fromkeys(("emph", "textit", "textsl"), Mark.EMPHASIS),
    "textbf": Mark.STRONG,
    **dict.fromkeys(TERM_MACROS, Mark.DEFINED),
}
_CODE = ("texttt", "code")
_SWITCHES = {
    **dict.fromkeys(("em", "it", "itshape", "sl"), "emph"),
    **dict.fromkeys(("bf", "bfseries"), "textbf"),
    **dict.fromkeys(("tt", "ttfamily"), "texttt"),
}
_HIDDEN = re.compile(
    r"(?!href$|newterm$).*(?:label|ref|cite[a-z]*|import|style|length|counter|space|rule|color(?<!textcolor))"
    r"|(?:re)?new(?!term).*|provide.*|[Dd]eclare.*|include.*|.*input.*|use.*|documentclass|bibliography.*"
    r"|footnote.*|thanks|url|author|date|hypersetup|cline|index.+|margin.*|add.*|mark.*|.*phantom"
)
_SHORTHAND = re.compile(
    r"\\(?:(?:re)?newcommand\*?|def)\{?\\([A-Za-z]+)\}?\{(?:\\ensuremath)?"
    r"((?:[^{}#$\n]|\{(?:[^{}#$\n]|\{[^{}#$\n]{0,20}\}){0,40}\}){1,60})\}"
)
_MACRO = re.compile(r"\\([A-Za-z]+)")
_FORMULA_NOISE = re.compile(r"\\(?:[a-z]*label\{[^{}]*\}|nonumber|notag)|(?<!\\)#")
_HASH_CODE = re.compile(r"#([\w(][^#\n$]{0,60})#")
"""A bare # is an error in text, so a pair of them is a preprocessor's code span."""
_INDEX = "\ufdd5"
_INDEXED = re.compile(rf"[\ufdd1\ufdd2]([^\ufdd0-\ufdd5]*){END}(?=[\s,.:]*{_INDEX})")


def _defined(match: re.Match[str]) -> str:
    """A stressed phrase that is also put in the index is being defined."""
    return Mark.DEFINED.around(match[1])


def _is_hidden(name: str) -> bool:
    return bool(_HIDDEN.fullmatch(name))


def _styled(name: str, text: str) -> str:
    if name in _CODE:
        return inline_code(text)
    return _MARKS[name].around(text) if name in _MARKS else text


def _space_after(macro: Any) -> str:
    return " " if macro.macro_post_space and len(macro.macroname) > 2 else ""


@cache
def _converter() -> Any:
    return latex2text.LatexNodes2Text()
