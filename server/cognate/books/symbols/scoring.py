"""The probability that a reading is what the text means: a logistic regression."""

import math
from collections.abc import Iterable
from functools import cache

import msgspec

from cognate.store.models import MODELS

WEIGHTS = MODELS / "symbols" / "weights.json"
BIAS = "bias"


def probability(features: Iterable[str]) -> float:
    weights = _weights()
    return 1 / (1 + math.exp(-weights[BIAS] - sum(weights.get(name, 0) for name in features)))


@cache
def _weights() -> dict[str, float]:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, float])
