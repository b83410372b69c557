"""How well some scores rank, and how well they choose what a hover shows."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.special import expit

from cognate.coordinates.model import calibration_inputs, sure
from cognate.coordinates.tables import Floats
from training.related.examples import UNJUDGED, Condition, Example
from training.related.questions import Origin

Scored = Sequence[tuple[Example, Floats]]

_TOP = 5


def recalls(scored: Scored, condition: Condition = Condition.FULL) -> list[float]:
    """Recall@5 for each origin. Of model labels, only the closest classes are wanted."""
    return [
        _mean(
            np.count_nonzero(_top(example, scores) > (origin is Origin.MODEL)) / min(_TOP, wanted)
            for example, scores in scored
            if example.origin is origin and example.condition is condition
            if (wanted := example.closest if origin is Origin.MODEL else example.wanted)
        )
        for origin in Origin
    ]


def hover_quality(
    scored: Scored, weights: Floats, condition: Condition = Condition.FULL
) -> list[float]:
    """The share of judged classes shown that are siblings, and of hovers that show a class."""
    shown = []
    for example, verdicts in scored:
        if example.origin is Origin.MODEL and example.condition is condition:
            scores = expit(calibration_inputs(verdicts, example.citations) @ weights)
            best = np.argsort(-scores, kind="stable")[:_TOP]
            shown.append(example.grades[best[sure(scores[best].tolist(), example.evidence[best])]])
    grades = np.concatenate(shown)
    return [_mean(grades[grades != UNJUDGED] > 0), _mean(len(hover) > 0 for hover in shown)]


def _top(example: Example, scores: Floats) -> np.ndarray:
    return example.grades[np.argsort(-scores, kind="stable")[:_TOP]]


def _mean(values: Iterable[float]) -> float:
    return float(np.mean(list(values) or [np.nan]))
