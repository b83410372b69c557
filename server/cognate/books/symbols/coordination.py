"""One name for each of several symbols: "where μ and ν are the death and birth rates"."""

import re
from collections.abc import Sequence

from cognate.books.symbols.clauses import Clause
from cognate.books.symbols.names import LONGEST_NAME, Name, name_at, phrase_words
from cognate.text.words import singular


def coordinated(clause: Clause, start: int, count: int) -> list[Name]:
    """The names in the list that starts at `start`; empty unless there are `count` of them."""
    return _whole_phrases(clause, start, count) or _single_words(clause, start, count)


_MEMBER = re.compile(r"(n(?:[oPf]n){0,2})(,C|,|C)?")
_LIST = re.compile(r"(?:n[oPf]){0,2}[nJD](?:,[nJD]){0,6}(?:,?C[JD]?n?(?:[oPf]n)?)?")


def _whole_phrases(clause: Clause, start: int, count: int) -> list[Name]:
    members: list[re.Match[str]] = []
    at = start
    while (member := _MEMBER.match(clause.letters, at)) and len(members) < count:
        members.append(member)
        at = member.end() if member[2] else len(clause.letters)
    if len(members) != count:
        return []
    names = [name_at(clause, member.start(), member.end(1)) for member in members]
    last, last_noun = names[-1], clause.chunks[members[-1].start()]
    if len(members[0][1]) > 1 and len(members[-1][1]) == 1 and not last.determiner:
        return []
    first_noun = clause.chunks[start].head
    shares_head = last_noun.head != last.head and singular(first_noun) == first_noun
    if (
        not shares_head
        or len(last_noun.words) == 1
        or last.determiner
        or names[0].head == last.head
    ):
        return names
    shared = (last.head, *last.words[len(last_noun.words) :])
    own = [name.words for name in names[:-1]] + [last_noun.words[:-1]]
    return [last._replace(words=(*words, *shared)[:LONGEST_NAME]) for words in own]


def _single_words(clause: Clause, start: int, count: int) -> list[Name]:
    """The list shares the words on both sides: "number of healthy and ill hosts"."""
    listed = _LIST.match(clause.letters, start)
    words = phrase_words(clause.chunks[start : listed.end()]) if listed else ()
    if "and" not in words[1:-1]:
        return []
    joint = words.index("and", 1)
    first = joint - (words[joint - 1] == ",") - 2 * count + 3
    if first < 0 or any(word != "," for word in words[first + 1 : joint : 2]):
        return []
    name = name_at(clause, start)
    before, after = _singular_head(words[:first], name.head), words[joint + 2 :]
    head = name.head if before or not after else singular(after[0])
    return [
        Name((*before, member, *_singular_head(after, head))[-LONGEST_NAME:], head, name.determiner)
        for member in (*words[first:joint:2], words[joint + 1])
    ]


def _singular_head(words: Sequence[str], head: str) -> tuple[str, ...]:
    return tuple(head if singular(word) == head else word for word in words)
