"""What one chapter offers for a name."""

from collections.abc import Iterator, Sequence
from string import ascii_letters
from typing import NamedTuple

from cognate.books.sentences import split_sentences
from cognate.books.symbols import quotation
from cognate.books.symbols.names import shortened
from cognate.books.symbols.scoring import probability, trained_weights
from cognate.concepts.symbols.chapters import Chapter
from cognate.concepts.symbols.naming import TOPIC_WEIGHTS, matches
from cognate.concepts.symbols.notation import customary_topic, is_customary
from cognate.concepts.symbols.senses import likeliest, suits
from cognate.concepts.symbols.surroundings import Surroundings
from cognate.concepts.symbols.variants import Variant
from cognate.languages.identifier import Identifier
from cognate.text.spelling import is_greek, symbol_parts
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
    """What the text says that the symbol is."""
    for variant in variants:
        if symbol := likeliest(chapter, variant.spelling, around):
            score, name = symbol.score * variant.confidence, _worded(symbol.name, variant, around)
            yield Meaning(score, name, symbol.sentence, chapter, symbol.passage)


def listed_meanings(
    chapter: Chapter, variants: Sequence[Variant], around: Surroundings
) -> Iterator[Meaning]:
    """The word that a capital begins, in a list for whose every word the code has a capital."""
    for variant in (v for v in variants if len(v.spelling) == 1 and v.spelling.isupper()):
        fitting = (x for x in chapter.listings if variant.spelling in x.words)
        fitting = (x for x in fitting if around.capitals.issuperset(x.words))
        if listing := max(fitting, key=lambda x: len(x.words), default=None):
            sentences = split_sentences(chapter.passages[listing.passage].text)
            sentence = next((s for s in sentences if listing.text in s), sentences[0])
            score = (0.65 if len(listing.words) == 2 else 0.85) * variant.confidence
            name = _worded(listing.words[variant.spelling], variant, around)
            yield Meaning(score, name, quotation(sentence), chapter, chapter.span[listing.passage])


def customary_meanings(
    chapter: Chapter, variants: Sequence[Variant], around: Surroundings
) -> Iterator[Meaning]:
    """What the letter usually stands for, where the text takes that for granted."""
    for variant in variants:
        topic = customary_topic(chapter, variant.spelling)
        if topic and suits(around.identifier, topic.name):
            sentence, passage = chapter.topics.sentence(topic)
            score, name = _CUSTOM * variant.confidence, _worded(topic.name, variant, around)
            yield Meaning(score, name, quotation(sentence), chapter, chapter.span[passage])


def topical_meanings(chapter: Chapter, identifier: Identifier) -> Iterator[Meaning]:
    """The phrase that the name is made from."""
    weights = trained_weights(TOPIC_WEIGHTS)
    scored = [
        (probability(match.features, weights), match.topic)
        for match in matches(identifier, chapter)
        if _accounts_for_letter(match.topic.name, identifier.name)
    ]
    if scored:
        score, topic = max(scored, key=lambda pair: pair[0])
        sentence, passage = chapter.topics.sentence(topic)
        yield Meaning(score, topic.name, quotation(sentence), chapter, chapter.span[passage])


def transliterations(chapter: Chapter, around: Surroundings) -> Iterator[Variant]:
    """Code with no Greek may write `b` and `g` for β and γ, if the text has no b or g itself."""
    name = around.identifier.name
    if name not in _FIRST_LETTERS or any(is_greek(spelling[0]) for spelling in around.spellings):
        return
    borrowed = [
        latin
        for latin, greek in _FIRST_LETTERS.items()
        if greek in chapter.symbols and latin in around.spellings and latin not in chapter.letters
    ]
    if name in borrowed and len(borrowed) > 1:
        yield Variant(_FIRST_LETTERS[name], confidence=0.8)


_CUSTOM = 0.55
_QUANTITY_LETTERS = frozenset(ascii_letters) - frozenset("nNuxyzXY")
"""Counts and unknowns are named well enough by their subscripts."""
_FIRST_LETTERS = dict(zip("abgdlms", "αβγδλμσ", strict=True))


def _accounts_for_letter(phrase: str, name: str) -> bool:
    """`t_infective` is a time, so it may be the "infective period" but no population."""
    letter, *subscripts = symbol_parts(name) or ("",)
    if letter not in _QUANTITY_LETTERS or all(len(part) < 3 for part in subscripts):
        return True
    is_initial = any(word[0] == letter.lower() for word in phrase.lower().split())
    return is_initial or any(is_customary(case, phrase) for case in (letter, letter.upper()))


def _worded(name: str, variant: Variant, around: Surroundings) -> str:
    if variant.wording.split()[0] not in name.split():
        name = variant.wording.format(name)
    sense = _subscript_sense(around.own_chapters, variant.subscript)
    return shortened(name if sense in name else f"{name} ({sense})")


def _subscript_sense(chapters: list[Chapter], subscript: str) -> str:
    """H is "host" where σ_H is the "incubation rate for hosts"."""
    senses = (
        singular(word)
        for chapter in (chapters if subscript.isalpha() else ())
        for spelling, symbols in chapter.symbols.items()
        if spelling[1:] == subscript and spelling[0].lower() != subscript.lower()
        for word in symbols[0].name.lower().split()
        if word[0] == subscript.lower() and len(word) > 3 and word.isalpha()
    )
    return next(senses, "")
