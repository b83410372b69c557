"""What one chapter offers for a name."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cognate.books.records import Symbol
from cognate.books.symbols import quotation
from cognate.books.symbols.names import LONGEST_NAME, is_telling
from cognate.concepts.symbols.chapters import Chapter
from cognate.concepts.symbols.naming import topic_name, topic_named
from cognate.concepts.symbols.surroundings import Surroundings
from cognate.concepts.symbols.topics import topics
from cognate.concepts.symbols.variants import Variant
from cognate.languages.facts import Kind
from cognate.languages.identifier import Identifier
from cognate.text.spelling import is_greek
from cognate.text.words import singular


class Meaning(NamedTuple):
    score: float
    name: str
    sentence: str
    chapter: Chapter
    passage: int
    """Index among the document's passages."""


def stated_meanings(
    chapter: Chapter, variants: Sequence[Variant], around: Surroundings
) -> Iterator[Meaning]:
    for variant in (*variants, *_transliterated(chapter, variants, around)):
        if symbols := chapter.symbols.get(variant.spelling):
            symbol = _likeliest(chapter, symbols, around)
            name = _worded(symbol.name, variant, chapter)
            yield Meaning(
                symbol.score * variant.confidence, name, symbol.sentence, chapter, symbol.passage
            )


def topical_meaning(chapter: Chapter, identifier: Identifier) -> Meaning | None:
    known = topics(chapter.passages)
    is_callable = identifier.kind <= Kind.FUNCTION or identifier.name[:2].istitle()
    if not (found := topic_named(identifier.name, known, is_callable=is_callable)):
        return None
    sentence, passage = known.sentence(found[0])
    return Meaning(
        found[1], topic_name(found[0]), quotation(sentence), chapter, chapter.span[passage]
    )


_MOST_READINGS = 24
_FIRST_LETTERS = {"a": "α", "b": "β", "g": "γ", "d": "δ", "l": "λ", "m": "μ", "s": "σ"}


def _likeliest(chapter: Chapter, symbols: list[Symbol], around: Surroundings) -> Symbol:
    """Of a symbol's readings, the one that is early, repeated, specific and like the code."""
    symbols = symbols[:_MOST_READINGS]
    if len(symbols) == 1:
        return symbols[0]
    words = [{singular(w) for w in s.name.lower().split() if is_telling(w)} for s in symbols]
    place = chapter.place_of(around.statement)

    def merit(at: int) -> float:
        symbol = symbols[at]
        support = sum(s.score for i, s in enumerate(symbols) if i != at and words[i] & words[at])
        rivals = [s for i, s in enumerate(symbols) if s.score > 0.5 and not words[i] & words[at]]
        if place is None:
            is_overridden = any(rival.passage < symbol.passage for rival in rivals)
        else:
            is_overridden = symbol.passage > place or any(
                symbol.passage < r.passage <= place for r in rivals
            )
        return (
            symbol.score
            + 0.08 * min(support, 2.5)
            - 0.12 * is_overridden
            + 0.06 * min(len(symbol.name.split()), 2)
            + 0.08 * bool(words[at] & around.words)
        )

    return symbols[max(range(len(symbols)), key=merit)]


def _worded(name: str, variant: Variant, chapter: Chapter) -> str:
    if variant.wording.split()[0] not in name.split():
        name = variant.wording.format(name)
    sense = _subscript_sense(chapter, variant.subscript)
    if sense and sense not in name:
        name = f"{name} ({sense})"
    words = name.split()
    if len(words) > LONGEST_NAME:
        words = re.sub(
            r"(?: (?:of|the|an?|in|for|to|and|that))+$", "", " ".join(words[:LONGEST_NAME])
        ).split()
    return " ".join(words)


def _subscript_sense(chapter: Chapter, subscript: str) -> str:
    """H is "host" where σ_H is the "incubation rate for hosts"."""
    if len(subscript) != 1 or not subscript.isalpha():
        return ""
    senses = (
        singular(word)
        for spelling, symbols in chapter.symbols.items()
        if spelling[1:] == subscript and spelling[0].lower() != subscript.lower()
        for word in symbols[0].name.lower().split()
        if word[0] == subscript.lower() and len(word) > 3
    )
    return next(senses, "")


def _transliterated(
    chapter: Chapter, variants: Sequence[Variant], around: Surroundings
) -> Iterator[Variant]:
    """Code with no Greek may write `b` and `g` for β and γ, if the text has no b or g of its own."""
    letters = {
        latin: greek
        for latin, greek in _FIRST_LETTERS.items()
        if variants
        and variants[0].spelling in _FIRST_LETTERS
        and greek in chapter.symbols
        and latin in around.spellings
        and latin not in chapter.letters
    }
    if len(letters) > 1 and variants[0].spelling in letters:
        if not any(is_greek(s[:1]) for s in around.spellings):
            yield Variant(letters[variants[0].spelling], confidence=0.8)
