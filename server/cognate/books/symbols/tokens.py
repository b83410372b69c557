"""A sentence as words, marks and symbols."""

import re
from keyword import iskeyword
from typing import NamedTuple

from cognate.books.symbols.formulas import Subject, subjects
from cognate.books.symbols.units import is_unit
from cognate.text.spelling import GREEK, is_greek, is_symbolic, spell, symbol_parts

LONGEST_SENTENCE = 1200
"""In characters; the rest is not read."""


class Token(NamedTuple):
    text: str
    subjects: tuple[Subject, ...] = ()
    """The symbols that it stands for, if any."""


def tokenise(sentence: str) -> list[Token]:
    """The units after `g = 9.8` are left out: they look like symbols, and part g from its verb."""
    tokens: list[Token] = []
    for match in _TOKEN.finditer(sentence[:LONGEST_SENTENCE]):
        has_value = tokens and any(subject.form == "number" for subject in tokens[-1].subjects)
        if not (has_value and is_unit(match[0])):
            tokens.append(_token(match))
    return tokens


def may_hold_symbol(text: str) -> bool:
    """A quick test that passes over most ordinary prose."""
    return bool(_SIGN_OF_SYMBOL.search(text))


_MARKS = r"\u0300-\u036f′"
_TOKEN = re.compile(
    r"\$(?P<math>[^$]+)\$(?P<suffix>-[a-z]+|th\b)?|`(?P<code>[^`]+)`"
    r"|(?:[A-Za-z]\.){2,}|i\.e\b|e\.g\b|(?:etc|vs)\.|per capita|due to\b|(?:is |are )?equal to\b"
    r"|\w+n['’]t\b|['’](?:s|ll|d|ve|re|m)\b|\d+(?:\.\d+)?(?:e-?\d+)?(?![\w-])"
    rf"|(?P<word>[\w{_MARKS}]+(?:[-–/][\w{_MARKS}]+)*(?:(?<=\b\w)\*)?)"
    r"(?:\((?:[a-z], ?)?[a-z0](?:_?0)?\))?(?P<value> ?[=≈<>≤≥] ?-?\d[\d./]*(?<!\.))?|--+|\S"
)
_SPELT_GREEK = frozenset(name for name in GREEK if not name.lower().startswith("lam")) | {"lambda"}
_SIGN_OF_SYMBOL = re.compile(
    rf"[$Α-ωϵϕµ\u0300-\u036f₀-₉\U0001d400-\U0001d7ff]|`\w{{1,9}}[` =(]"
    rf"|\b(?:[A-Zb-z](?<!['’.].)|[A-Za-z][\d_]\w*|d[txyz]|a(?= is| =)"
    rf"|(?:{'|'.join(sorted(_SPELT_GREEK))})(?:[\d_]\w*)?)\b"
)
_CODE_NAME = re.compile(rf"([\w{_MARKS}]+)(?:\([\w, ]*\))?(\s*=\s*\S+)?")
_IS_THE = re.compile(r"(?: and `\w+`)? (?:is|are|holds|denotes|represents) the ")
_PLAIN_SYMBOL = re.compile(rf"[^\W\d_][{_MARKS}*]*(?:\d|[₀-ₜᵢⱼ]+|_\w+)?|d[txyz]")


def _token(match: re.Match[str]) -> Token:
    if match["math"] and not match["suffix"]:
        return Token(match[0], subjects(match["math"]))
    if match["code"] and (code := _CODE_NAME.fullmatch(match["code"])):
        name, form = code[1], "number" if code[2] else "alone"
        is_short = len(name) <= 3 and name[0].isalpha() and not iskeyword(name)
        is_symbol = is_short or is_symbolic(name)
        if not is_symbol and name == match["code"] and _IS_THE.match(match.string, match.end()):
            is_symbol, form = True, "word"
    elif name := match["word"]:
        form = "number" if match["value"] else "plain" if name.isascii() else "alone"
        is_symbol = _is_plain_symbol(name, match.string[match.end() : match.end() + 9])
    else:
        return Token(match[0])
    spelling = spell(name) if is_symbol else ""
    return Token(match[0], (Subject(spelling, "", form),) if spelling else ())


def _is_plain_symbol(word: str, after: str) -> bool:
    if word in ("a", "A", "I"):
        return after.startswith((" is ", " =", ":", ",", ")", " denotes", " and ", " the "))
    if word.isupper() and len(word) == 1 and after.startswith(("’", "'", ". ", ".,")):
        return False
    if word.isascii() and word.isalpha() and len(word) > 2:
        return word in _SPELT_GREEK
    is_greek_led = is_symbolic(word) and is_greek(symbol_parts(word)[0])
    return is_greek_led or bool(_PLAIN_SYMBOL.fullmatch(word) and is_symbolic(word))
