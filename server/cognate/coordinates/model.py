"""What the ranker learned; see models/ranker.card.md."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import log1p

import numpy as np
from msgspec import Struct

from cognate.coordinates.candidates import Candidates
from cognate.coordinates.evidence import FEATURES
from cognate.coordinates.tables import Floats
from cognate.index.library import Class
from cognate.store.models import MODELS

MODEL_FILE = MODELS / "ranker.npz"

Cooccurrence = Mapping[tuple[str, str], int]
"""How many passages conjoin two classes, by their sorted qualified names."""

SURE = 0.8
_SURE_OF_FAMILY = 0.55
_FAIR = 0.6
_STRANGERS, _NAME = FEATURES.index("ancestors.strangers"), FEATURES.index("name.cosine")
_KINSHIP = [
    FEATURES.index("name.head"),
    *(FEATURES.index(f"ancestors.{name}") for name in ("shared", "above", "below", "variant")),
]


class Model(Struct, frozen=True):
    """A network with one hidden layer judges the evidence. A logistic regression then turns its
    verdict into a probability, and adds the citations, which the network has as its labels."""

    hidden_weights: Floats
    hidden_bias: Floats
    output_weights: Floats
    calibration_weights: Floats
    """For the columns of `calibration_inputs`."""
    everyday: np.ndarray
    """Qualified names of the types that nearly every library uses all the time."""

    def verdicts(self, evidence: Floats) -> Floats:
        hidden = np.maximum(evidence @ self.hidden_weights + self.hidden_bias, 0)
        verdicts: Floats = hidden @ self.output_weights
        return verdicts

    def probabilities(self, evidence: Floats, cited: Floats) -> Floats:
        logits = calibration_inputs(self.verdicts(evidence), cited) @ self.calibration_weights
        return np.asarray(0.5 + np.tanh(logits / 2) / 2, np.float32)


@cache
def load_model() -> Model:
    with np.load(MODEL_FILE) as arrays:
        return Model(**arrays)


def calibration_inputs(verdicts: Floats, cited: Floats) -> Floats:
    """For each candidate: its verdict, its citations, the best verdict of all, and 1."""
    inputs = np.ones((len(verdicts), 5), np.float32)
    inputs[:, 0], inputs[:, 1:3], inputs[:, 3] = verdicts, cited, verdicts.max()
    return inputs


def sure(probabilities: Sequence[float], evidence: Floats) -> list[int]:
    """The places of the candidates that a hover shows, given best first.

    Less is asked of the class's own family, as no member of a large one stands out. If none is
    sure, the best that shares its lineage or its kind of name may do. One of another lineage must
    share a word of its name.
    """
    places, kin = [], []
    rows = zip(probabilities, evidence[:, _KINSHIP].tolist(), strict=True)
    for place, (probability, (head, shared, above, below, variant)) in enumerate(rows):
        if evidence[place, _STRANGERS] and not evidence[place, _NAME]:
            continue
        is_family = head and (variant or (shared and not (above or below)))
        if probability >= (_SURE_OF_FAMILY if is_family else SURE):
            places.append(place)
        elif probability >= _FAIR and (head or shared or above or below):
            kin.append(place)
    return places or kin[:1]


def citations(found: Candidates, cooccurrence: Cooccurrence) -> Floats:
    """For each candidate: whether each lists the other under "See Also", and their conjunctions.

    A listing in one direction alone is as often of a collaborator as of a sibling.
    """
    one = found.subject.found
    if not (one.see_also or cooccurrence):
        return np.zeros((len(found.others), 2), np.float32)
    rows = [
        (lists(one, other) and lists(other, one), log1p(conjunctions(cooccurrence, one, other)))
        for other in (candidate.found for candidate in found.others)
    ]
    return np.array(rows, np.float32)


def lists(found: Class, other: Class) -> bool:
    """Whether one class's "See Also" names another. Its names may be only partly qualified."""
    return bool(found.see_also) and any(
        name == other.name or (name.rpartition(".")[2] == other.label and _is_path(name, other))
        for name in found.see_also
    )


def conjunctions(cooccurrence: Cooccurrence, one: Class, other: Class) -> int:
    names = one.name, other.name
    return cooccurrence.get(names if one.name < other.name else (other.name, one.name), 0)


def _is_path(name: str, found: Class) -> bool:
    return set(name.split(".")) <= set(found.name.split("."))
