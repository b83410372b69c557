"""Which symbols a formula is about: `0 < r < 1` is about r, and `a + b` about none."""

import re
from functools import lru_cache
from typing import NamedTuple

from cognate.text.spelling import ACCENTS, is_greek, is_letter, symbol_parts


class Subject(NamedTuple):
    spelling: str
    family: str
    """The spelling without its running index, which code leaves out: `x` for `x_{t+1}`."""
    form: str
    """How it stands in its formula: alone, call, factor, inverse, square, horizon, number, equal,
    bound or member; plain, for ASCII that nothing marks as mathematics; or word, for a longer name
    in a code span.
    """


@lru_cache(maxsize=1 << 12)
def subjects(latex: str) -> tuple[Subject, ...]:
    """In order. Several for `a, b > 0` and for `a = 1, b = 2`."""
    latex = _LAYOUT.sub(" ", latex[:_LONGEST_FORMULA]).strip(" .,;")
    for _ in range(2):
        latex = _GROUP.sub(lambda group: group[0].translate(_HIDDEN), latex)
    if listed := _SEQUENCE.fullmatch(latex):
        latex = (listed[1] or listed[2] or "").translate(_SHOWN)
    if horizon := _TIME_RANGE.fullmatch(latex):
        return Subject("t", "", "member"), Subject(horizon[1], "", "horizon")
    if "dots" in latex or "..." in latex:
        latex = re.sub(r"_\{?[01]\}?\s*$", "_i", latex.partition(",")[0])
    found = [_subject(clause) for clause in latex.split(",")[:_MOST_SUBJECTS]]
    if not found[0]:
        return ()
    return tuple(subject for subject in found if subject)


_LONGEST_FORMULA = 240
_MOST_SUBJECTS = 8
_LAYOUT = re.compile(
    r"\\(?:begin|end|label|tag)\{[^{}]*\}|\\(?:left|right|big|q?quad|displaystyle)\b|\\[,;!: ]|[&~]"
)
_GROUP = re.compile(r"\{[^{}]*\}|\([^()]*\)|\[[^\[\]]*\]")
_TIME_RANGE = re.compile(r"t ?= ?[\d, ]+(?:\\[lc]?dots|\.\.\.),? *([A-Z])(?: ?[-+] ?1)?")
_INVERSE = re.compile(r"1 ?/ ?(.+)|\\d?frac ?\{1\} ?\{(.+)\}|(.+)\^\{-1\}")
_SQUARE = re.compile(r"(.+)\^(?:2|\{2\})")
_HIDDEN = str.maketrans(",=<>", "\ue000\ue001\ue002\ue003")
_SHOWN = {hidden: shown for shown, hidden in _HIDDEN.items()}
_SEQUENCE = re.compile(r"\\\{(.*)\\\}(?: ?[_^] ?(?:\{[^{}]*\}|\\?\w+))*|\(([^()]*)\)")
_RELATION = re.compile(
    r"(:?=|\\(?:equiv|approx|coloneqq|triangleq)(?![a-z])|[≈≡])"
    r"|(\\(?:in|sim|colon|subset)(?![a-z])|[:∈])|([<>≤≥]=?|\\(?:[lg]eq?|[lg]t|neq?|ll|gg)(?![a-z]))"
)
_NUMBER = re.compile(r"\s*[-+]?\s*[\d.]")
_CALL = re.compile(r"(.+?)\s*(?:\([^()]*\)|\[[^\[\]]*\])")
_AT_THE_START = re.compile(r"[(\ue000] ?(?:t ?\ue001 ?)?0 ?\)$")
"""`y(0)` and `u(x, t=0)` are what code calls y0 and u0."""
_RUNNING_INDEX = re.compile(
    r"\s*[_^]\s*(?:[tijkn](?![a-z])"
    r"|\{\s*\(?(?:(?:[tijkn]{1,2}|T(?= ?[-+]))(?: ?[-+] ?[\d/]+)?[ \ue000]*){1,3}\)?\s*\})"
)
_SIDE_BY_SIDE = re.compile(r"(\\[A-Za-z]+|[^\W_])(?:_\w|_\{[^{}]*\})?")
_SCRIPTS_AND_STYLE = re.compile(r"[_^]\s*(?:\{.*\}|\\[A-Za-z]+(?:\{.*\})?|\S)")
_POWER = re.compile(r"\^\s*\{?\s*(?:[1-9T-]|\\top)")


def _subject(clause: str) -> Subject | None:
    relation = _RELATION.search(clause)
    if not relation:
        return _symbol(clause, "alone")
    left, right = clause[: relation.start()], clause[relation.end() :]
    if relation[3]:
        return _symbol(_RELATION.split(right)[0] if _NUMBER.match(left) else left, "bound")
    return _symbol(left, "member" if relation[2] else "number" if _NUMBER.match(right) else "equal")


def _symbol(latex: str, form: str) -> Subject | None:
    latex = latex.strip()
    if (inverse := _INVERSE.fullmatch(latex)) and form == "alone":
        latex, form = inverse[inverse.lastindex or 0], "inverse"
    if (square := _SQUARE.fullmatch(latex)) and form == "alone":
        latex, form = square[1], "square"
    if call := _CALL.fullmatch(latex):
        is_initial = _AT_THE_START.search(latex) and not re.search(r"[_^]", call[1])
        latex, form = call[1] + "_0" * bool(is_initial), "call" if form == "alone" else form
    unindexed = _RUNNING_INDEX.sub("", latex)
    parts, family = symbol_parts(latex.replace("\ue000", "")), symbol_parts(unindexed)
    if not family or not family[0][0].isalpha() or _POWER.search(latex):
        return None
    letters = [p for p in symbol_parts(_SCRIPTS_AND_STYLE.sub("", latex)) if p not in ACCENTS]
    if len(letters) > 1 and all(map(is_letter, letters)) and letters[0] not in "Δd":
        first = _SIDE_BY_SIDE.match(latex)
        if first and is_greek(letters[0]) and form in ("alone", "call"):
            return Subject("".join(symbol_parts(first[0])), "", "factor")
        return None
    return Subject(
        "".join(parts or family), "".join(family) if parts and parts != family else "", form
    )
