"""Parts of speech, one letter a token, so that grammar can be written as regular expressions.

N noun        J adjective   V verb        G -ing form    D participle   R adverb     M number
T determiner  P preposition C and, or     b is, are, be  o of           t to         s 's
w which, that k pronoun     m auxiliary   x other word   S symbol       E other formula or code
Punctuation stands for itself: , : ( ) = and a dash; any other mark is a full stop.
"""

import re
from collections.abc import Sequence
from functools import cache

import msgspec

from cognate.books.symbols.tokens import Token
from cognate.store.models import MODELS

LEXICON = MODELS / "symbols" / "lexicon.json"


class Lexicon(msgspec.Struct, frozen=True):
    """A hidden Markov model, as costs: negative logarithms in tenths."""

    words: dict[str, str]
    """Word, or `-` and an ending for unknown words, to its tags and their costs: `N2 V31`."""
    steps: dict[str, int]
    """The cost of one tag following two others, keyed by all three."""


def tag(tokens: Sequence[Token]) -> str:
    """The likeliest tags, by the Viterbi algorithm."""
    steps = lexicon().steps
    paths = {"..": (0, "")}
    for token in tokens:
        extended: dict[str, tuple[int, str]] = {}
        for letter, word_cost in _choices(token):
            for last, (cost, path) in paths.items():
                cost += word_cost + steps.get(last + letter, _UNSEEN_STEP)
                if (state := last[1] + letter) not in extended or cost < extended[state][0]:
                    extended[state] = (cost, path + letter)
        paths = extended
    return min(paths.values())[1]


def fixed_tag(token: Token) -> str:
    """The tag of a token that is not an open word; empty otherwise."""
    text = token.text
    if token.subjects:
        return "S"
    if text[0] in "$`" and len(text) > 1:
        return "E" if text[-1] in "$`" else "J"
    if not text[0].isalnum():
        return _MARK_TAGS.get(text, "-" if text[0] in "-–—" else ".")
    return "m" if text.endswith(("n't", "n’t")) else _WORD_TAGS.get(text.lower(), "")


def usual_tag(word: str) -> str:
    """The commonest tag of a lower-case word; empty for a word that is not known."""
    return _WORD_TAGS.get(word) or lexicon().words.get(word, "")[:1]


def is_capitalised_common(word: str) -> bool:
    """Whether it is a known word with no capitals but the first of each part."""
    parts = re.split("[-/]", word)
    is_capitalised = word[0].isupper() and all(part[1:].islower() for part in parts)
    return is_capitalised and bool(usual_tag(parts[0].lower()))


def endings(word: str) -> list[str]:
    """The keys that stand for an unknown word, most telling first."""
    return [f"-{'-' * ('-' in word)}{word[len(word) - size :]}" for size in (3, 2, 1, 0)]


@cache
def lexicon() -> Lexicon:
    return msgspec.json.decode(LEXICON.read_bytes(), type=Lexicon)


_UNSEEN_STEP = 30
_MARK_TAGS = {mark: mark for mark in ",:()="} | {
    "'s": "s",
    "’s": "s",
    "'ll": "m",
    "’ll": "m",
    "[": "(",
    "]": ")",
}
_MARK_TAGS |= dict.fromkeys("\"“”'‘’*", "q") | {"&": "C"}
_WORD_TAGS = dict.fromkeys(("is", "are", "be", "was", "were", "being", "been"), "b")
_WORD_TAGS |= {"of": "o", "to": "t", "and": "C", "or": "C", "a": "T", "i.e.": "x", "e.g.": "x"}
_WORD_TAGS |= {"per capita": "J", "due to": "P"}
_WORD_TAGS |= dict.fromkeys(("equal to", "is equal to", "are equal to"), "b")


def _choices(token: Token) -> list[tuple[str, int]]:
    if letter := fixed_tag(token):
        return [(letter, 0)]
    words, word = lexicon().words, token.text.lower()
    entry = words.get(word) or next(words[key] for key in endings(word) if key in words)
    return [(choice[0], int(choice[1:])) for choice in entry.split()]
