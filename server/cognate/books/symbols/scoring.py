"""The probability that a reading is what the text means: a logistic regression."""

import math
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import msgspec

from cognate.store.models import MODELS

READING_WEIGHTS = MODELS / "symbols" / "readings.json"
BIAS = "bias"


def probability(features: Iterable[str], weights: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-weights[BIAS] - sum(weights.get(name, 0) for name in features)))


@cache
def trained_weights(file: Path) -> dict[str, float]:
    return msgspec.json.decode(file.read_bytes(), type=dict[str, float])
