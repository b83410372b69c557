"""The trained judge of candidates: a small neural network, stored as plain lists."""

from collections.abc import Mapping, Sequence
from functools import cache
from operator import itemgetter

import msgspec
import numpy as np
from msgspec import Struct

from cognate.concepts.candidates import Grade
from cognate.store.models import MODELS

SCORER_FILE = MODELS / "concept-scorer.msgpack"


class Weights(Struct):
    """p = sigmoid(output · tanh(x hidden + hidden_bias) + output_bias)."""

    features: list[str]
    hidden: list[list[float]]
    hidden_bias: list[float]
    output: list[float]
    output_bias: float
    grades: dict[str, dict[str, Grade]]


class Scorer:
    def __init__(self, weights: Weights) -> None:
        self.grades = weights.grades
        self._columns = itemgetter(*weights.features)
        self._hidden, self._hidden_bias = np.array(weights.hidden), np.array(weights.hidden_bias)
        self._output, self._output_bias = np.array(weights.output), weights.output_bias

    def probabilities(self, rows: Sequence[Mapping[str, float]]) -> list[float]:
        """For each row of features, the probability that its term is right and worth showing."""
        features = np.array(list(map(self._columns, rows)), np.float64)
        hidden = np.tanh(features @ self._hidden + self._hidden_bias)
        return list((1 / (1 + np.exp(-hidden @ self._output - self._output_bias))).tolist())


@cache
def load_scorer() -> Scorer:
    return Scorer(msgspec.msgpack.decode(SCORER_FILE.read_bytes(), type=Weights))
