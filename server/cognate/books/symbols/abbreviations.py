"""Abbreviations that a sentence spells out: "the susceptible-infected-recovered (SIR) model"."""

import re
from collections.abc import Iterator

from cognate.books.symbols.names import LONGEST_NAME
from cognate.books.symbols.tagging import is_capitalised_common, usual_tag


def abbreviation_spelling(word: str) -> str:
    """The spelling under which an abbreviation is kept, apart from any symbol's."""
    return f"({word.lower()})"


def abbreviations(sentence: str) -> Iterator[tuple[str, str]]:
    """Each spelling with its name."""
    for match in _SHORT_FORM.finditer(sentence):
        before = sentence[max(0, match.start() - 120) : match.start()].split()[-LONGEST_NAME + 1 :]
        tails = (" ".join(before[start:]).strip('"“”') for start in range(len(before))[::-1])
        if long_form := next((tail for tail in tails if spells_out(tail, match[1])), None):
            if sentence.startswith(long_form) and is_capitalised_common(long_form.split()[0]):
                long_form = (
                    long_form[0].lower() + long_form[1:] if long_form[1:].islower() else long_form
                )
            name = f"{long_form} ({match[1]})"
            is_noun = match[2] and usual_tag(match[2]) == "N" and not match[2].endswith("s")
            fits = len(name.split()) < LONGEST_NAME
            yield (
                abbreviation_spelling(match[1]),
                f"{name} {match[2]}" if is_noun and fits else name,
            )
    for match in _LONG_FORM.finditer(sentence):
        if spells_out(match[2], match[1]) and len(match[2].split()) < LONGEST_NAME:
            yield abbreviation_spelling(match[1]), f"{match[2]} ({match[1]})"


def spells_out(phrase: str, short: str) -> bool:
    """Whether the initials of a phrase, with or without its small words, are the short form."""
    words = re.split(r"[-–—/ ,]+", phrase.lower())
    if not all(word.replace("'", "").isalpha() for word in words) or words[0] in _SMALL_WORDS:
        return False
    pattern = "".join(f"{word[0]}?" if word in _SMALL_WORDS else word[0] for word in words)
    return bool(re.fullmatch(pattern, short.lower().rstrip("0123456789")))


_SHORT_FORM = re.compile(r"\((?:or )?([A-Z][A-Za-z]{0,5}[A-Z]\d?)s?[),;](?: ([a-z]+))?")
_LONG_FORM = re.compile(r"\b([A-Z]{2,7}) (?:\(|stands for )([A-Za-z][-A-Za-z ,]{5,80}?)[).]")
_SMALL_WORDS = frozenset({"of", "the", "and", "in", "for", "to", "with", "a", "on", "by", "plus"})
