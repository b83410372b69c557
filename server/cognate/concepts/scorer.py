"""The trained judge of candidates: a small neural network, stored as plain lists."""

from collections.abc import Sequence
from functools import cache
from operator import itemgetter

import msgspec
import numpy as np
from msgspec import Struct

from cognate.concepts.candidates import Grade
from cognate.concepts.features import Features
from cognate.store.models import MODELS

SCORER_FILE = MODELS / "concept-scorer.msgpack"


class Weights(Struct):
    """p = sigmoid(output · tanh(x hidden + hidden_bias) + output_bias + term_bias)."""

    features: list[str]
    hidden: list[list[float]]
    hidden_bias: list[float]
    output: list[float]
    output_bias: float
    term_bias: dict[str, float]
    """By name: terms that proved more, or less, often right and useful than their features say."""
    grades: dict[str, dict[str, Grade]]


class Scorer:
    def __init__(self, weights: Weights) -> None:
        self.grades = weights.grades
        self._term_bias = weights.term_bias
        self._columns = itemgetter(*weights.features)
        self._hidden, self._hidden_bias = np.array(weights.hidden), np.array(weights.hidden_bias)
        self._output, self._output_bias = np.array(weights.output), weights.output_bias

    def probabilities(self, terms: Sequence[str], rows: Sequence[Features]) -> list[float]:
        """For each term and its features, the probability that it is right and worth showing."""
        features = np.array(list(map(self._columns, rows)), np.float64)
        hidden = np.tanh(features @ self._hidden + self._hidden_bias)
        biases = [self._output_bias + self._term_bias.get(term, 0) for term in terms]
        return list((1 / (1 + np.exp(-hidden @ self._output - biases))).tolist())


@cache
def load_scorer() -> Scorer:
    return Scorer(msgspec.msgpack.decode(SCORER_FILE.read_bytes(), type=Weights))
