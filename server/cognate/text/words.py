"""Identifiers as words."""

import re
from functools import lru_cache

_LOWER = r"[^\W\dA-Z_]"
_WORD = re.compile(rf"[A-Z]{{2,}}s(?!{_LOWER})|[A-Z]+(?!{_LOWER})|[A-Z]?{_LOWER}+|\d+")
_IRREGULAR = {"series": "series", "species": "species", "matrices": "matrix", "indices": "index"}


@lru_cache(maxsize=1 << 16)
def split_identifier(name: str) -> tuple[str, ...]:
    """Lower-case words of a name in any casing: `parseHTTPHeader2` is parse, http, header, 2."""
    return tuple(word.lower() for word in _WORD.findall(name))


def singular(word: str) -> str:
    """Undo a regular English plural of a lower-case word."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "shes", "tches", "rches", "nches")):
        return word[:-2]
    return word[:-1]
