"""Fitting the scorer, and measuring it on projects that it was not fitted to."""

import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from cognate.concepts.candidates import Grades
from cognate.concepts.features import Features
from cognate.concepts.lexicon import Lexicon
from cognate.concepts.reading import Reading
from cognate.concepts.scorer import Scorer, Weights
from cognate.concepts.terms import LEAST_SCORE, Terms
from cognate.languages.facts import Kind
from cognate.languages.identifier import Identifier
from cognate.text.encoder import Vectors
from training.concepts.labels import Example

_CONDITIONS = {"everything": 0.45, "no vectors": 0.4, "no vectors or grades": 0.15}
"""What is known about an example, and that view's weight. Only the handbook has grades."""
_NAMELESS, _BARE = "nameless", "bare"
"""A bare name teaches that no surroundings are not the wrong surroundings."""
_WEIGHTS = {**_CONDITIONS, _NAMELESS: 0.6, _BARE: 0.15}
_PLAIN_NAMES = ("Store", "DataHolder", "Impl", "WorkItem")

_NETWORKS, _UNITS, _PENALTY, _EPOCHS = 4, 12, 1.0, 40
_BIAS_PENALTY = 1.5


class Row(Struct, frozen=True):
    example: int
    project: str
    condition: str
    term: str
    features: Features
    is_right: bool


def candidate_rows(
    examples: Sequence[Example], lexicon: Lexicon, grades: Grades, vectors: Mapping[str, Vectors]
) -> list[Row]:
    with_vectors, without = Terms(lexicon, vectors), Terms(lexicon, {})
    rows = []
    for number, example in enumerate(examples):
        identifier = example.identifier
        views: dict[str, tuple[Identifier, Terms, Grades]] = {
            "everything": (identifier, with_vectors, grades),
            "no vectors": (identifier, without, grades),
            "no vectors or grades": (identifier, without, {}),
            _BARE: (Identifier(identifier.name, identifier.kind, ""), without, grades),
        }
        if identifier.kind is Kind.CLASS and identifier.doc:
            views[_NAMELESS] = _renamed(identifier, _PLAIN_NAMES[number % 4]), without, grades
        for condition, (seen, terms, known) in views.items():
            candidates, described = terms.candidates(Reading(seen), known)
            names = [entry.term.name for entry in candidates]
            rows += [
                Row(number, example.project, condition, name, row, name in example.terms)
                for name, row in zip(names, described, strict=True)
            ]
    return rows


def fit(rows: Sequence[Row], grades: Grades, term_bias: dict[str, float]) -> Weights:
    """The mean of a few networks' log-odds, as one wider network that takes unscaled features."""
    names = list(rows[0].features)
    features = np.array([[row.features[name] for name in names] for row in rows], np.float64)
    scaler = StandardScaler().fit(features)
    right, weights = [row.is_right for row in rows], [_WEIGHTS[row.condition] for row in rows]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        networks = [
            MLPClassifier(
                _UNITS,
                "tanh",
                alpha=_PENALTY,
                batch_size=400,
                learning_rate_init=0.004,
                max_iter=_EPOCHS,
                random_state=seed,
            ).fit(scaler.transform(features), right, weights)
            for seed in range(_NETWORKS)
        ]
    hidden = np.hstack([network.coefs_[0] for network in networks]) / scaler.scale_[:, None]
    bias = np.hstack([network.intercepts_[0] for network in networks]) - scaler.mean_ @ hidden
    output = np.vstack([network.coefs_[1] for network in networks]).ravel() / _NETWORKS
    output_bias = float(np.mean([network.intercepts_[1] for network in networks]))
    kept = {spelling: dict(terms) for spelling, terms in grades.items()}
    return Weights(
        names, hidden.tolist(), bias.tolist(), output.tolist(), output_bias, term_bias, kept
    )


def held_out_scores(rows: Sequence[Row]) -> NDArray[np.float64]:
    """Each row's probability from a scorer that never saw its project."""
    scores = np.zeros(len(rows))
    for train, test in GroupKFold(5).split(scores, groups=[row.project for row in rows]):
        scorer = Scorer(fit([rows[at] for at in train], {}, {}))
        held = [rows[at] for at in test]
        scores[test] = scorer.probabilities([r.term for r in held], [r.features for r in held])
    return scores


def term_biases(rows: Sequence[Row], scores: NDArray[np.float64]) -> dict[str, float]:
    """One Newton step from held-out scores, shrunk towards zero: Σ(y − p) / (Σ p(1 − p) + λ)."""
    error: dict[str, float] = defaultdict(float)
    curvature: dict[str, float] = defaultdict(lambda: _BIAS_PENALTY)
    for row, score in zip(rows, scores.tolist(), strict=True):
        if row.condition == "everything":
            error[row.term] += row.is_right - score
            curvature[row.term] += score * (1 - score)
    biases = {term: round(error[term] / curvature[term], 2) for term in sorted(error)}
    return {term: bias for term, bias in biases.items() if abs(bias) >= 0.1}


def report(rows: Sequence[Row], scores: NDArray[np.float64], deserving: int) -> str:
    """Precision and recall of the first concept shown, and how well the scores are calibrated."""
    lines = []
    for condition in _CONDITIONS:
        best: dict[int, tuple[float, bool]] = {}
        for row, score in zip(rows, scores, strict=True):
            if row.condition == condition:
                best[row.example] = max(best.get(row.example, (0, False)), (score, row.is_right))
        shown = [is_right for score, is_right in best.values() if score >= LEAST_SCORE]
        precision, recall = np.mean(shown), sum(shown) / deserving
        lines.append(f"{condition}: precision {precision:.3f}, recall {recall:.3f}")
    right = np.array([row.is_right for row in rows])
    for low in (0, 0.2, 0.4, 0.6, 0.8):
        band = (low <= scores) & (scores < low + 0.2)
        lines.append(f"mean score {scores[band].mean():.2f}: {right[band].mean():.2f} are right")
    return "\n".join(lines)


def _renamed(identifier: Identifier, name: str) -> Identifier:
    """Most classes are named after their concept. Hiding the name teaches what a doc implies."""
    fields = ("name", "path", "doc", "statement", "code")
    changes = {field: getattr(identifier, field).replace(identifier.name, name) for field in fields}
    return replace(identifier, **changes)
