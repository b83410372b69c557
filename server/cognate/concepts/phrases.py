"""Names and prose as words that match whatever their case, accents, spelling or inflection."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from Stemmer import Stemmer

from cognate.text.words import singular, split_identifier

Words = tuple[str, ...]

_ACCENT_OR_POSSESSIVE = re.compile(r"[\u0300-\u036f]|['’]s\b")
_BRITISH_S = re.compile(r"s(?<=\w\w[iy]s)(?=(?:e[dsr]?|ers|ing|ations?|able|ability)\b)")
_BRITISH_U = re.compile(r"ur(?<=\w{3}our)(?!c)")
_LETTERS_OR_DIGITS = re.compile(r"[^\W\d_]+|\d+")
_TOKEN = re.compile(r"\w+(?:['’]s\b)?")
_TOKEN_OR_PAUSE = re.compile(rf"{_TOKEN.pattern}|[,;:()]|\.(?!\w)")
_STEMMER = Stemmer("english", 0)


@lru_cache(maxsize=1 << 15)
def name_words(name: str) -> Words:
    """The words of an identifier, in lower case and American spelling."""
    return tuple(_american(" ".join(split_identifier(_unaccented(name)))).split())


def phrase_words(phrase: str) -> Words:
    """Likewise, and each in the singular."""
    return tuple(map(singular, name_words(phrase)))


def phrases_words(phrases: Sequence[str]) -> list[list[str]]:
    """The words of many one-line phrases, in a few passes over them all."""
    text = _american(_unaccented("\n".join(phrases)).lower())
    return list(map(_LETTERS_OR_DIGITS.findall, text.split("\n"))) if phrases else []


def prose_words(text: str) -> list[str]:
    """Words in order, with an empty one at each pause, which no phrase can span."""
    return list(chain.from_iterable(map(_words_or_pause, _TOKEN_OR_PAUSE.findall(text))))


def stems(text: str) -> frozenset[str]:
    """The distinct stems of prose or code."""
    return frozenset(chain.from_iterable(map(_token_stems, set(_TOKEN.findall(text)))))


@lru_cache(maxsize=1 << 15)
def stem(word: str) -> str:
    return str(_STEMMER.stemWord(word))


def stem_all(words: Sequence[str]) -> list[str]:
    return list(_STEMMER.stemWords(words))


@lru_cache(maxsize=1 << 15)
def _token_stems(token: str) -> Words:
    return tuple(map(stem, name_words(token)))


@lru_cache(maxsize=1 << 14)
def _words_or_pause(token: str) -> Words:
    return name_words(token) or ("",)


def _unaccented(text: str) -> str:
    if text.isascii() and "'" not in text:
        return text
    return _ACCENT_OR_POSSESSIVE.sub("", unicodedata.normalize("NFKD", text))


def _american(text: str) -> str:
    return _BRITISH_U.sub("r", _BRITISH_S.sub("z", text))
