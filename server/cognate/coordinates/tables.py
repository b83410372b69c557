"""An inverted index of one library, which compares a class with all of its classes at once.

A class is a set of tokens in each channel. Tokens are weighted by inverse document frequency, and
two classes are as alike in a channel as the cosine of their sets.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import chain
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from cognate.coordinates.profiles import Profile
from cognate.index.library import Class, Library
from cognate.text.words import split_identifier

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]


class Channel(IntEnum):
    NAME = 0
    PARENTS = 1
    ANCESTORS = 2
    TEXT = 3
    METHODS = 4
    FIELDS = 5
    PARAMETERS = 6
    PACKAGE = 7
    REFERENCES = 8


_CHANNELS = len(Channel)
_UNSEEN_CLASSES = 100
"""Added to a library's size, so that a token is not called common for being in two of three."""
_STEM = re.compile(r"([^\W\d_]{3,6})[^\W\d_]*")
_DEEPEST_ANCESTRY = 64


class Query:
    """The tokens of one class, ready to be looked up in any table."""

    def __init__(self, found: Class, parents: Iterable[str], ancestors: Iterable[str]) -> None:
        columns = _columns([found], [tuple(parents)], [(found.name, *ancestors)])
        self.channels = np.repeat(np.arange(_CHANNELS), [len(column[0]) for column in columns])
        self.keys = _hashes(column[0] for column in columns) + self.channels
        self.essentials = self.keys[self.channels <= Channel.ANCESTORS]


class Table:
    """For a library with at least one class."""

    def __init__(self, library: Library) -> None:
        classes, size = library.classes, len(library.classes)
        lineages = _lineages(library)
        columns = _columns(classes, [found.supertypes for found in classes], lineages)
        lengths = np.fromiter(map(len, chain(*columns)), np.int64, _CHANNELS * size)
        cells = np.repeat(np.arange(_CHANNELS * size, dtype=np.int32), lengths)
        keys = _hashes(chain(*columns)) + cells // size
        order = np.argsort(keys)
        keys = keys[order]
        self._starts = np.flatnonzero(np.diff(keys, prepend=~keys[:1], append=~keys[-1:]))
        self._keys = keys[self._starts[:-1]]
        self._cells = cells[order]
        self._size = size
        counts = np.diff(self._starts)
        squares = np.empty(len(keys))
        squares[order] = np.repeat(self.rarity(counts) ** 2, counts)
        norms = np.sqrt(np.bincount(cells, squares, _CHANNELS * size)).astype(np.float32)
        self.norms = norms.reshape(_CHANNELS, size)
        """Channel by class: how much there is to compare."""
        self._inverse_norms = 1 / np.maximum(self.norms, 1e-6)
        self.traits = np.array([found.traits for found in classes], np.int64)
        self.family_sizes = Counter(chain.from_iterable(lineages))
        """Class, of any library, to the number of classes here that are it or descend from it."""
        self.labels = {found.label.lower() for found in classes}
        self.profiles: dict[int, Profile] = {}
        """By row, filled as classes are first compared."""

    def rarity(self, counts: Integers) -> NDArray[np.float64]:
        """The weight of tokens that so many classes have."""
        return np.log((self._size + _UNSEEN_CLASSES) / np.maximum(counts, 1))

    def affinity(self, query: Query) -> int:
        """How many of the words in the query's name, and of its ancestors, occur here at all."""
        places = self._keys.searchsorted(query.essentials)
        return int(np.count_nonzero(self._keys.take(places, mode="clip") == query.essentials))

    def similarities(self, query: Query) -> Floats:
        """Channel by class, the cosine with the query."""
        places = np.minimum(self._keys.searchsorted(query.keys), len(self._keys) - 1)
        starts = self._starts[places]
        counts = (self._starts[places + 1] - starts) * (self._keys[places] == query.keys)
        squares = self.rarity(counts) ** 2
        weights = squares / np.sqrt(np.bincount(query.channels, squares))[query.channels]
        ends = counts.cumsum()
        cells = self._cells[(starts - ends + counts).repeat(counts) + np.arange(ends[-1])]
        products = np.bincount(cells, weights.repeat(counts), _CHANNELS * self._size)
        cosines: Floats = products.astype(np.float32).reshape(_CHANNELS, -1)
        cosines *= self._inverse_norms
        return cosines


_TABLES: WeakKeyDictionary[Library, Table] = WeakKeyDictionary()


def table_of(library: Library) -> Table:
    if (table := _TABLES.get(library)) is None:
        table = _TABLES[library] = Table(library)
    return table


def _columns(
    classes: Sequence[Class], parents: list[tuple[str, ...]], lineages: list[tuple[str, ...]]
) -> list[Sequence[Sequence[object]]]:
    """Channel by class, the tokens."""
    described = [_described(found.name, found.summary, found.references) for found in classes]
    return [
        [tokens[0] for tokens in described],
        parents,
        lineages,
        [tokens[1] for tokens in described],
        [found.methods for found in classes],
        [found.fields for found in classes],
        [found.parameters for found in classes],
        [_enclosing(found.package) for found in classes],
        [tokens[2] for tokens in described],
    ]


@lru_cache(maxsize=1 << 16)
def _described(
    name: str, summary: str, references: tuple[str, ...]
) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
    """The words of a name, the stems of its text, and the simple names that its documents use."""
    label = name.rpartition(".")[2]
    words = split_identifier(label)
    stems = dict.fromkeys(_STEM.findall(f"{' '.join(words)} {summary.lower()}"))
    return words, tuple(stems), (label, *[other.rpartition(".")[2] for other in references])


@lru_cache(maxsize=1 << 14)
def _enclosing(package: str) -> tuple[str, ...]:
    """A package and the two around it."""
    return tuple(dict.fromkeys(package.rsplit(".", up)[0] for up in range(3)))


def _lineages(library: Library) -> list[tuple[str, ...]]:
    """Each class with its ancestors, as far as this library knows them."""
    classes, rows = library.classes, library.rows
    known: dict[str, tuple[str, ...]] = {}

    def lineage(name: str, depth: int) -> tuple[str, ...]:
        if (names := known.get(name)) is None:
            names = known[name] = (name,)
            row = rows.get(name)
            if row is not None and depth and (parents := classes[row].supertypes):
                for parent in parents:
                    names += lineage(parent, depth - 1)
                names = known[name] = tuple(dict.fromkeys(names))[:_DEEPEST_ANCESTRY]
        return names

    return [lineage(found.name, _DEEPEST_ANCESTRY) for found in classes]


def _hashes(groups: Iterable[Sequence[object]]) -> Integers:
    """Hashes differ from process to process, but only their equality is used."""
    return np.fromiter(map(hash, chain.from_iterable(groups)), np.int64)
