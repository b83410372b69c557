"""The terms of one book that an identifier stands for."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct

from cognate.books.records import Origin
from cognate.concepts.candidates import Clue, Mention, find_candidates, spelt
from cognate.concepts.features import describe
from cognate.concepts.lexicon import Entry, Form, Lexicon
from cognate.concepts.meanings import identifier_text, term_vectors
from cognate.concepts.phrases import stem
from cognate.concepts.reading import Reading
from cognate.concepts.scorer import load_scorer
from cognate.text.encoder import Vectors

LEAST_SCORE = 0.55
_LEAST_INFERRED_SCORE = 0.75
_WHOLE_NAME, _PART_OF_NAME = 0.99, 0.9


class Link(Struct, frozen=True):
    entry: Entry
    score: float
    clue: Clue
    """The nearest place where the term is mentioned."""
    stems: frozenset[str]
    """The words that mention it there."""


class Terms:
    def __init__(self, lexicon: Lexicon, vectors: Mapping[str, Vectors]) -> None:
        self.lexicon, self._vectors = lexicon, vectors

    def links(self, reading: Reading) -> list[Link]:
        """Best first."""
        return self._from_glossary(reading) or sorted(
            self._scored(reading), key=lambda link: -link.score
        )

    def _from_glossary(self, reading: Reading) -> list[Link]:
        """A team's glossary says what its words mean, so a name that spells one needs no judge."""
        if self.lexicon.book.origin is not Origin.WORKSPACE:
            return []
        mentions = [
            mention
            for mention in spelt(Clue.NAME, reading.words, self.lexicon, {})
            if mention.phrase.form is not Form.SHORT and mention.is_exact
            if (entry := mention.phrase.entry).term.declared
            if entry.document.offers(entry.term, reading.identifier.path)
        ]
        mentions.sort(key=lambda m: (-len(m.words), m.after, not m.phrase.entry.document.scope))
        return [_link([m], _PART_OF_NAME if m.start or m.after else _WHOLE_NAME) for m in mentions]

    def _scored(self, reading: Reading) -> list[Link]:
        scorer = load_scorer()
        if not (candidates := find_candidates(reading, self.lexicon, scorer.grades)):
            return []
        text = identifier_text(reading.identifier) if self._vectors else None
        vector = self._vectors.get(text) if text else None
        cosines = None if vector is None else self.matrix @ vector
        scores = scorer.probabilities(describe(reading, candidates, cosines))
        return [
            _link(mentions, score)
            for (entry, mentions), score in zip(candidates.items(), scores, strict=True)
            if score >= (LEAST_SCORE if entry.term.declared else _LEAST_INFERRED_SCORE)
        ]

    @cached_property
    def matrix(self) -> Vectors:
        return term_vectors(self.lexicon, self._vectors)


def _link(mentions: list[Mention], score: float) -> Link:
    clue = min(mention.clue for mention in mentions)
    words = (word for mention in mentions if mention.clue is clue for word in mention.words)
    return Link(mentions[0].phrase.entry, score, clue, frozenset(map(stem, words)))
