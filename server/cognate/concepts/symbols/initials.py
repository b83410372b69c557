"""Lists whose initials may be symbols: H and L for "hare and lynx"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cognate.books.records import Block, Passage
from cognate.books.symbols.names import is_telling
from cognate.books.symbols.tagging import usual_tag


class Listing(NamedTuple):
    words: dict[str, str]
    """By capital initial."""
    text: str
    passage: int


def listings(passages: Sequence[Passage]) -> Iterator[Listing]:
    for index, passage in enumerate(passages):
        for match in _LIST.finditer(passage.text) if passage.block not in _NOT_PROSE else ():
            members = [word.lower() for word in _SEPARATOR.split(match[0])]
            words = {word[0].upper(): word for word in members}
            are_names = all(is_telling(w) and usual_tag(w) in ("", "N", "J", "D") for w in members)
            if are_names and len(words) == len(members):
                yield Listing(words, match[0], index)


_NOT_PROSE = (Block.CODE, Block.MATH)
_MEMBER = r"[A-Za-z][a-z]{3,20}"
_LIST = re.compile(
    rf"\b{_MEMBER}(?:(?:, {_MEMBER}){{0,5}},? (?:and|or) {_MEMBER}"
    rf"|(?:(?:[-–]|, ){_MEMBER}){{2,5}})\b"
)
_SEPARATOR = re.compile(r",? (?:and|or) |, |[-–]")
