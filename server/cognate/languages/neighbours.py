"""What the characters around a word say of it. They hold in code that does not parse."""

import re

LETTER = r"[\w\u0300-\u036f\u2032]"
_NAMES_BACKWARDS = re.compile(rf"(?:\.{LETTER}+)*")
_CALLEE_BACKWARDS = re.compile(r"[\w.]*")
_BRACKET = re.compile(r"[()]")
_MODULE_PATH = re.compile(r"\s*(?:(?:from|package) +[\w.]+|import +(?:static +)?[\w.]+\.)")
_STRING_PREFIX = re.compile(r"(?:[rbfut]{1,2}|raw)[\"']", re.IGNORECASE)
_KEY = re.compile(
    r"""[\w)\]]\[\s*["']\0["']\s*\]|\b(?:get|pop|[Ss]ymbols?)\(\s*["']\0["']\s*[,)]"""
    r"""|(?:^|[({,])\s*["']\0["']\s*(?::|=>)"""
)
_KEY_REACH = 8


def qualifiers(before: str) -> tuple[str, ...]:
    """The dotted names before a word. The first is empty when they hang on an expression."""
    dotted = _NAMES_BACKWARDS.match(before[::-1])
    chain = dotted[0][::-1] if dotted else ""
    on_expression = before.removesuffix(chain).endswith(".")
    return ("",) * on_expression + tuple(chain.split(".")[:-1])


def callee(before: str) -> str:
    """What the innermost open bracket calls, as written."""
    backwards, depth = before[::-1], 0
    for bracket in _BRACKET.finditer(backwards):
        depth += 1 if bracket[0] == ")" else -1
        if depth < 0 and (name := _CALLEE_BACKWARDS.match(backwards, bracket.end())):
            return name[0][::-1]
    return ""


def is_key(before: str, after: str) -> bool:
    """Of a word in a string: `p["β"]`, `p.get("β")` and `{"β": 1}`, but not `title("β")`."""
    return _KEY.search(f"{before}\0{after[:_KEY_REACH]}") is not None


def is_string_prefix(line: str, column: int) -> bool:
    return _STRING_PREFIX.match(line, column) is not None


def is_module_name(line: str, column: int) -> bool:
    """Whether a word is a package or module on the way to what an import names, and no class."""
    match = _MODULE_PATH.match(line)
    return match is not None and column < match.end() and not line[column].isupper()
