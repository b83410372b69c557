"""The ways in which a sentence says what a symbol means. Letters are those of `clauses`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cognate.books.symbols.clauses import Clause
from cognate.books.symbols.coordination import coordinated
from cognate.books.symbols.events import event_name
from cognate.books.symbols.formulas import Subject
from cognate.books.symbols.names import LONGEST_NAME, Name, is_bare_quantity, name_at
from cognate.books.symbols.vocabulary import NAMING_VERBS, QUANTITIES, STATEMENTS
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
        subjects = [s for s in clause.chunks[at].subjects if s.form != "horizon"]
        for horizon in set(clause.chunks[at].subjects).difference(subjects):
            yield Reading(horizon, Name(("time", "horizon"), "horizon"), "horizon")
        found = [*_following(clause, at, len(subjects)), *_preceding(clause, at, len(subjects))]
        paired = [finding for finding in found if len(finding.names) == len(subjects)]
        for rule, names, cues in paired or found:
            if len(names) < len(subjects) and names and names[0].head in names[0].words:
                continue  # "The state (x, y)" describes neither.
            cues += _cues(clause, at) + ("shared",) * (len(names) < len(subjects))
            for subject, name in zip(subjects, names * len(subjects), strict=False):
                if fitted := _fitted(name, subject):
                    yield Reading(subject, fitted, rule, cues)


class _Finding(NamedTuple):
    rule: str
    names: list[Name]
    """One for each of the symbols that stand together, or one that they share."""
    cues: tuple[str, ...] = ()


_REACH = 14
"""How many chunks before a symbol can describe it."""
_ASIDE = r"(?:\([^()]{0,8}\)|,[^,.]{1,6},|[fP]n?[SE])?"
_AFTER = {
    "is": re.compile(rf"{_ASIDE},?w?[mt]?R?b(?:,?R,?)?[SE]?n"),
    "denotes": re.compile(rf"{_ASIDE},?w?[mt]?R?v(?:t|P?f)?R?n"),
    "is called": re.compile(rf"{_ASIDE}[,(]?w?m?R?b?R?R?(?:c|Do)t?(?:a|tb)?n"),
    "we call": re.compile(r"[,(]?wkm?R?[Vv]t?a?n"),
    "is said": re.compile(r"w?m?R?b[DVJ](?:a|t[bv]|oa)n"),
    "comma after": re.compile(r",x?,?n"),
    "colon after": re.compile(r"(?:\([^()]{0,8}\))?[-:=]n"),
    "bracket after": re.compile(r"\(x?,?n"),
    "as": re.compile(r"[af]n"),
    "next": re.compile(r"(?:RD)?n"),
}
_PHRASE = r"(n(?:\([^()]{1,3}\))?(?:[oPft]G?n|[DG][Pty]?n|(?:Pw|[xw])n[Vb]D?n?|[oPf]n?[SE]){0,3}?)"
_BEFORE = {
    "beside": re.compile(_PHRASE),
    "comma before": re.compile(rf"{_PHRASE},(?:x,?)?"),
    "bracket before": re.compile(rf"{_PHRASE}\(x?"),
    "colon before": re.compile(rf"{_PHRASE}[-:=]"),
    "denoted": re.compile(rf"{_PHRASE}[,(]?w?k?m?R?b?R?[cv](?:R|Pn)?[ya]?:?"),
    "equals": re.compile(rf"{_PHRASE}m?R?bR?(?:Jt)?:?"),
    "of a value": re.compile(r"(n)o"),
    "is a value": re.compile(rf"{_PHRASE}b(?:R?c[ya])?n,?"),
    "by": re.compile(rf"{_PHRASE}(?:[ya]:?|tb?)"),
}
_LISTED = re.compile(r"(n(?:[oPf]n|,n|,?Cn){0,8}),?(?:b?R?c[ya]?|b|\()?")
_EVENT = re.compile(r"([VDG])(?:[nJD]|[Pty]n|R){0,3}(?:,?[^,]{0,3},)?[Py]n,?o?$")
_FRONTED_EVENT = re.compile(r"PnS,?[nk]m?R?b?([VD])")
_PHRASE_TAIL = re.compile(r"^(?:[oPft]G?n|D[Pty]n)*")
_OF_THE_SUBJECT = frozenset({"equals", "is a value"})
_EARLIER_OBJECT = re.compile(r"S[af]n(?:[oP]n)*[,;]?[C&,;]$")
_STARTS_CLAUSE = re.compile(r"[bvn]")
_HANGS = re.compile(r"n[oPft]n")
_ROOTS = {"variance": ("standard", "deviation")}
_VALUED = frozenset({"number", "equal"})
_MEASURES = frozenset({"rate", "probability"})


def _following(clause: Clause, at: int, count: int) -> Iterator[_Finding]:
    for rule, pattern in _AFTER.items():
        match = pattern.match(clause.letters, at + 1)
        if not match or (rule == "as" and not _is_named(clause, at)):
            continue
        start = match.end() - 1
        noun = clause.chunks[start]
        names = (count > 1 and coordinated(clause, start, count)) or [name_at(clause, start)]
        is_plural = singular(noun.head) != noun.head
        is_latin = clause.chunks[at].subjects[0].spelling.isascii()
        if rule == "next" and at and is_latin and is_plural and not noun.determiner:
            counted = names[0].words[2:] if noun.head == "units" else names[0].words
            words = ("amount" if noun.head == "units" else "number", "of", *counted)
            rule, names = "count", [Name(words, words[0])] if len(words) <= LONGEST_NAME else []
        closer = _PHRASE_TAIL.sub("", clause.letters[match.end() : match.end() + _REACH], 1)[:1]
        is_fronted = clause.letters[0] in "xPfatG" and clause.letters.find(",") == at + 1
        yield _Finding(rule, names, (f"name closed by {closer or '.'}", f"fronted {is_fronted}"))


def _preceding(clause: Clause, at: int, count: int) -> Iterator[_Finding]:
    letters = clause.letters
    for start in range(max(0, at - _REACH), at):
        if letters[start] != "n" or clause.chunks[start - 1].head == "per":
            continue
        for rule, pattern in _BEFORE.items():
            match = pattern.fullmatch(letters, start, at)
            if not match or (rule == "by" and not _is_named(clause, start)):
                continue
            if rule in _OF_THE_SUBJECT and start >= 2 and _HANGS.match(letters, start - 2):
                continue
            if rule == "of a value" and clause.chunks[at].subjects[0].form not in _VALUED:
                continue
            if rule == "comma before" and _STARTS_CLAUSE.match(letters, at + 1):
                continue
            if rule == "is a value" and not name_at(clause, letters.rfind("n", 0, at), at).is_vague:
                continue
            is_adjacent = rule == "beside" and start == at - 1
            name = name_at(clause, start, None if is_adjacent else match.end(1))
            if is_adjacent:
                name = _with_owner(clause, start, name)
            yield _Finding(rule, [name], (_reach(clause, start, match.end(1)),))
        if count > 1 and (listed := _LISTED.fullmatch(letters, start, at)):
            cut = Clause(letters[: listed.end(1)], clause.chunks)
            yield _Finding("listed", coordinated(cut, start, count))
    fronted = _FRONTED_EVENT.match(letters) if at == 2 else None
    if event := _EVENT.search(letters, max(0, at - _REACH), at) or fronted:
        measure = name_at(clause, letters.rfind("n", 0, at), at)
        is_measure = measure.head in (*_MEASURES, "factor") and measure.is_vague
        if is_measure and (named := event_name(clause, event.start(1), measure.head)):
            yield _Finding("event", [named])


def _with_owner(clause: Clause, at: int, name: Name) -> Name:
    """In "a rod of length L", L is the length of the rod."""
    if not is_bare_quantity(name) or not clause.letters[:at].endswith("no"):
        return name
    owner = name_at(clause, at - 2, at - 1)
    if owner.head in QUANTITIES and owner.head != "step":
        return name
    return name._replace(words=(name.head, "of", *owner.words[-4:]))


def _fitted(name: Name, subject: Subject) -> Name | None:
    """The name of a formula, as a name for its symbol."""
    if subject.form == "inverse":
        words = ("inverse", "of", *name.words)
        return name._replace(words=words) if len(words) <= LONGEST_NAME else None
    if subject.form == "square":
        words = tuple(w for word in name.words for w in _ROOTS.get(word, (word,)))[:LONGEST_NAME]
        return name._replace(words=words) if name.head in _ROOTS else None
    if subject.form == "word" and name.head not in QUANTITIES:
        return None
    if subject.form == "factor" and name.head not in _MEASURES:
        return None
    return None if _names_the_equation(name, subject) else name


def _names_the_equation(name: Name, subject: Subject) -> bool:
    """The words "update rule x = …" do not describe x, but "time step h = …" describes h."""
    if name.head == "condition":
        return subject.form in (*_VALUED, "bound") and not subject.spelling.endswith("0")
    return subject.form == "equal" and name.head in STATEMENTS and "time" not in name.words


def _reach(clause: Clause, start: int, end: int) -> str:
    """Which noun of a chain is described: "the rate of return R", but "a fluid of density ρ"."""

    def kind(at: int) -> str:
        return "Q" if singular(clause.chunks[at].head) in QUANTITIES else "n"

    letters, outer, inner = clause.letters, "", ""
    if start >= 2 and _HANGS.match(letters, start - 2):
        outer = kind(start - 2) + ("o" if letters[start - 1] == "o" else "P")
    if (last := letters.rfind("n", 0, end)) > start:
        inner = ("o" if set(letters[start:end]) <= set("noG") else "P") + kind(last)
    return f"reach {outer}[{kind(start)}]{inner}"


def _is_named(clause: Clause, at: int) -> bool:
    """Whether the chunk is the object of "we denote", "interpret" or the like."""
    if earlier := _EARLIER_OBJECT.search(clause.letters, max(0, at - _REACH), at):
        return _is_named(clause, earlier.start())
    before = (chunk.head.removesuffix("ing") for chunk in clause.chunks[max(0, at - 2) : at])
    return any(word in NAMING_VERBS or f"{word}e" in NAMING_VERBS for word in before)


def _cues(clause: Clause, at: int) -> tuple[str, ...]:
    letters = f"^{clause.letters}."
    opener = clause.chunks[at - 1].head if letters[at] == "x" else letters[at]
    return f"before {opener}", f"after {letters[at + 2]}"
