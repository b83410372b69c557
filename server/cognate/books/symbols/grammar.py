"""The ways in which a sentence says what a symbol means. Letters are those of `clauses`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cognate.books.symbols.clauses import Clause
from cognate.books.symbols.formulas import Subject
from cognate.books.symbols.names import Name, coordinated, event_name, name_at
from cognate.books.symbols.vocabulary import NAMING_VERBS, QUANTITIES
from cognate.text.words import singular


class Reading(NamedTuple):
    """One thing that a sentence may be saying about one symbol."""

    subject: Subject
    name: Name
    rule: str
    cues: tuple[str, ...] = ()
    """What else the scorer should know of its surroundings."""


def readings(clause: Clause) -> Iterator[Reading]:
    for mention in re.finditer("S", clause.letters):
        at = mention.start()
        subjects = clause.chunks[at].subjects
        cues = _cues(clause, at)
        for rule, names in (*_following(clause, at), *_preceding(clause, at)):
            is_shared = len(names) < len(subjects)
            for subject, name in zip(subjects, names * len(subjects), strict=False):
                yield Reading(subject, name, rule, cues + ("shared",) * is_shared)


_REACH = 14
"""How many chunks before a symbol can describe it."""
_ASIDE = r"(?:\([^()]{0,8}\)|,[^,.]{1,6},|[fP]n?[SE])?"
_FOLLOWING = {
    "is": rf"{_ASIDE},?w?[mt]?R?b(?:,?R,?)?(?:[SE]?n|(?=[SE]n).n)",
    "denotes": rf"{_ASIDE},?w?[mt]?R?v[tf]?R?n",
    "is called": rf"{_ASIDE}[,(]?w?m?R?b?R?R?(?:c|Do)t?(?:a|tb)?n",
    "is said": r"w?m?R?b[DVJ](?:a|t[bv]|oa)n",
    "comma after": r",x?,?n",
    "colon after": r"(?:\([^()]{0,8}\))?[-:=]n",
    "bracket after": r"\(x?,?n",
    "as": r"[af]n",
    "next": r"n",
}
_PHRASE = r"n(?:[oPft]G?n|[DG][Pty]?n|Pwn[Vb]D?n?|[oPf]n?[SE]){0,3}?"
_PRECEDING = {
    "beside": r"n",
    "comma before": r"(?:,x?|,x,)",
    "bracket before": r"\(x?",
    "colon before": r"[-:=]",
    "denoted": r"[,(]?w?k?m?R?b?R?[cv](?:R|Pn)?[ya]?:?",
    "equals": r"m?R?bR?(?:Jt)?:?",
    "by": r"[ya]:?|tb",
}
_AFTER = {rule: re.compile(pattern) for rule, pattern in _FOLLOWING.items()}
_BEFORE = {
    rule: re.compile(f"({_PHRASE})({'' if rule == 'beside' else pattern})")
    for rule, pattern in _PRECEDING.items()
}
_EVENT = re.compile(r"([VDG])(?:[nJD]|[Pty]n|R){0,3}(?:,?[^,]{0,3},)?Pn,?o?$")
_MEASURES = frozenset({"rate", "probability"})


def _following(clause: Clause, at: int) -> Iterator[tuple[str, list[Name]]]:
    count = len(clause.chunks[at].subjects)
    for rule, pattern in _AFTER.items():
        if not (match := pattern.match(clause.letters, at + 1)):
            continue
        start = match.end() - 1
        names = (count > 1 and coordinated(clause, start, count)) or [name_at(clause, start)]
        if rule == "as" and not _is_named(clause, at):
            continue
        noun = clause.chunks[start]
        if rule == "next" and not noun.determiner and singular(noun.head) != noun.head and at:
            rule, names = "count", [Name(("number", "of", *noun.words[-6:]), "number", "")]
        yield rule, names


def _preceding(clause: Clause, at: int) -> Iterator[tuple[str, list[Name]]]:
    letters, count = clause.letters, len(clause.chunks[at].subjects)
    for start in range(max(0, at - _REACH), at):
        if letters[start] != "n":
            continue
        for rule, pattern in _BEFORE.items():
            match = pattern.fullmatch(letters, start, at)
            if not match or (rule == "by" and not _is_named(clause, start)):
                continue
            is_beside = rule == "beside" and start == at - 1
            name = name_at(clause, start, None if is_beside else match.end(1))
            yield f"{rule} {_reach(clause, start, match.end(1))}", [name]
        if count > 1 and (listed := _LISTED.fullmatch(letters, start, at)):
            cut = Clause(letters[: listed.end(1)], clause.chunks)
            if names := coordinated(cut, start, count):
                yield "listed", names
    if event := _EVENT.search(letters, max(0, at - _REACH), at):
        measure = clause.chunks[letters.rfind("n", 0, at)]
        bare = name_at(clause, letters.rfind("n", 0, at), at)
        is_measure = measure.head in _MEASURES and bare.is_vague
        if is_measure and (name := event_name(clause, event.start(), measure)):
            yield "event", [name]


_LISTED = re.compile(r"(n(?:[oPf]n|,n|,?Cn){0,8}),?(?:b?R?c[ya]?|b|\()?")


def _reach(clause: Clause, start: int, end: int) -> str:
    """Which noun of a chain is described: "the rate of return R", but "a fluid of density ρ"."""

    def kind(at: int) -> str:
        return "Q" if singular(clause.chunks[at].head) in QUANTITIES else "n"

    letters = clause.letters
    outer = (
        f"{kind(start - 2)}{letters[start - 1]}" if _HANGS.match(letters[: start + 1][-3:]) else ""
    )
    last = letters.rfind("n", 0, end)
    link = "o" if set(letters[start:end]) <= set("noG") else "P"
    inner = f"{link}{kind(last)}" if end > start + 1 else ""
    return f"{outer.replace('f', 'P').replace('t', 'P')}[{kind(start)}]{inner}"


_HANGS = re.compile(r"n[oPft]n")


def _is_named(clause: Clause, at: int) -> bool:
    """Whether the chunk is the object of "we denote", "interpret" or the like."""
    before = (chunk.head.removesuffix("ing") for chunk in clause.chunks[max(0, at - 2) : at])
    return any(word in NAMING_VERBS or f"{word}e" in NAMING_VERBS for word in before)


def _cues(clause: Clause, at: int) -> tuple[str, ...]:
    letters = f"^{clause.letters}$"
    opener = clause.chunks[at - 1].head if letters[at] == "x" else letters[at]
    return f"before {opener}", f"after {letters[at + 2]}"
