"""Names and prose as words that match whatever their case, accents, spelling or inflection."""

import re
import unicodedata
from functools import lru_cache

from Stemmer import Stemmer

from cognate.text.words import singular, split_identifier

Words = tuple[str, ...]

_ACCENT_OR_POSSESSIVE = re.compile(r"[\u0300-\u036f]|['’]s\b")
_BRITISH = re.compile(r"(?<=\w\w[iy])s(?=(?:e|ed|er|ing|ation|able|ability)$)|(?<=\w{3}o)u(?=r)")
_STEMMER = Stemmer("english", 0)


@lru_cache(maxsize=1 << 16)
def phrase_words(phrase: str) -> Words:
    """The plain words of an identifier or a short phrase."""
    if not phrase.isascii() or "'" in phrase:
        phrase = _ACCENT_OR_POSSESSIVE.sub("", unicodedata.normalize("NFKD", phrase))
    return tuple(map(plain, split_identifier(phrase)))


@lru_cache(maxsize=1 << 16)
def plain(word: str) -> str:
    """A lower-case word in the singular and in American spelling."""
    return _BRITISH.sub(lambda letter: "z" if letter[0] == "s" else "", singular(word))


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    return str(_STEMMER.stemWord(word))
