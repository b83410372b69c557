"""Fit the logistic regressions that judge readings and topics."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import click
import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, roc_auc_score

from cognate.books.symbols.scoring import BIAS, probability
from training.symbols.symlink import Example

TEXTBOOK_WEIGHT = 3
LEAST_COUNT = 4


def train(
    file: Path,
    books: Mapping[str, Sequence[Example]],
    written: Sequence[Example],
    symlink: Sequence[Example],
) -> None:
    """Saves the weights, and reports how well each book is judged by a model that never saw it."""

    def fit_without(held_out: str | None) -> dict[str, float]:
        return _fit(
            [*written, *(e for name in books if name != held_out for e in books[name])], symlink
        )

    file.write_text(json.dumps(fit_without(None), indent=0, ensure_ascii=False) + "\n", "utf-8")
    scores, truths = [], []
    for name in filter(books.get, books):
        weights = fit_without(name)
        scores += [probability(features, weights) for features, _ in books[name]]
        truths += [is_right for _, is_right in books[name]]
    click.echo(
        f"{file.name}: {len(truths)} labelled, {len(written)} written, {len(symlink)} linked"
    )
    _report(scores, truths)


def _fit(textbooks: Sequence[Example], symlink: Sequence[Example]) -> dict[str, float]:
    """Symlink links few table rows and many empty phrases, so it gets a second copy of each
    feature to take up its own habits (Daumé 2007). Only the shared copy is kept.
    """
    counts = Counter(name for features, _ in (*symlink, *textbooks) for name in features)
    rows = [{n: 1.0 for n in features if counts[n] >= LEAST_COUNT} for features, _ in textbooks]
    for features, _ in symlink:
        shared = {name: 1.0 for name in features if counts[name] >= LEAST_COUNT}
        rows.append(shared | {f"symlink {name}": 0.6 for name in shared} | {"symlink": 3.0})
    vectoriser = DictVectorizer()
    model = LogisticRegression(C=0.2 if symlink else 0.06, max_iter=1000).fit(
        vectoriser.fit_transform(rows),
        [is_right for _, is_right in (*textbooks, *symlink)],
        [TEXTBOOK_WEIGHT] * len(textbooks) + [1] * len(symlink),
    )
    weights = zip(vectoriser.feature_names_, model.coef_[0].round(2).tolist(), strict=True)
    kept = {name: weight for name, weight in weights if weight and not name.startswith("symlink")}
    return {BIAS: round(float(model.intercept_[0]), 2)} | kept


def _report(scores: list[float], truths: list[bool]) -> None:
    area, brier = roc_auc_score(truths, scores), brier_score_loss(truths, scores)
    click.echo(f"held-out books: area under ROC {area:.3f}, Brier score {brier:.3f}")
    fifths = np.minimum(np.array(scores) * 5, 4).astype(int)
    for fifth in np.unique(fifths):
        right = np.array(truths)[fifths == fifth]
        click.echo(f"scored {fifth / 5:.1f} and up: {right.mean():.2f} right of {len(right)}")
