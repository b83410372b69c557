"""The classes most like a given one, out of every library of a classpath."""

from collections.abc import Mapping

import numpy as np
from msgspec import Struct

from cognate.coordinates.reasons import reasons
from cognate.coordinates.tables import Query, table_of
from cognate.index.classpath import Classpath
from cognate.index.library import Class, Role
from cognate.languages.facts import Trait
from cognate.text.location import Location

_MIX = np.array([0.15, 0.1, 0.1, 0.15, 0.1, 0.03, 0.07, 0.1, 0.05], np.float32)
_CONFIDENT = 0.4
_EVERYDAY_SHARE = 0.02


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

    def __init__(self, classpath: Classpath, cooccurrence: Mapping[tuple[str, str], int]) -> None:
        """`cooccurrence` counts the sorted pairs of classes that the workspace's documents conjoin."""
        self._classpath = classpath
        self._cooccurrence = cooccurrence
        self._shown: dict[tuple[str, int], list[Related]] = {}

    def prepare(self) -> None:
        """Build now what the first answer would otherwise wait for."""
        for library in self._classpath.libraries:
            table_of(library)

    def related(self, found: Class, limit: int) -> list[Related]:
        """The best `limit`, however weak."""
        scored = []
        query = Query(found, found.supertypes, self._classpath.ancestors(found))
        for library in self._classpath.libraries:
            if library.classes:
                table = table_of(library)
                scores = _MIX @ table.similarities(query)
                scores[table.traits & ~found.traits & (Trait.PRIVATE | Trait.TEST) != 0] /= 2
                for row in np.argsort(-scores, kind="stable")[: limit + 1]:
                    other = library.classes[row]
                    if other.name != found.name and self._classpath.find(other.name) is other:
                        scored.append((float(scores[row]), other))
        scored.sort(key=lambda pair: -pair[0])
        return [
            Related(c.name, c.short_name, score, reasons(self._classpath, found, c), c.location)
            for score, c in scored[:limit]
        ]

    def shown(self, found: Class, limit: int) -> list[Related]:
        """Those of the best `limit` that are sure enough for a hover."""
        key = found.name, limit
        if key not in self._shown:
            self._shown[key] = [r for r in self.related(found, limit) if r.score >= _CONFIDENT]
        return self._shown[key]

    def is_everyday(self, found: Class) -> bool:
        """Whether a type is so common that every reader knows it."""
        return any(
            library.uses.get(found.name, 0) > _EVERYDAY_SHARE * sum(library.uses.values())
            for library in self._classpath.libraries
            if library.role == Role.PACK
        )
