"""The terms of one book that an identifier stands for."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct

from cognate.books.records import Origin
from cognate.concepts.candidates import (
    Candidates,
    Clue,
    Grades,
    Mention,
    add_nearest,
    find_candidates,
    spelt,
)
from cognate.concepts.features import Features, agreement, describe
from cognate.concepts.lexicon import Entry, Form, Lexicon
from cognate.concepts.meanings import identifier_text, term_vectors
from cognate.concepts.phrases import name_words, stem
from cognate.concepts.reading import Reading
from cognate.concepts.scorer import load_scorer
from cognate.concepts.vocabulary import is_rare
from cognate.languages.facts import Kind
from cognate.text.encoder import Vectors

LEAST_SCORE = 0.7

_WHOLE_NAME, _PART_OF_NAME = 0.99, 0.9
_LEAST_AGREEMENT = 0.45


class Link(Struct, frozen=True):
    entry: Entry
    score: float
    clue: Clue
    """The nearest place where the term is mentioned."""
    stems: frozenset[str]
    """Of the words that mention it there."""


class Terms:
    def __init__(self, lexicon: Lexicon, vectors: Mapping[str, Vectors]) -> None:
        self.lexicon, self._vectors = lexicon, vectors
        self.origin = lexicon.book.origin

    @cached_property
    def matrix(self) -> Vectors:
        return term_vectors(self.lexicon, self._vectors)

    def from_glossary(self, reading: Reading) -> list[Link]:
        """A team says what its words mean, so a name that spells one of its terms needs no judge.

        A single word must be in a glossary for that; several may be defined in running prose.
        """
        if self.origin is not Origin.WORKSPACE:
            return []
        named = self._named(reading)
        mentions = [m for m in named if m.phrase.entry.term.declared or len(m.phrase.words) > 1]
        mentions.sort(key=_precedence)
        return [
            _link(m.phrase.entry, [m], _PART_OF_NAME if m.start or m.after else _WHOLE_NAME)
            for m in mentions
        ]

    def scored(self, reading: Reading) -> list[Link]:
        """Nobody has sifted the everyday words out of any book but the handbook.

        So the others speak only for a name that spells several of a term's words, or a rare one.
        """
        distinctive = None
        if self.origin is not Origin.HANDBOOK:
            distinctive = {m.phrase.entry for m in self._named(reading) if _is_distinctive(m)}
        if reading.is_placeholder or distinctive == set():
            return []
        scorer = load_scorer()
        candidates, rows = self.candidates(reading, scorer.grades)
        scores = scorer.probabilities([e.term.name for e in candidates], rows) if rows else []
        return [
            _link(entry, mentions, score)
            for (entry, mentions), score in zip(candidates.items(), scores, strict=True)
            if score >= LEAST_SCORE and (distinctive is None or entry in distinctive)
        ]

    def candidates(self, reading: Reading, grades: Grades) -> tuple[Candidates, list[Features]]:
        """The terms that the scorer is asked about, and what it is told of each."""
        candidates = find_candidates(reading, self.lexicon, grades)
        cosines = None
        if self._vectors and (candidates or reading.identifier.kind is Kind.CLASS):
            vector = self._vectors.get(identifier_text(reading.identifier) or "")
            if vector is not None:
                add_nearest(candidates, reading, self.lexicon, cosines := self.matrix @ vector)
        return candidates, describe(reading, candidates, cosines) if candidates else []

    def own_version(self, known: Entry, path: str) -> Entry | None:
        """This book's term for the same idea as another book's."""
        heading = name_words(known.term.name.partition(" (")[0])
        entries = (p.entry for p in self.lexicon.spelt(heading) if p.form is Form.HEADING)
        same = (
            entry
            for entry in entries
            if entry.document.offers(entry.term, path)
            if len(heading) > 1 or agreement(known.term, entry.term) >= _LEAST_AGREEMENT
        )
        return max(same, key=lambda entry: entry.term.declared, default=None)

    def _named(self, reading: Reading) -> list[Mention]:
        return [
            mention
            for mention in spelt(Clue.NAME, reading.words, self.lexicon, {})
            if mention.phrase.form is not Form.SHORT and mention.is_exact
            if not _is_stray_letter(mention, reading)
            if (entry := mention.phrase.entry).document.offers(entry.term, reading.identifier.path)
        ]


def _precedence(mention: Mention) -> tuple[bool, int, int, bool]:
    entry = mention.phrase.entry
    return not entry.term.declared, -len(mention.words), mention.after, not entry.document.scope


def _is_stray_letter(mention: Mention, reading: Reading) -> bool:
    """`c` is not C++, and `x_offset` is not the term X."""
    spelt_as = "".join(mention.words)
    is_letter = len(spelt_as) == 1 and spelt_as.isascii()
    return is_letter and reading.identifier.name != mention.phrase.entry.term.name


def _is_distinctive(mention: Mention) -> bool:
    first, *others = mention.phrase.words
    return not mention.nested and (bool(others) or (len(first) > 3 and is_rare(stem(first))))


def _link(entry: Entry, mentions: list[Mention], score: float) -> Link:
    clue = min((mention.clue for mention in mentions), default=Clue.VECTOR)
    words = (word for mention in mentions if mention.clue is clue for word in mention.words)
    return Link(entry, score, clue, frozenset(map(stem, words)))
