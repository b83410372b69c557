"""From examples to a model."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from cognate.coordinates.model import Model, calibration_inputs
from cognate.coordinates.tables import Floats
from training.related.examples import UNJUDGED, Condition, Example
from training.related.questions import Origin

FOLDS = 4

_HIDDEN_UNITS = 32
_EPOCHS = 10
_AVERAGED_EPOCHS = 6
_DECAY = 2.0
_SIBLING_TARGET = 0.4
"""Under 1, so that the closest classes come first."""
_ORIGIN_WEIGHTS = {
    Origin.MODEL: 4.0,
    Origin.SEE_ALSO: 1.0,
    Origin.SECTION: 0.4,
    Origin.CONJUNCTION: 0.4,
}
_LEAST_SEE_ALSO = 0.3
"""Set, not learned: few labelled pairs list each other, and their authors' word should count."""
_IMPAIRED_SHARE = 0.25
"""Of the examples under each condition that takes away text or vectors."""


def fit(examples: Sequence[Example], networks: int, hidden: Sequence[int] = ()) -> Model:
    """An uncalibrated model: the mean of some networks, which do not see the `hidden` columns.

    Each network also has one input for each mined origin, which takes up that origin's share of
    missing labels. They are zero in use, as for model labels, and so are not kept.
    """
    chance = np.random.default_rng(0)
    parts = []
    for seed in range(networks):
        chosen = [
            example
            for example in examples
            if (
                example.condition in (Condition.FULL, Condition.SMALL)
                or chance.random() < _IMPAIRED_SHARE
            )
            and (example.origin is Origin.MODEL or example.grades.max() > 0)
        ]
        parts.append(_network(chosen, hidden, seed))
    weights, bias, output = (
        np.concatenate(part, -1).astype(np.float32) for part in zip(*parts, strict=True)
    )
    output /= networks
    return Model(weights, bias, output, np.empty(0, np.float32), np.empty(0, str))


def held_out_verdicts(examples: Sequence[Example], hidden: Sequence[int] = ()) -> list[Floats]:
    """Each example as judged by a network that saw nothing of its library."""
    libraries = list(dict.fromkeys(example.library for example in examples))
    fold_of = {library: index % FOLDS for index, library in enumerate(libraries)}
    models = [
        fit([example for example in examples if fold_of[example.library] != fold], 1, hidden)
        for fold in range(FOLDS)
    ]
    return [models[fold_of[example.library]].verdicts(example.evidence) for example in examples]


def calibration(examples: Sequence[Example], verdicts: Sequence[Floats]) -> Floats:
    """Fitted on model labels alone, as citations are where the other labels come from."""
    judged = [
        (calibration_inputs(verdict, example.citations)[kept], example.grades[kept] > 0)
        for example, verdict in zip(examples, verdicts, strict=True)
        if example.origin is Origin.MODEL
        for kept in [example.grades != UNJUDGED]
    ]
    inputs, truth = map(np.concatenate, zip(*judged, strict=True))
    regression = LogisticRegression(fit_intercept=False).fit(inputs, truth)
    weights = np.array(regression.coef_[0], np.float32)
    weights[1] = max(weights[1], _LEAST_SEE_ALSO)
    return weights


def _network(
    examples: Sequence[Example], hidden: Sequence[int], seed: int
) -> tuple[Floats, Floats, Floats]:
    """Scaling is folded into the weights, and the output's bias into one constant unit."""
    evidence = np.concatenate([example.evidence for example in examples])
    scaler = StandardScaler().fit(evidence)
    scale = 1 / np.maximum(scaler.scale_, 0.15)
    scale[list(hidden)] = 0
    mined = [[e.origin is o for o in Origin if o is not Origin.MODEL] for e in examples]
    origins = np.repeat(mined, [len(example.grades) for example in examples], axis=0)
    inputs = np.hstack([(evidence - scaler.mean_) * scale, origins * 2], dtype=np.float32)
    yes, no = np.concatenate([_weights(example) for example in examples], axis=1)
    rows = np.concatenate([np.flatnonzero(yes), np.flatnonzero(no)])
    truth = np.arange(len(rows)) < np.count_nonzero(yes)
    weights = np.concatenate([yes[yes > 0], no[no > 0]])
    first, second, bias, last = _averaged(inputs[rows], truth, weights / weights.mean(), seed)
    first = first[: len(scale)] * scale[:, None]
    return (
        np.pad(first, ((0, 0), (0, 1))),
        np.append(bias - scaler.mean_ @ first, 1),
        np.append(second, last),
    )


def _averaged(inputs: Floats, truth: NDArray[np.bool_], weights: Floats, seed: int) -> list[Floats]:
    """A network's weights and biases, averaged over its last epochs (Izmailov et al., 2018)."""
    network = MLPClassifier(
        (_HIDDEN_UNITS,), alpha=_DECAY, batch_size=512, random_state=np.random.RandomState(seed)
    )
    epochs = []
    for _ in range(_EPOCHS):
        network.partial_fit(inputs, truth, classes=[False, True], sample_weight=weights)
        epochs.append([part.copy() for part in (*network.coefs_, *network.intercepts_)])
    return [np.mean(part, axis=0) for part in zip(*epochs[-_AVERAGED_EPOCHS:], strict=True)]


def _weights(example: Example) -> NDArray[np.float64]:
    """How much each candidate counts as a sibling, and how much as none.

    A candidate that nobody judged is taken for none, but the less surely the larger the family.
    """
    grades = example.grades
    if example.origin is Origin.MODEL:
        yes = np.select([grades == 2, grades == 1], [1, _SIBLING_TARGET])
        no = np.where(grades == UNJUDGED, max(0, 0.5 - example.wanted / 12), 1 - yes)
    else:
        yes, no = (grades > 0) * 3 / np.count_nonzero(grades > 0) ** 0.7, (grades <= 0) * 0.7
    return np.asarray(np.array([yes, no]) * _ORIGIN_WEIGHTS[example.origin], np.float64)
