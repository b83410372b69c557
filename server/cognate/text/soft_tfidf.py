"""SoftTFIDF: the cosine of two weighted bags of words, in which nearly equal words match too."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from rapidfuzz.distance import JaroWinkler

_CLOSE = 0.9


def inverse_frequencies(names: Iterable[Sequence[str]]) -> dict[str, float]:
    """log(N / names that hold the word), for each word of N names."""
    bags = [set(words) for words in names]
    counts = Counter(word for bag in bags for word in bag)
    return {word: math.log((len(bags) + 1) / counts[word]) for word in sorted(counts)}


class SoftTfIdf:
    """Cohen, Ravikumar and Fienberg (2003): the sum of V(w, S) V(v, T) JaroWinkler(w, v).

    w runs over the words of S whose nearest word v in T is at least 0.9 alike, and V is the unit
    vector of log(TF + 1) IDF. A word with no known frequency counts as the rarest.
    """

    def __init__(self, inverse_frequency: Mapping[str, float]) -> None:
        self._inverse_frequency = inverse_frequency
        self._rarest = max(inverse_frequency.values(), default=1.0)

    def similarity(self, first: Sequence[str], second: Sequence[str]) -> float:
        """From 0 to 1, the mean of both directions."""
        left, right = self.weights(first), self.weights(second)
        return min(1.0, (_directed(left, right) + _directed(right, left)) / 2)

    def weights(self, words: Sequence[str]) -> dict[str, float]:
        """The unit vector V."""
        raw = {
            word: math.log1p(words.count(word)) * self._inverse_frequency.get(word, self._rarest)
            for word in words
        }
        length = math.hypot(*raw.values()) or 1.0
        return {word: weight / length for word, weight in raw.items()}


def _directed(source: dict[str, float], target: dict[str, float]) -> float:
    total = 0.0
    for word, weight in source.items():
        alike, nearest = max(
            ((JaroWinkler.similarity(word, other), other) for other in target), default=(0.0, "")
        )
        if alike >= _CLOSE:
            total += weight * target[nearest] * alike
    return total
