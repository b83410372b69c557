"""What a name, and the statement that binds it, say about whether it can be a symbol."""

import re

from cognate.books.symbols.tagging import usual_tag
from cognate.books.symbols.vocabulary import words
from cognate.languages.facts import Kind
from cognate.languages.identifier import Identifier
from cognate.text.spelling import is_greek, is_symbolic, show, symbol_parts


def is_plumbing(identifier: Identifier) -> bool:
    """Counters, scratch values, files and figures, whatever a text may call their letter."""
    name = identifier.name
    if name.lower().strip("_").rstrip("0123456789") in _PLUMBING:
        return True
    if len(name) == 1 and re.search(rf"(?<![\w.]){name}\.(?!T\b)\w(?:_\w)?\b", identifier.code):
        return True  # `p.β` shows p to be a record of symbols.
    binding = _BINDING.match(identifier.statement)
    bound = next(filter(None, binding.groups()), "") if binding else ""
    return name in re.findall(r"\w+", bound) and not is_mathematical(name)


def holds_numbers(identifier: Identifier) -> bool:
    """Unless its declared type says otherwise. Elsewhere a type may be only a function's name."""
    is_declared = identifier.language == "java" or identifier.kind is Kind.PARAMETER
    return not (is_declared and identifier.type) or bool(_NUMERIC_TYPE.search(identifier.type))


def is_count(identifier: Identifier) -> bool:
    """`n = 100` and `m = len(x)` count something, whatever else the text uses the letter for."""
    is_length = _is_assigned(identifier, r"len(?:gth)?\(|[\w.]+\.(?:shape|size)")
    return is_length or (identifier.name in ("n", "N") and is_whole_number(identifier))


def is_unpacked(identifier: Identifier) -> bool:
    """`S, I, R = u` shows that u holds several things."""
    return identifier.name in _UNPACKING.findall(identifier.code)


def is_stage(identifier: Identifier) -> bool:
    """`k2 = f(y + h * k1)` numbers the stages of a calculation, which have nothing to do with k."""
    numbered = _NUMBERED.fullmatch(identifier.name)
    return bool(numbered and numbered[1] in _STAGE.findall(identifier.code))


def is_whole_number(identifier: Identifier) -> bool:
    return identifier.name in tuple("nmNMT") and _is_assigned(identifier, r"\d[\d_]+(?![.\de])")


def is_terse(name: str) -> bool:
    """A symbol, or an abbreviation too short to explain itself."""
    letters = "".join(symbol_parts(name)).lower().rstrip("0123456789")
    if is_symbolic(name):
        return not name.lower().startswith("n_") or len(letters) <= 3
    return 0 < len(letters) <= 4 and not is_word(letters)


def is_word(letters: str) -> bool:
    return bool(usual_tag(letters)) and (len(letters) > 3 or letters in _SHORT_WORDS)


def is_mathematical(name: str) -> bool:
    """Programmers outside mathematics do not name things `β`, `R0` or `x_hat`."""
    parts = symbol_parts(name)
    return is_symbolic(name) and (is_greek(parts[0]) or (len(parts) > 1 and len(parts[1]) == 1))


def displayed(name: str) -> str:
    """The name as mathematics shows it; empty when it is not a symbol."""
    return show(symbol_parts(name)) if is_symbolic(name) else ""


_PLUMBING = words(
    """ii jj it rng idx tmp fig ax axs axes plt self cls this args kwargs df np pd res ret out obj
    foo bar baz msg err exc buf ctx fn fp fd cb val str len cur ptr pos arr lst col ind var
    sql url db id pk qs num off"""
) | {""}
_SHORT_WORDS = words(
    "add age all day end fit gap get key low map max min new old raw row run set sum tax top"
)
_NUMERIC_TYPE = re.compile(
    r"int|long|short|float|double|real|complex|number|decimal|array|tensor|vector|matrix|^T$",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"([A-Za-z])_?[1-9]")
_STAGE = re.compile(r"^\s*([A-Za-z])_?[2-9] ?= ?[^=\n]*?\w\([^\n]*\b\1_?[1-8]\b", re.MULTILINE)
_UNPACKING = re.compile(r"\w, ?\w+\)? ?= ?(\w+)$", re.MULTILINE)
_BINDING = re.compile(
    r"for \(?(\w+)[^=:]{0,60}? (?:in|∈) (?:p?range|enumerate|eachindex|\d+:)"
    r"|for ?\(int (\w+)"
    r"|for (\w+) ?= ?\d+:|(?:with|except|import) .* as (\w+)"
    r"|([\w, ]{1,40})= ?(?:plt\.|pyplot\.|ax\w*\.|fig\.|open\(|plot!?\(|re\.)"
)


def _is_assigned(identifier: Identifier, value: str) -> bool:
    assignment = re.search(rf"\b(\w) ?= ?(?:{value})", identifier.statement)
    return bool(assignment and assignment[1] == identifier.name)
