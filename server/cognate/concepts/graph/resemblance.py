"""Files ranked by the cosine of their profiles, in time linear in the number of files."""

import zlib
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

_RARITY_POWER = 1.5
_ORDINARY_RANK = 6

Floats = NDArray[np.float64]


class Packed(Struct, frozen=True, array_like=True):
    """A profile for the cache: the hashes of its features (uint32) and their weights (float32)."""

    language: str
    features: bytes
    weights: bytes


def pack(language: str, weights: Mapping[str, float]) -> Packed:
    values = np.fromiter(weights.values(), np.float32)
    return Packed(language, _hashes(weights).tobytes(), values.tobytes())


class Collection:
    """A feature counts by its rarity in the language where it is commonest.

    So `self`, `np` or `println` draw no file towards its own language, however few files that has.
    """

    def __init__(self, profiles: Sequence[Packed]) -> None:
        hashes = np.frombuffer(b"".join(profile.features for profile in profiles), np.uint32)
        sizes = np.array([len(profile.features) // 4 for profile in profiles], np.intp)
        self._files = np.repeat(np.arange(len(profiles)), sizes)
        self._hashes, self._columns = np.unique(hashes, return_inverse=True)
        self._count = len(profiles)
        self._unseen = float(_rarity(self._count, np.zeros(1))[0])
        self._rarity = _rarity(self._count, np.bincount(self._columns))
        languages = np.array([profile.language for profile in profiles])
        self._languages = [languages == language for language in np.unique(languages)]
        for own in self._languages:
            counts = np.bincount(self._columns[own[self._files]], minlength=len(self._hashes))
            within = np.where(counts > 2, _rarity(int(own.sum()), counts), np.inf)
            self._rarity = np.minimum(self._rarity, within)
        weights = np.frombuffer(b"".join(profile.weights for profile in profiles), np.float32)
        values = weights * self._rarity[self._columns]
        self._values = values / np.sqrt(np.bincount(self._files, values**2))[self._files]

    def similarities(self, weights: Mapping[str, float]) -> Floats:
        """The cosine with each file, less half of what is ordinary for files in its language."""
        query = np.fromiter(self.weighted(weights).values(), np.float64)
        columns, known = self._find(weights)
        dense = np.zeros(len(self._hashes))
        dense[columns[known]] = query[known] / np.linalg.norm(query)
        products = self._values * dense[self._columns]
        scores = np.bincount(self._files, products, self._count).astype(np.float64)
        for own in self._languages:
            if own.sum() >= _ORDINARY_RANK:
                scores[own] -= np.sort(scores[own])[-_ORDINARY_RANK] / 2
        return scores

    def weighted(self, weights: Mapping[str, float]) -> dict[str, float]:
        columns, known = self._find(weights)
        rarity = np.full(len(weights), self._unseen)
        rarity[known] = self._rarity[columns[known]]
        return dict(zip(weights, (rarity * list(weights.values())).tolist(), strict=True))

    def _find(self, features: Iterable[str]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        hashes = _hashes(features)
        columns = np.searchsorted(self._hashes, hashes)
        return columns, columns < np.searchsorted(self._hashes, hashes, side="right")


def _hashes(features: Iterable[str]) -> NDArray[np.uint32]:
    return np.fromiter((zlib.crc32(f.encode(errors="replace")) for f in features), np.uint32)


def _rarity(files: int, counts: NDArray[np.intp] | Floats) -> Floats:
    """Smoothed, so that what the only two files of a workspace share still counts."""
    rarity: Floats = np.log((files + 3) / (counts + 0.5)) ** _RARITY_POWER
    return rarity
