"""The symbols that a name may be built on: `S0` is S at the start, and `dS` its rate of change."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from cognate.books.symbols.abbreviations import abbreviation_spelling
from cognate.books.symbols.vocabulary import words
from cognate.concepts.symbols.usage import is_word
from cognate.text.spelling import ACCENTS, GREEK, is_greek, is_letter, symbol_parts
from cognate.text.words import split_identifier


class Variant(NamedTuple):
    spelling: str
    wording: str = "{}"
    """Makes the name's meaning from the symbol's."""
    confidence: float = 1
    subscript: str = ""
    """What the name adds to the symbol, when only the chapter can tell its sense."""


@lru_cache(maxsize=1 << 12)
def variants(name: str) -> tuple[Variant, ...]:
    parts = symbol_parts(name)[:_MOST_PARTS]
    found = list(_variants(_separated(parts))) if parts else []
    if derivative := _DERIVATIVE.fullmatch(name):
        found += _built_on(symbol_parts(derivative[1]), "rate of change of {}", 0.9)
    short_words = [word for word in split_identifier(name) if len(word) > 1]
    if not _COUNTERS.intersection(short_words):
        found += [
            Variant(abbreviation_spelling(word), confidence=0.8)
            for word in short_words
            if word not in _PLAIN_WORDS and (not is_word(word) or word.upper() in name)
        ]
    return tuple(found)


_MOST_PARTS = 5
_LONGEST_SUFFIX = 4
_PLAIN_WORDS = words("var arg obj val res")
_DERIVATIVE = re.compile(r"d_?([^\W\d_]\w{0,8}?)_?d[txyz]")
_COUNTERS = words("idx index ind size len length shape label labels color count file name")
_HOLDERS = words(
    """val vals value values vec vector arr array list lst seq sequence series path paths grid range
    mat matrix hist history data samples draws sim traj s t ts n all func fn fun function f param"""
)
_SIDES = words("l r L R")
_ACTIONS = words("compute calc calculate get solve update find default new true")
_WORDINGS = {
    **dict.fromkeys(("0", "init", "initial", "start"), "initial {}"),
    **dict.fromkeys(("final", "end"), "final {}"),
    **dict.fromkeys(("next", "new"), "next {}"),
    **dict.fromkeys(("old", "prev"), "previous {}"),
    **dict.fromkeys(("hat", "est"), "estimated {}"),
    **dict.fromkeys(("mean", "avg"), "mean {}"),
    **dict.fromkeys(("ss", "steady"), "steady-state {}"),
    "max": "maximum {}",
    "min": "minimum {}",
    "eq": "equilibrium {}",
    "opt": "optimal {}",
    "dot": "rate of change of {}",
    "obs": "observed {}",
    "sq": "squared {}",
    **{
        word: f"{word} {{}}"
        for word in words("true exact left right low high total observed squared")
    },
}


def _separated(parts: tuple[str, ...]) -> tuple[str, ...]:
    """`Vmax`, `ql` and `gamm` hold a letter that nothing sets apart."""
    first, rest = parts[0], parts[1:]
    if len(first) == 1 or is_word(first.lower()) or len("".join(rest)) > _LONGEST_SUFFIX:
        return parts
    clipped = [
        letter for name, letter in GREEK.items() if len(first) > 2 and name.startswith(first)
    ]
    if clipped:
        return (clipped[0], *rest)
    if first[1:] in _WORDINGS or first[1:] in _HOLDERS or first[1:] in _SIDES:
        return (first[0], first[1:], *rest)
    return parts


def _variants(parts: tuple[str, ...]) -> Iterator[Variant]:
    letter, subscript = parts[0], "".join(parts[1:])
    yield Variant(letter + subscript)
    if len(parts) == 1 and (len(letter) > 4 or is_word(letter.lower()) or is_letter(letter)):
        return
    yield from (Variant(other, confidence=0.85) for other in _other_cases(letter + subscript))
    if letter in "dδ" and subscript:
        yield Variant(f"Δ{subscript}", confidence=0.95)
    if letter == "d" and subscript and (subscript[0].isupper() or is_greek(subscript[0])):
        yield Variant(subscript, "change in {}", 0.85)
    elif letter in _ACTIONS and subscript:
        yield from _built_on(parts[1:], "{}", 0.85)
    elif letter == "δ" and subscript in ("t", "x", "y", "z"):
        return
    elif is_letter(letter) and letter != "d" and parts[-1] not in _COUNTERS:
        yield from _without_last(parts)


def _without_last(parts: tuple[str, ...]) -> Iterator[Variant]:
    stem, last = parts[:-1], parts[-1]
    if last in _HOLDERS:
        yield from _built_on(stem, "{}", 0.95 if len(last) > 1 or is_greek(stem[0]) else 0.8)
    elif parts == ("σ", "2"):
        yield from _built_on(stem, _WORDINGS["squared"], 0.9)
    elif last in _WORDINGS:
        yield from _built_on(stem, _WORDINGS[last], 0.9)
    elif len(last) == 2 and last.endswith("s"):
        yield from _built_on((*stem, last[:-1]), "{}", 0.9)
    elif len(last) == 1 or last in ACCENTS or is_greek(stem[0]):
        is_label = last.isdigit() or last.isupper() or last in _SIDES
        confidence = (0.75 if is_label else 0.5) + 0.15 * is_greek(stem[0])
        yield from (v._replace(subscript=last) for v in _built_on(stem, "{}", confidence))
    elif len(stem) == 1 and stem[0] not in "nN" and is_word(last):
        yield Variant(stem[0], f"{{}} ({last})", 0.6, last)


def _built_on(parts: tuple[str, ...], wording: str, confidence: float) -> Iterator[Variant]:
    for inner in _variants(parts):
        yield inner._replace(
            wording=wording.format(inner.wording), confidence=confidence * inner.confidence
        )


def _other_cases(spelling: str) -> list[str]:
    """Code often changes the case of a symbol with a subscript, but `r` is never `R`."""
    letter, subscript = spelling[0], spelling[1:]
    letters = (letter,) if is_greek(letter) else (letter, letter.upper())
    cases = {first + rest for first in letters for rest in (subscript.lower(), subscript.upper())}
    return sorted(cases - {spelling}) if subscript.isalpha() else []
