"""Fit the logistic regressions that judge readings and topics."""

from collections import Counter
from collections.abc import Mapping, Sequence

import click
import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, roc_auc_score

from cognate.books.symbols.scoring import BIAS, probability
from training.symbols.symlink import Example

TEXTBOOK_WEIGHT = 3
LEAST_COUNT = 4


def fit(symlink: Sequence[Example], textbooks: Sequence[Example]) -> dict[str, float]:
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


def report(symlink: Sequence[Example], books: Mapping[str, Sequence[Example]]) -> None:
    """Each book's readings are scored by a model that saw none of that book's labels."""
    scores, truths = [], []
    for name, held_out in filter(lambda book: book[1], books.items()):
        weights = fit(symlink, [e for other in books if other != name for e in books[other]])
        scores += [probability(features, weights) for features, _ in held_out]
        truths += [is_right for _, is_right in held_out]
    area, brier = roc_auc_score(truths, scores), brier_score_loss(truths, scores)
    click.echo(f"{len(symlink)} examples from Symlink and {len(truths)} from textbooks")
    click.echo(f"held-out books: area under ROC {area:.3f}, Brier score {brier:.3f}")
    fifths = np.minimum(np.array(scores) * 5, 4).astype(int)
    for fifth in np.unique(fifths):
        right = np.array(truths)[fifths == fifth]
        click.echo(f"scored {fifth / 5:.1f} and up: {right.mean():.2f} right of {len(right)}")
