"""The classes most like a given one, out of every library of a classpath."""

from functools import cache
from itertools import islice

import numpy as np
from msgspec import Struct

from cognate.coordinates.candidates import CANDIDATES, Candidate, candidates
from cognate.coordinates.evidence import FEATURES, evidence
from cognate.coordinates.model import SURE, Cooccurrence, citations, load_model, sure
from cognate.coordinates.profiles import public_package
from cognate.coordinates.reasons import Reasons
from cognate.coordinates.tables import Floats, table_of
from cognate.index.classpath import Classpath
from cognate.index.library import Class, Role
from cognate.languages.facts import INCOMPLETE, Trait
from cognate.text.location import Location

_OUT_OF_REACH = (Trait.TEST | Trait.LOCAL | Trait.DEPRECATED).value
_DOMAINS = frozenset({"org", "com", "net", "io"})
_HELPER_ENDINGS = (
    *("r", "er", "or", "Admin", "Builder", "Config", "Configuration", "Error", "Exception"),
    *("Factory", "Form", "Helper", "Listener", "Manager", "Options", "Serializer", "Settings"),
)


class Related(Struct, frozen=True):
    name: str
    label: str
    score: float
    """The probability that it is a true sibling or alternative."""
    reasons: tuple[str, ...]
    """Plain text: why it is offered, then how it differs."""
    location: Location


class Ranker:
    """Answers for one snapshot."""

    def __init__(self, classpath: Classpath, cooccurrence: Cooccurrence) -> None:
        self._classpath = classpath
        self._cooccurrence = cooccurrence
        self._shown: dict[tuple[str, int], list[Related]] = {}

    def prepare(self) -> None:
        """Build now what the first answer would otherwise wait for."""
        _everyday()
        for library in self._classpath.libraries:
            if library.classes:
                table_of(library)

    def related(self, found: Class, limit: int) -> list[Related]:
        """The best `limit`, however weak."""
        ranked, _ = self._ranked(found, limit)
        return self._explained(found, ranked[:limit])

    def shown(self, found: Class, limit: int) -> list[Related]:
        """The best `limit` of those that are sure enough for a hover, and could be used instead."""
        key = found.name, limit
        if key not in self._shown:
            ranked, measured = self._ranked(found, limit)
            usable = (
                at
                for at, (probability, other) in enumerate(ranked)
                if (probability >= SURE or self._is_at_hand(found, other))
                and self._could_replace(found, other)
            )
            best = list(islice(usable, limit))
            places = sure([ranked[at][0] for at in best], measured[best])
            self._shown[key] = self._explained(found, [ranked[best[at]] for at in places])
        return self._shown[key]

    def is_everyday(self, found: Class) -> bool:
        """Whether a type is so common that every reader knows it."""
        return found.name in _everyday()

    def _ranked(self, found: Class, limit: int) -> tuple[list[tuple[float, Candidate]], Floats]:
        """The candidates with their probabilities, and their evidence, the best first."""
        near = candidates(self._classpath, found, max(limit, CANDIDATES))
        if not near.others:
            return [], np.empty((0, len(FEATURES)), np.float32)
        measured = evidence(self._classpath, near)
        scores = load_model().probabilities(measured, citations(near, self._cooccurrence)).tolist()
        order = sorted(range(len(scores)), key=lambda at: -scores[at])
        return [(scores[at], near.others[at]) for at in order], measured[order]

    def _is_at_hand(self, found: Class, other: Candidate) -> bool:
        """Under the same top package and, in a dependency, exported if the class itself is."""
        ours, theirs = found.package.split("."), other.found.package.split(".")
        depth = 2 if ours[0] in _DOMAINS else 1
        if ours[:depth] != theirs[:depth]:
            return False
        if other.library.role is not Role.DEPENDENCY or other.profile.home != other.found.package:
            return True
        return public_package(found, other.library) == found.package

    def _could_replace(self, found: Class, other: Candidate) -> bool:
        """Not out of reach or retired, a mere base, a helper, or another class's `Meta`.

        A supertype is an alternative only if it is complete and named alike, as `HashMap` is for
        `LinkedHashMap`. Python's bases seldom say that they are abstract.
        """
        if _is_helper(found, other.found) or _is_helper(other.found, found):
            return False
        if found.label == other.found.label and found.traits & other.found.traits & Trait.NESTED:
            return False
        unusable = _OUT_OF_REACH
        if other.library.role is not Role.WORKSPACE:
            unusable |= Trait.PRIVATE.value
        if other.found.name in self._classpath.ancestors(found):
            if not any(word in found.label.lower() for word in other.profile.words):
                return False
            unusable |= INCOMPLETE
        return not other.found.traits & ~found.traits & unusable

    def _explained(self, found: Class, ranked: list[tuple[float, Candidate]]) -> list[Related]:
        reasons = Reasons(self._classpath, self._cooccurrence, found)
        return [
            Related(c.found.name, c.found.short_name, score, reasons.about(c), c.found.location)
            for score, c in ranked
        ]


def _is_helper(one: Class, other: Class) -> bool:
    """Whether one is named for serving the other: `Recorder`, `RecordFactory`."""
    are_siblings = bool(one.supertypes) and one.supertypes == other.supertypes
    stem, ending = one.label[: len(other.label)], one.label[len(other.label) :]
    return not are_siblings and stem == other.label and ending in _HELPER_ENDINGS


@cache
def _everyday() -> frozenset[str]:
    return frozenset(load_model().everyday.tolist())
