"""The linear SVM, and its accuracy under two kinds of cross-validation."""

import random
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from training.paper.datasets import Dataset
from training.paper.features import Column
from training.paper.terms import Pair

Fold = tuple[Sequence[int], Sequence[int]]

_DISJOINT_ROUNDS = 5
_DISJOINT_GROUPS = 3


class Features:
    """Every feature of every pair that any experiment needs."""

    def __init__(self, pairs: Sequence[Pair], columns: Mapping[str, Column]) -> None:
        self._rows = {pair: row for row, pair in enumerate(pairs)}
        self._columns = columns

    def of(self, pairs: Sequence[Pair], names: Sequence[str]) -> Column:
        rows = np.array([self._rows[pair] for pair in pairs])
        return np.column_stack([self._columns[name][rows] for name in names])


def classifier(feature_count: int) -> Pipeline:
    """LIBLINEAR on standardised features, with SVMlight's default C = 1 / mean(x·x)."""
    return make_pipeline(StandardScaler(), LinearSVC(C=1 / feature_count, random_state=0))


def accuracy(features: Features, names: Sequence[str], data: Dataset, folds: list[Fold]) -> float:
    """In per cent. Balanced, as folds that share no class are not."""
    values, model = features.of(data.pairs, names), classifier(len(names))
    scores = cross_val_score(model, values, data.labels, cv=folds, scoring="balanced_accuracy")
    return 100 * float(scores.mean())


def ten_folds(data: Dataset) -> list[Fold]:
    return list(StratifiedKFold(10, shuffle=True, random_state=0).split(data.pairs, data.labels))


def disjoint_folds(data: Dataset) -> list[Fold]:
    """Test on pairs within a third of the classes; train on pairs within the other two thirds."""
    return [fold for seed in range(_DISJOINT_ROUNDS) for fold in _by_class(data.pairs, seed)]


def _by_class(pairs: Sequence[Pair], seed: int) -> Iterator[Fold]:
    names = sorted({name for pair in pairs for name in pair})
    random.Random(seed).shuffle(names)
    for group in range(_DISJOINT_GROUPS):
        tested = set(names[group::_DISJOINT_GROUPS])
        yield (
            [index for index, pair in enumerate(pairs) if tested.isdisjoint(pair)],
            [index for index, pair in enumerate(pairs) if tested.issuperset(pair)],
        )
