"""What training learnt about words: how widely code uses them, and what they are about."""

from collections.abc import Iterable
from functools import cache

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from cognate.concepts.phrases import stem
from cognate.store.models import MODELS
from cognate.text.encoder import Vectors

VOCABULARY_FILE = MODELS / "concept-words.msgpack"
SETTINGS_FILE = MODELS / "concept-settings.npy"
TOPIC_DIMENSIONS = 64

_SHORTEST_COMPOUND = 6
_RARE_SPREAD = 0.06


class WordTable(Struct):
    """The stored form. Each column has one byte for each stem."""

    stems: list[str]
    spread: bytes
    """The share of projects with the word in an identifier, out of 255."""
    rarity: bytes
    """Sixteen times its inverse document frequency."""
    topics: bytes
    """A signed row for each stem, longer for a word that says more about its subject."""


class Vocabulary:
    def __init__(self, table: WordTable) -> None:
        self._rows = {word: row for row, word in enumerate(table.stems)}
        self._spread, self._rarity = table.spread, table.rarity
        self._topics = np.frombuffer(table.topics, np.int8).reshape(-1, TOPIC_DIMENSIONS)

    def spread(self, word_stem: str) -> float:
        row = self._rows.get(word_stem)
        return 0.0 if row is None else self._spread[row] / 255

    def rarity(self, word_stem: str) -> float:
        row = self._rows.get(word_stem)
        return 12.0 if row is None else self._rarity[row] / 16

    def topic(self, word_stems: Iterable[str]) -> Vectors:
        """A unit vector for what the words are about; zero when none is known."""
        total: Vectors = self.topics_of(word_stems).sum(axis=0, dtype=np.float32)
        return total / max(float(total @ total) ** 0.5, 1.0)

    def topics_of(self, word_stems: Iterable[str]) -> NDArray[np.int8]:
        """A row for each word that is known."""
        rows = [row for row in map(self._rows.get, word_stems) if row is not None]
        return self._topics.take(rows, axis=0)

    def parts(self, word: str) -> tuple[str, ...]:
        """The two words that are run together in `siftdown`, or else the word itself."""
        if len(word) < _SHORTEST_COMPOUND or (whole := self.rarity(stem(word))) < 7:
            return (word,)
        cuts = ((word[:at], word[at:]) for at in range(3, len(word) - 1))
        rarity, halves = min((max(self.rarity(stem(half)) for half in cut), cut) for cut in cuts)
        return halves if rarity < whole - 1.5 else (word,)


@cache
def load_vocabulary() -> Vocabulary:
    return Vocabulary(msgspec.msgpack.decode(VOCABULARY_FILE.read_bytes(), type=WordTable))


def is_rare(word_stem: str) -> bool:
    """Whether few projects have the word in any identifier."""
    return load_vocabulary().spread(word_stem) < _RARE_SPREAD


def setting_fit(surroundings: Vectors, topic: Vectors) -> float:
    """The cosine between a term's topic and the one that code with these topics usually names."""
    table = _load_settings()
    expected, actual = surroundings.ravel() @ table[:-2] + table[-2], topic - table[-1]
    return float(expected @ actual / np.sqrt((expected @ expected) * (actual @ actual) + 1e-9))


@cache
def _load_settings() -> Vectors:
    table: Vectors = np.load(SETTINGS_FILE)
    return table
