"""LaTeX made readable as Unicode."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from cognate.text.spelling import GREEK

LONGEST_FORMULA = 160
"""In characters; a longer one is shown as an ellipsis."""


def readable(text: str) -> str:
    """Running text with its `$LaTeX$` in Unicode and its code spans without backticks."""
    return _SPAN.sub(lambda span: span[2] or readable_formula(span[1]), text)


@lru_cache(maxsize=1 << 12)
def readable_formula(latex: str) -> str:
    if len(latex) > LONGEST_FORMULA or latex.count("{") + latex.count("\\") > _MOST_GROUPS:
        return "…"
    text = _MACRO.sub(_plain_macro, _UPRIGHT.sub(r"\1", latex))
    text = _SCRIPT.sub(_script, text)
    if "\\" in text:
        try:
            text = _converter()(text)
        except (AttributeError, IndexError, KeyError, RecursionError, TypeError, ValueError):
            return "…"  # pylatexenc raises these for a macro that lacks its arguments.
    return unicodedata.normalize("NFC", " ".join(re.sub(r"[{}$]", "", text).split())).translate(
        _SET_BRACES
    )


_MOST_GROUPS = 40
_SPAN = re.compile(r"\$([^$]+)\$|`([^`]+)`")
_MACRO = re.compile(r"\\([A-Za-z]+)")
_UPRIGHT = re.compile(r"(?:\\(?:text|mathrm|rm|operatorname) ?)(\{[^{}]*\})")
_ALIASES = {
    "widehat": "hat",
    "widetilde": "tilde",
    "overline": "bar",
    "dfrac": "frac",
    "tfrac": "frac",
}
_ALIASES |= {"ge": "geq", "le": "leq", "ne": "neq"}
_LETTERS = GREEK | {"ell": "ℓ", "infty": "∞", "ast": "*", "top": "T", "sum": "∑", "prod": "∏"}
_LETTERS |= {"int": "∫", "gt": ">", "lt": "<", "max": "max", "min": "min", "lim": "lim"}
_SCRIPT = re.compile(r"([_^]) ?(?:\{([^{}\\]*)\}|([^\s{}\\])(?![A-Za-z]{2}))")
_SCRIPT_LETTERS = {
    "_": dict(zip("0123456789+-=()ijknmtx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₙₘₜₓ", strict=True)),
    "^": dict(zip("0123456789+-=()injktT*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿʲᵏᵗᵀ*", strict=True)),
}
_SET_BRACES = str.maketrans("❴❵", "{}")


def _plain_macro(macro: re.Match[str]) -> str:
    """The space keeps a macro's name apart from a letter that replaces what follows it."""
    name = _ALIASES.get(macro[1], macro[1])
    is_crowded = macro.string.startswith(("\\", "_", "^"), macro.end())
    return _LETTERS.get(name, f"\\{name}{' ' * is_crowded}")


def _script(match: re.Match[str]) -> str:
    script, letters = (match[2] or match[3] or "").replace(" ", ""), _SCRIPT_LETTERS[match[1]]
    if all(character in letters for character in script):
        return "".join(letters[character] for character in script)
    return match[1] + _grouped(script)


def _grouped(text: str) -> str:
    text = text.strip()
    return f"({text})" if re.search(r"[-+ /=,]", text) else text


@cache
def _converter() -> Callable[[str], str]:
    from pylatexenc import latex2text

    def fraction(node: Any, l2tobj: Any) -> str:
        return "/".join(_grouped(l2tobj.nodelist_to_text([n])) for n in node.nodeargd.argnlist)

    replacements = {"frac": fraction, "{": "❴", "}": "❵", "|": "‖"}
    context = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(name, text) for name, text in replacements.items()]
    context.add_context_category("cognate", prepend=True, macros=macros)
    converter = latex2text.LatexNodes2Text(context, strict_latex_spaces="based-on-source")
    return lambda latex: str(converter.latex_to_text(latex))
