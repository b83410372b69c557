"""A passage's text as sentences."""

import re


def split_sentences(text: str) -> list[str]:
    """Never splits inside `$mathematics$` or a code span, nor after an abbreviation or initial."""
    sentences, start = [], 0
    for match in _BOUNDARY.finditer(text):
        if match["stop"] and not _ABBREVIATION.search(
            text, max(match.start() - 8, 0), match.start()
        ):
            sentences.append(text[start : match.end("stop")])
            start = match.end()
    return [*sentences, text[start:]] if text[start:] else sentences


_BOUNDARY = re.compile(r"\$[^$]*\$|`[^`]*`|(?P<stop>[.!?][\ufdd0\"”’)]{0,3}) (?![a-z(\d])")
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|cf|vs|al|Figs?|Eqs?|Sec|Ch|Dr|Mrs?|Prof|St)|\. ?[A-Z])$"
)
