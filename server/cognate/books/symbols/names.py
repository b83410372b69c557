"""From a noun phrase and what hangs on it to a name of at most eight words."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cognate.books.symbols import vocabulary
from cognate.books.symbols.clauses import Chunk, Clause
from cognate.books.symbols.tagging import usual_tag
from cognate.text.words import singular

LONGEST_NAME = 8


class Name(NamedTuple):
    words: tuple[str, ...]
    head: str
    """The noun that says what kind of thing it is, in the singular."""
    determiner: str

    @property
    def is_vague(self) -> bool:
        """ "Positive constant" explains nothing."""
        telling = (
            word
            for word in map(str.lower, self.words)
            if word not in vocabulary.VAGUE_MODIFIERS
            and singular(word) not in _VAGUE_NOUNS
            and usual_tag(word) not in tuple("TPotCwbRM")
            and word[0].isalpha()
        )
        return self.head in vocabulary.NOT_MEANINGS or not any(telling)

    @property
    def text(self) -> str:
        """Without the capitals of a sentence's start or of a title."""
        is_title = all(word[0].isupper() or len(word) <= 3 for word in self.words)
        words = [
            word.lower()
            if (is_title or not at) and word[1:].islower() and _is_common(word.lower())
            else word
            for at, word in enumerate(self.words)
        ]
        return re.sub(r" (?=['’]s\b|[,)])|(?<=\() ", "", " ".join(words))


def name_at(clause: Clause, start: int, end: int | None = None) -> Name:
    """The noun phrase at `start` with as much of its tail, short of `end`, as fits."""
    letters, chunks = clause.letters[:end], clause.chunks
    first = chunks[start]
    carried = _CARRIED.match(letters, start + 1)
    if carried and singular(first.head) in vocabulary.CARRIERS and _bare(first).is_vague:
        return name_at(clause, carried.end() - 1, end)
    kept, at = [Chunk(first.words)], start + 1
    if own_symbol := _OWN_SYMBOL.match(letters, at):
        at = own_symbol.end()
    while (tail := _TAIL.match(letters, at)) and len(kept) < LONGEST_NAME:
        more, is_last = chunks[at : tail.end()], letters[tail.end() : tail.end() + 1] in ("S", "E")
        if tail["clause"] and letters[at] in "VbmvR":
            if first.head not in _SHARES or len(kept) == 1:
                break
            more = [Chunk(("that",)), *more]
        if (
            more[0].head in _ENDS_NAME
            or more[-1].head in _ASIDES
            or (is_last and tail[0][0] not in "oDG" and not tail["clause"])
            or len(_words([*kept, *more], articles=False)) > LONGEST_NAME
        ):
            break
        kept, at = [*kept, *more], tail.end()
    words = _words(kept, articles=len(_words(kept, articles=True)) <= LONGEST_NAME)
    return Name(words[-LONGEST_NAME:], singular(first.head), first.determiner)


def coordinated(clause: Clause, start: int, count: int) -> list[Name]:
    """One name for each of `count` symbols from "birth and death rates"; empty if there are not."""
    first = clause.chunks[start]
    if count == 2 and "and" in first.words[1:-2]:
        at, name = first.words.index("and"), name_at(clause, start)
        shared = (*name.words[at + 2 : len(first.words) - 1], name.head)
        shared += name.words[len(first.words) :]
        return [name._replace(words=(first.words[i], *shared)) for i in (at - 1, at + 1)]
    names, at = [], start
    while (member := _MEMBER.match(clause.letters, at)) and len(names) < count:
        names.append(name_at(clause, at, member.end(1)))
        at = member.end() if member[2] else len(clause.letters)
    if len(names) != count:
        return []
    last = names[-1]
    place = next((i for i, word in enumerate(last.words) if singular(word) == last.head), 0)
    if last.words[place] == last.head or not place:
        return names
    shared = (last.head, *last.words[place + 1 :])
    own = [name.words for name in names[:-1]] + [last.words[:place]]
    return [last._replace(words=(*words, *shared)[:LONGEST_NAME]) for words in own]


