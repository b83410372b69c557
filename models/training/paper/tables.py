"""Tables 3 and 4, as Markdown."""

from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

import numpy as np

from training.paper.datasets import Dataset
from training.paper.features import CODE_FEATURES, CORPUS_FEATURES, GROUNDED, LINK
from training.paper.terms import Corpus, Pair
from training.paper.validation import (
    Features,
    Fold,
    accuracy,
    classifier,
    disjoint_folds,
    ten_folds,
)

PAPER_FEATURES = (*CORPUS_FEATURES, *CODE_FEATURES)

_PUBLISHED = {
    "Code & Corpus": ("85.3", "88.0"),
    "Corpus Dist. Sim.": ("57.8", "58.2"),
    "String Sim.": ("65.2", "65.8"),
    "Corpus Only": ("64.7", "60.9"),
    "Code Only": ("80.1", "81.1"),
    "Code Dist. Sim.": ("67.0 (60.2)", "67.2 (59.0)"),
    "A1 package": ("64.2 (63.8)", "64.3 (63.9)"),
    "A2 package": ("64.2 (63.8)", "61.2 (64.8)"),
    "A3 package": ("65.8 (64.3)", "66.0 (64.6)"),
    "A4 package": ("52.5 (52.0)", "64.7 (58.7)"),
    "A5 package": ("52.5 (52.0)", "52.6 (58.7)"),
    "A6 package": ("50.4 (51.6)", "52.3 (52.0)"),
    "A1 type": ("51.4 (51.4)", "55.1 (53.7)"),
    "A2 type": ("54.0 (53.9)", "55.5 (54.3)"),
    "A3 type": ("56.8 (56.7)", "57.0 (56.9)"),
    "A4 type": ("57.1 (56.9)", "57.3 (57.1)"),
    "A5 type": ("57.4 (57.6)", "58.0 (57.9)"),
    "A6 type": ("57.2 (57.4)", "57.5 (57.5)"),
    LINK: ("55.7", "55.8"),
}
_TABLE_4 = ("Code Dist. Sim.", "A3 package", "A5 type")


def table_3(features: Features, added: Sequence[str], sets: Sequence[Sequence[Dataset]]) -> str:
    """`sets` are the draws of Coord, then of Coord-PMI."""
    rows = []
    for method, names in (_methods(added) | {name: [name] for name in (*GROUNDED, LINK)}).items():
        row = [method]
        for draws, published in zip(sets, _PUBLISHED.get(method, ("", "")), strict=True):
            ours = _score(features, names, draws, ten_folds)
            if method in GROUNDED:
                ours += f" ({_score(features, [f'{method}, weighted'], draws, ten_folds)})"
            row += ours, published
        rows.append(row)
    return markdown(("Method", "Coord", "paper", "Coord-PMI", "paper"), rows)


def disjoint_table(
    features: Features, added: Sequence[str], sets: Sequence[Sequence[Dataset]]
) -> str:
    rows = (
        (method, *(_score(features, names, draws, disjoint_folds) for draws in sets))
        for method, names in _methods(added).items()
    )
    return markdown(("Method", "Coord", "Coord-PMI"), rows)


def table_4(features: Features, corpus: Corpus, data: Dataset, pool: Sequence[Pair]) -> str:
    """`pool` is in the order that breaks ties."""
    columns = [
        [", ".join(corpus.terms[name].written for name in pair) for pair in best[:10]]
        for best in (ranked(features, [name], data, pool) for name in _TABLE_4)
    ]
    return markdown(_TABLE_4, zip(*columns, strict=True))


def ranked(
    features: Features, names: Sequence[str], data: Dataset, pool: Sequence[Pair]
) -> list[Pair]:
    """The pool, by the decision value of a classifier that is trained on `data`."""
    model = classifier(len(names)).fit(features.of(data.pairs, names), data.labels)
    scores = model.decision_function(features.of(pool, names))
    return [pool[index] for index in np.argsort(-scores, kind="stable")]


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _methods(added: Sequence[str]) -> dict[str, Sequence[str]]:
    return {
        "With our added features": (*PAPER_FEATURES, *added),
        "Code & Corpus": PAPER_FEATURES,
        **{name: [name] for name in CORPUS_FEATURES},
        "Corpus Only": CORPUS_FEATURES,
        "Code Only": CODE_FEATURES,
    }


def _score(
    features: Features,
    names: Sequence[str],
    draws: Sequence[Dataset],
    folds: Callable[[Dataset], list[Fold]],
) -> str:
    return f"{fmean(accuracy(features, names, data, folds(data)) for data in draws):.1f}"
