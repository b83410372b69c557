"""The symbols that a name may be built on: `S0` is S at the start, and `dS` its rate of change."""

from collections.abc import Iterator
from typing import NamedTuple

from cognate.books.symbols.vocabulary import words
from cognate.text.spelling import is_greek, is_letter, spell, symbol_parts


class Variant(NamedTuple):
    spelling: str
    wording: str
    """Makes the name's meaning from the symbol's."""
    confidence: float


def variants(name: str) -> Iterator[Variant]:
    """Likeliest first."""
    if parts := symbol_parts(name):
        yield from _variants(parts)


_HOLDERS = words(
    """val vals value values vec vector arr array list lst seq sequence series path paths grid range
    mat matrix hist history data samples draws sim traj s t ts all func fn fun f param star_vals"""
)
_WORDINGS = {
    **dict.fromkeys(("0", "init", "initial", "start"), "initial {}"),
    **dict.fromkeys(("final", "end"), "final {}"),
    **dict.fromkeys(("max",), "maximum {}"),
    **dict.fromkeys(("min",), "minimum {}"),
    **dict.fromkeys(("next", "new"), "next {}"),
    **dict.fromkeys(("old", "prev"), "previous {}"),
    **dict.fromkeys(("hat", "est"), "estimated {}"),
    **dict.fromkeys(("mean", "avg"), "mean {}"),
    **dict.fromkeys(("ss",), "steady-state {}"),
    **dict.fromkeys(("eq",), "equilibrium {}"),
    **dict.fromkeys(("opt",), "optimal {}"),
    **dict.fromkeys(("dot",), "rate of change of {}"),
    **{word: f"{word} {{}}" for word in words("true exact left right low high total")},
}


def _variants(parts: tuple[str, ...]) -> Iterator[Variant]:
    whole = "".join(parts)
    yield Variant(whole, "{}", 1)
    if len(parts) == 1 and 1 < len(whole) <= 5 and (whole[0].isupper() or whole[1:] in _WORDINGS):
        parts = (whole[0], whole[1:])
    for other in _other_cases(parts):
        yield Variant(other, "{}", 0.85)
    if whole[0] == "d" and len(whole) == 2:
        yield Variant(f"Δ{whole[1]}", "{}", 0.95)
    if parts[0] == "δ" and len(parts) > 1:
        yield Variant("Δ" + "".join(parts[1:]), "{}", 0.95)
    if len(parts) == 1:
        return
    if parts[0] == "d" and (parts[1][0].isupper() or is_greek(parts[1])):
        yield Variant(spell("".join(parts[1:]).removesuffix("dt")), "change in {}", 0.85)
    *stem, last = parts
    if not is_letter(stem[0]):
        return
    if last in _HOLDERS:
        wording, confidence = "{}", 0.95
    elif last in _WORDINGS:
        wording, confidence = _WORDINGS[last], 0.9
    else:
        wording, confidence = "{}", 0.8 if is_greek(stem[0]) else 0.6
    for inner in _variants(tuple(stem)):
        yield Variant(inner.spelling, wording.format(inner.wording), confidence * inner.confidence)


def _other_cases(parts: tuple[str, ...]) -> Iterator[str]:
    """Code often changes the case of a subscript, but `r` is never `R`."""
    letter, subscript = parts[0], "".join(parts[1:])
    if is_letter(letter) and subscript.isalpha():
        yield from {letter + subscript.lower(), letter + subscript.upper()} - {letter + subscript}