def event_name(clause: Clause, verb: int, measure: Chunk) -> Name | None:
    """ "Recovery rate" from "recover at rate", and "job finding rate" from "find a job at rate"."""
    word = clause.chunks[verb].head
    stems = [word, word[:-1], word[:-2], word[:-3], f"{word[:-3]}e"]
    stem = next((s for s in stems[::-1] if _is_inflection(word, s)), word)
    follower = clause.letters[verb + 1]
    acted_on = clause.chunks[verb + 1].words if follower in "nJD" else ()
    if stem in _LIGHT_VERBS and follower not in "nJD":
        subject = clause.letters.rfind("n", 0, verb)
        noun = clause.chunks[subject].words if subject >= 0 and stem == "occur" else ()
    elif stem == "become":
        noun = (
            (_event_noun(acted_on[0][:-2]),)
            if len(acted_on) == 1 and acted_on[0].endswith("ed")
            else ()
        )
        if not noun:
            words = (measure.head, "of", "becoming", *acted_on)
            return Name(words[:LONGEST_NAME], measure.head, "")
    else:
        noun = (*acted_on[:-1], *map(singular, acted_on[-1:]), _event_noun(stem))
    return Name((*noun, measure.head)[-LONGEST_NAME:], measure.head, "") if noun else None


_VAGUE_NOUNS = vocabulary.VAGUE_NOUNS | vocabulary.NOT_MEANINGS
_CARRIED = re.compile(r"S?(?:,?w?R?v[tf]?|(?:wb)?D?tv)n")
_OWN_SYMBOL = re.compile(r"S(?=o)|\([^()]{1,5}\)(?=[oP])")
_TAIL = re.compile(
    r"[oPfty]M?n(?:Cn(?![SbVvE(]))?|[oPf]G(?:[PtV]?n|[JD])?|R?[DG](?:[Ptyfa]?n|R)|[DG](?=[.,P])|tV(?:n|(?=[.,]))"
    r"|(?P<clause>(?:Pwn|w|xn)?m?R?(?:bR?[DJ]|[Vv](?:[Pt]?n|[JD])?))"
)
_SHARES = frozenset({"fraction", "proportion", "share"})
_ENDS_NAME = vocabulary.words("which with as than like using including since if because while")
_ASIDES = vocabulary.words("example instance figure equation section case order time")
_MEMBER = re.compile(r"(n(?:[oPf]n){0,2})(,C|,|C)?")
_LIGHT_VERBS = vocabulary.words("occur happen do take have go move proceed run work look")


def _bare(chunk: Chunk) -> Name:
    return Name(chunk.words, singular(chunk.head), chunk.determiner)


def _words(chunks: Sequence[Chunk], *, articles: bool) -> tuple[str, ...]:
    def words() -> Iterator[str]:
        for chunk in chunks:
            if chunk.determiner and (articles or chunk.determiner not in ("the", "a", "an")):
                yield chunk.determiner
            yield from chunk.words

    return tuple(words())


def _is_common(word: str) -> bool:
    return bool(usual_tag(word) or usual_tag(word.partition("-")[0]))


def _is_inflection(word: str, stem: str) -> bool:
    known = stem in vocabulary.EVENT_NOUNS or usual_tag(stem) in ("V", "N", "J")
    forms = (f"{stem}s", f"{stem}es", f"{stem}d", f"{stem}ed", f"{stem}{stem[-1:]}ed")
    return known and word in (*forms, f"{stem}ing", f"{stem.removesuffix('e')}ing")


def _event_noun(verb: str) -> str:
    root = verb.removesuffix("e")
    guesses = (f"{root}ion", f"{root}ation", f"{verb}ment")
    regular = f"{root}ion" if verb.endswith(("ate", "ect")) else f"{root}ing"
    known = next((guess for guess in guesses if usual_tag(guess) == "N"), regular)
    return vocabulary.EVENT_NOUNS.get(verb, known)
