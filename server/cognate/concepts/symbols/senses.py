"""Choosing among the things that one chapter says of a symbol."""

import re

from msgspec.structs import replace

from cognate.books.records import Symbol
from cognate.books.symbols.names import is_telling
from cognate.concepts.symbols.chapters import Chapter
from cognate.concepts.symbols.notation import is_customary
from cognate.concepts.symbols.surroundings import Surroundings
from cognate.concepts.symbols.usage import is_count, is_unpacked, is_whole_number
from cognate.languages.identifier import Identifier
from cognate.text.words import singular


def likeliest(chapter: Chapter, spelling: str, around: Surroundings) -> Symbol | None:
    """The reading that is sure, repeated, specific, in force at the code, and in its words."""
    symbols = chapter.symbols.get(spelling, [])[:_MOST_READINGS]
    symbols = [symbol for symbol in symbols if suits(around.identifier, symbol.name)]
    if symbols and is_whole_number(around.identifier):  # `T = 500` is not the series Tₜ.
        series = {symbol.sentence for symbol in chapter.symbols.get(f"{spelling}t", ())}
        symbols = [s for s in symbols if s.sentence not in series or _COUNT.search(s.name)]
    symbols = [
        replace(symbol, score=_with_custom(symbol.score))
        if is_customary(spelling, symbol.name)
        else symbol
        for symbol in symbols
    ]
    if len(symbols) <= 1:
        return next(iter(symbols), None)
    words = [{singular(w) for w in s.name.lower().split() if is_telling(w)} for s in symbols]
    place = chapter.place_of(around.identifier)

    def merit(at: int) -> float:
        symbol = symbols[at]
        others = [(s, bool(words[i] & words[at])) for i, s in enumerate(symbols) if i != at]
        support = sum(other.score for other, agrees in others if agrees)
        rivals = [other.passage for other, agrees in others if other.score > 0.5 and not agrees]
        return (
            symbol.score
            + 0.08 * min(support, 2.5)
            - (0.15 if place is None else 0.35) * _is_displaced(symbol.passage, rivals, place)
            + 0.06 * min(len(symbol.name.split()), 2)
            + 0.08 * bool(words[at] & around.words)
        )

    return _fullest(symbols[max(range(len(symbols)), key=merit)], symbols)


def suits(identifier: Identifier, name: str) -> bool:
    """Whether a meaning agrees with what the code shows of the value."""
    if is_count(identifier) and not _COUNT.search(name):
        return False
    return bool(_SEVERAL.search(name)) or not is_unpacked(identifier)


_MOST_READINGS = 16
_CUSTOM_ODDS = 4
"""How much likelier a reading is when the letter usually means that."""
_SEVERAL = re.compile(r"vector|state|solution|position|point|pair|\ws$")
_COUNT = re.compile("number|size|dimension|length|order|degree|horizon|count|date|population")


def _with_custom(probability: float) -> float:
    return _CUSTOM_ODDS * probability / (1 + (_CUSTOM_ODDS - 1) * probability)


def _is_displaced(passage: int, rivals: list[int], code: int | None) -> bool:
    """The last meaning above the code holds; for code elsewhere, the chapter's first."""
    if code is None:
        return any(rival < passage for rival in rivals)
    return passage > code or any(passage < rival <= code for rival in rivals)


def _fullest(best: Symbol, symbols: list[Symbol]) -> Symbol:
    """Where one sentence says "price" and another "strike price", the second tells more."""
    if sum(map(is_telling, best.name.split())) > 2:
        return best
    fuller = [s for s in symbols if s.score >= 0.35 and f" {best.name} " in f" {s.name} "]
    fullest = max(fuller, key=lambda s: (s.name != best.name, s.score), default=best)
    return replace(fullest, score=best.score)
