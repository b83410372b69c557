"""LaTeX source as pylatexenc's nodes."""

import re
from functools import cache
from typing import Any

from pylatexenc import latexwalker as tex
from pylatexenc import macrospec

from cognate import CognateError

CODE_ENVIRONMENTS = ("verbatim", "Verbatim", "lstlisting", "minted", "comment")
TERM_MACROS = ("term", "keyterm", "newterm", "define", "dfn", "vocab")


def parse(text: str) -> list[Any]:
    """Nodes whose positions hold for `text`."""
    walker = _Walker(_without_definitions(text), latex_context=_context(), tolerant_parsing=True)
    return list(walker.get_latex_nodes()[0])


def arguments(macro: Any) -> list[list[Any]]:
    """The nodes of each argument that was given, stars aside."""
    given = (node for node in getattr(macro.nodeargd, "argnlist", None) or () if node)
    return [
        getattr(node, "nodelist", [node]) for node in given if getattr(node, "chars", "") != "*"
    ]


@cache
def _context() -> Any:
    """pylatexenc must be told how many arguments a macro takes."""
    shapes = {
        **dict.fromkeys((*TERM_MACROS, "code", "index", "gls", "glspl", "Gls"), "{"),
        **dict.fromkeys(("part", "paragraph", "caption", "title", "lstinputlisting"), "*[{"),
        **dict.fromkeys(("href", "textcolor", "newglossaryentry", "nomenclature"), "[{{"),
        **dict.fromkeys(("newacronym", "multicolumn", "multirow"), "[{{{"),
    }
    database = tex.get_default_latex_context_db()
    database.add_context_category(
        "cognate",
        prepend=True,
        macros=[macrospec.MacroSpec(name, shape) for name, shape in shapes.items()],
        environments=[
            *(macrospec.EnvironmentSpec(name, _Verbatim(name)) for name in CODE_ENVIRONMENTS),
            *(
                macrospec.EnvironmentSpec(name, "[{")
                for name in ("tabular", "longtable", "minipage")
            ),
            *(macrospec.EnvironmentSpec(name, "{{") for name in ("tabularx", "tabulary")),
            *(
                macrospec.EnvironmentSpec(name, "[")
                for name in ("definition", "defn", "description")
            ),
        ],
    )
    return database


class _Verbatim(macrospec.MacroStandardArgsParser):  # type: ignore[misc]
    def __init__(self, environment: str) -> None:
        super().__init__("")
        self._end = f"\\end{{{environment}}}"

    def parse_args(self, w: Any, pos: int, parsing_state: Any = None) -> tuple[Any, int, int]:
        end = found if (found := w.s.find(self._end, pos)) >= 0 else len(w.s)
        parsed = macrospec.ParsedMacroArgs(argspec="", argnlist=[])
        parsed.verbatim_text = w.s[pos:end].partition("\n")[2]
        return parsed, pos, end - pos


class _Walker(tex.LatexWalker):  # type: ignore[misc]
    """Recovery from unbalanced markup backtracks exponentially, so the work has a budget."""

    _tokens = 0

    def get_token(self, *arguments: Any, **options: Any) -> Any:
        self._tokens += 1
        if self._tokens > 3 * len(self.s) + 20_000:
            raise CognateError("its braces or environments do not balance")
        return super().get_token(*arguments, **options)


_DEFINITION = re.compile(
    r"(?<!\\)%.*|\\(?:(?:re)?new|provide)(?:command|(?P<environment>environment))\*?\s*"
    r"(?:\{\\?[\w@*]+\}|\\[\w@]+)(?:\s*\[[^]\n]{0,80}\])*|\\[gex]?def\\[A-Za-z@]+[#\d]*"
)
_GROUP_START = re.compile(r"(?:\s|%.*\n)*+\{")
_BRACE = re.compile(r"\\.|%.*|[{}]")


def _without_definitions(text: str) -> str:
    """Blanks each macro's definition, where `\\begin` and `\\end` need not pair."""
    parts, kept, position = [], 0, 0
    while match := _DEFINITION.search(text, position):
        position = match.end()
        if not match[0].startswith("%"):
            for _ in range(2 if match["environment"] else 1):
                position = _group_end(text, position)
            parts += [text[kept : match.start()], " " * (position - match.start())]
            kept = position
    return "".join([*parts, text[kept:]])


def _group_end(text: str, position: int) -> int:
    if not (opening := _GROUP_START.match(text, position)):
        return position
    depth = 1
    for brace in _BRACE.finditer(text, opening.end()):
        if not (depth := depth + (brace[0] == "{") - (brace[0] == "}")):
            return brace.end()
    return len(text)
