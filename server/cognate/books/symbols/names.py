"""From a noun phrase and what hangs on it to a name of at most eight words."""

import re
from collections.abc import Sequence
from itertools import dropwhile
from typing import NamedTuple

from cognate.books.symbols import vocabulary
from cognate.books.symbols.clauses import Chunk, Clause
from cognate.books.symbols.tagging import is_capitalised_common, usual_tag
from cognate.books.symbols.vocabulary import QUANTITIES
from cognate.text.words import singular

LONGEST_NAME = 8


class Name(NamedTuple):
    words: tuple[str, ...]
    head: str
    """The noun that says what kind of thing it is, in the singular."""
    determiner: str = ""

    @property
    def is_vague(self) -> bool:
        """Whether it explains nothing, like "positive constant"."""
        words = [word for word in self.words if word != "time" or self.head != "series"]
        nouns = {singular(word.lower()) for word in words} & _PAIRING_NOUNS
        is_pair = len(nouns) > 1 and singular(words[0]) in QUANTITIES
        is_pair |= " ".join(words[-2:]) in _SET_PHRASES
        return self.head in vocabulary.NOT_MEANINGS or not (is_pair or any(map(is_telling, words)))

    @property
    def text(self) -> str:
        """Without the capitals of a title."""
        later = [word for word in self.words[1:] if len(word) > 3]
        is_title = (
            later and all(word[0].isupper() for word in later) and later[-1] == self.words[-1]
        )
        words = [w.lower() if is_title and is_capitalised_common(w) else w for w in self.words]
        return shortened(re.sub(r" (?=['’]s\b|[,)])|(?<=\() ", "", " ".join(words)))


def name_at(clause: Clause, start: int, end: int | None = None) -> Name:
    """The noun phrase at `start` with as much of its tail, short of `end`, as fits."""
    letters, chunks = clause.letters[:end], clause.chunks
    first, head = chunks[start], singular(chunks[start].head)
    if first.words == ("terms",) and letters.startswith("on", start + 1):
        return name_at(clause, start + 2, end)
    carried = (_STOOD_FOR if head in _STAND_INS else _CARRIED).match(letters, start + 1)
    if carried and head in vocabulary.CARRIERS and Name(first.words, head).is_vague:
        return name_at(clause, carried.end() - 1, end)
    kept, at = [Chunk((*dropwhile(_is_filler, first.words[:-1]), first.words[-1]))], start + 1
    if own_symbol := _OWN_SYMBOL.match(letters, at):
        at = own_symbol.end()
    while tail := _TAIL.match(letters, at):
        more = chunks[at : tail.end()]
        if tail["clause"] and letters[at] in "VbmvR":
            if head not in _SHARES or len(kept) == 1:
                break
            more = [Chunk(("that",)), *more]
        is_another_symbols = letters[tail.end() : tail.end() + 1] in ("S", "E")
        if (
            more[0].head in _ENDS_NAME
            or (more[-1].head in _ASIDES and more[0].head not in ("of", "per"))
            or more[-1].head in ("has", "have")
            or singular(more[-1].head) in vocabulary.NOT_MEANINGS
            or (is_another_symbols and tail[0][0] not in "oDG" and not tail["clause"])
            or (is_another_symbols and is_bare_quantity(more[-1]) and head not in QUANTITIES)
            or len(phrase_words([*kept, *more], articles=False)) > LONGEST_NAME
        ):
            break
        kept, at = [*kept, *more], tail.end()
    words = phrase_words(kept, articles=len(phrase_words(kept, articles=True)) <= LONGEST_NAME)
    return Name(words[-LONGEST_NAME:], head, first.determiner)


def shortened(name: str) -> str:
    """At most eight words, the last of which does not leave the reader waiting."""
    words = name.split()[:LONGEST_NAME]
    while len(words) > 1 and usual_tag(words[-1]) in tuple("oPtTCwxb"):
        words.pop()
    return " ".join(words)


def phrase_words(chunks: Sequence[Chunk], *, articles: bool = False) -> tuple[str, ...]:
    return tuple(
        "and" if word == "&" else word
        for chunk in chunks
        for word in (chunk.determiner, *chunk.words)
        if word and (articles or word not in ("the", "a", "an"))
    )


def is_bare_quantity(phrase: Chunk | Name) -> bool:
    """As "length" is in "a rod of length L", where it belongs to L and not to the rod's name."""
    return len(phrase.words) == 1 and not phrase.determiner and phrase.head in QUANTITIES


def is_telling(word: str) -> bool:
    """Whether a word helps to tell one quantity from another."""
    word = word.lower()
    return (
        word[0].isalpha()
        and word not in vocabulary.VAGUE_MODIFIERS
        and singular(word) not in _VAGUE_NOUNS
        and usual_tag(word) not in tuple("TPotCwbRMk")
    )


_VAGUE_NOUNS = vocabulary.VAGUE_NOUNS | vocabulary.NOT_MEANINGS
_PAIRING_NOUNS = vocabulary.VAGUE_NOUNS - vocabulary.words("value parameter variable quantity")
"""Vague alone, but not in "step size" or "number of points"."""
_SET_PHRASES = frozenset({"value function", "step function", "unit vector", "index set"})
_CARRIED = re.compile(r"S?(?:,?w?R?v[tf]?|(?:wb)?D?tv|[,(]?(?:wb)?R?ct?a?)n")
_STAND_INS = vocabulary.words("proxy measure symbol notation shorthand")
_STOOD_FOR = re.compile(r"[of]n")
_OWN_SYMBOL = re.compile(r"S(?=o)|\([^()]{1,5}\)(?=[oPf])")
_TAIL = re.compile(
    r"[oPfty]M?n(?:Cn(?![SbVvE(o]))?|[oPf]G(?:tV|[Pt]?n|[JD])?|R?[DG](?:[Ptyfa]?n|R)"
    r"|[DG](?=[.,P])|tV(?:n|(?=[.,]|$))"
    r"|(?P<clause>(?:Pwn|w|xn)?m?R?(?:bR?[DJ]|[Vv](?:[Pt]?n|[JD])?))"
)
_SHARES = vocabulary.words("fraction proportion share")
_ENDS_NAME = vocabulary.words("which with as than like using including since if because while")
_ASIDES = vocabulary.words("order time")


def _is_filler(word: str) -> bool:
    return word.lower() in vocabulary.FILLERS
