"""A rate named after its verb: "recovery rate" from "hosts recover at rate γ"."""

from cognate.books.symbols.clauses import Clause
from cognate.books.symbols.names import LONGEST_NAME, Name
from cognate.books.symbols.tagging import usual_tag
from cognate.books.symbols.vocabulary import EVENT_NOUNS, words
from cognate.text.words import singular


def event_name(clause: Clause, verb: int, measure: str) -> Name | None:
    """`verb` is the index of a chunk, and `measure` is "rate" or "probability"."""
    stem = _stem(clause.chunks[verb].head)
    acted_on = clause.chunks[verb + 1].words if clause.letters[verb + 1] in "nJD" else ()
    if acted_on[-1:] and acted_on[-1] in _TIMES:
        acted_on = ()
    if stem == "become" and len(acted_on) == 1 and acted_on[0].endswith("ed"):
        name = [_event_noun(_stem(acted_on[0])), measure]
    elif stem in _LIGHT_VERBS and acted_on:
        name = [measure, "of", f"{stem.removesuffix('e')}ing", *acted_on]
    elif stem in ("occur", "happen") and (subject := clause.letters.rfind("n", 0, verb)) >= 0:
        name = [*map(singular, clause.chunks[subject].words), measure]
    elif stem in _LIGHT_VERBS:
        return None
    else:
        name = [*acted_on[:-1], *map(singular, acted_on[-1:]), _event_noun(stem), measure]
    return Name(tuple(name[-LONGEST_NAME:]), measure, "")


_LIGHT_VERBS = words("become occur happen do take have has go proceed run work look")
_TIMES = words("period day year step time")


def _stem(word: str) -> str:
    for stem in (f"{word[:-3]}e", word[:-1], word[:-2], word[:-3], word[:-4]):
        doubled, bare = stem + stem[-1:], stem.removesuffix("e")
        forms = (
            f"{stem}s",
            f"{stem}es",
            f"{bare}ed",
            f"{doubled}ed",
            f"{bare}ing",
            f"{doubled}ing",
        )
        if word in forms and (stem in EVENT_NOUNS or usual_tag(stem) in ("V", "N", "J")):
            return stem
    if word.endswith(("ates", "ated")):
        return word[:-1]
    return word.removesuffix("ed") if word.endswith("ed") else singular(word)


def _event_noun(verb: str) -> str:
    root = verb.removesuffix("e")
    guesses = (f"{root}ion", f"{root}ation", f"{verb}ment")
    regular = f"{root}ion" if verb.endswith(("ate", "ect")) else f"{root}ing"
    known = next((guess for guess in guesses if usual_tag(guess) == "N"), regular)
    return EVENT_NOUNS.get(verb, known)
