"""The few dozen classes that are worth comparing closely with a given one."""

import numpy as np
from msgspec import Struct

from cognate.coordinates.profiles import Profile, profile
from cognate.coordinates.tables import Channel, Floats, Integers, Query, table_of
from cognate.index.classpath import Classpath
from cognate.index.library import Class, Library, Role
from cognate.languages.facts import HIDDEN
from cognate.text.encoder import DIMENSIONS

CANDIDATES = 32

_MIX = np.array([0.25, 0.08, 0.15, 0.1, 0.1, 0.03, 0.07, 0.15, 0.05], np.float32)
"""The weight of each channel in the rough score."""
_VECTOR_WEIGHT = 0.5
_SHORTLIST = 6
"""So many times as many classes as are wanted have their vectors read."""
_FOREIGN_LIBRARIES = 3
_FOREIGN_SHARE = 4
"""Another library than the class's own offers at most one candidate in so many."""
_UNUSABLE_PENALTY = 0.2
_NO_VECTOR = np.zeros(DIMENSIONS, np.float32)


class Candidate(Struct, frozen=True, gc=False):
    found: Class
    library: Library
    profile: Profile


class Candidates(Struct, frozen=True):
    subject: Candidate
    others: list[Candidate]
    similarities: Floats
    """For each of `others`: a cosine in each channel, that of the vectors, and the rough score."""
    norms: Floats
    """For each of `others`: the size of each channel."""
    vectors: Floats


def candidates(classpath: Classpath, found: Class, count: int = CANDIDATES) -> Candidates:
    """The best `count` by a rough score. `found` need not be in the index."""
    ancestors = classpath.ancestors(found)
    query = Query(found, [name for name, up in ancestors.items() if up == 1], ancestors)
    own, own_row = classpath.locate(found.name) or (_alone(found, classpath.language), 0)
    vector = classpath.vectors[own][own_row] if own in classpath.vectors else _NO_VECTOR
    foreign = [library for library in classpath.libraries if library.classes and library is not own]
    if len(foreign) > _FOREIGN_LIBRARIES:
        foreign.sort(key=lambda library: -table_of(library).affinity(query))
    places: list[tuple[Library, int]] = []
    parts = []
    for library in own, *foreign[:_FOREIGN_LIBRARIES]:
        wanted = count + 1 if library is own else count // _FOREIGN_SHARE
        vectors = classpath.vectors.get(library)
        rows, *measures = _nearest(library, vectors, query, vector, found.traits, wanted)
        places += [(library, row) for row in rows.tolist()]
        parts.append(measures)
    similarities, norms, vectors = map(np.concatenate, zip(*parts, strict=True))
    kept = [
        index
        for index in np.argsort(-similarities[:, -1], kind="stable").tolist()
        if (place := places[index]) != (own, own_row)
        and classpath.locate(place[0].classes[place[1]].name) == place
    ][:count]
    others = [_candidate(*places[index]) for index in kept]
    subject = _candidate(own, own_row)
    return Candidates(subject, others, similarities[kept], norms[kept], vectors[kept])


def _alone(found: Class, language: str) -> Library:
    return Library(found.name, language, Role.WORKSPACE, [found])


def _nearest(
    library: Library, vectors: Floats | None, query: Query, vector: Floats, traits: int, count: int
) -> tuple[Integers, Floats, Floats, Floats]:
    table = table_of(library)
    cosines = table.similarities(query)
    rough = _MIX @ cosines
    rough -= (table.traits & (HIDDEN & ~traits) != 0) * np.float32(_UNUSABLE_PENALTY)
    rows = _best(rough, count * _SHORTLIST)
    read = np.zeros((len(rows), DIMENSIONS), np.float32) if vectors is None else vectors[rows]
    closeness = read @ vector
    rough = rough[rows] + _VECTOR_WEIGHT * closeness
    best = _best(rough, count)
    rows = rows[best]
    similarities = np.empty((len(rows), len(Channel) + 2), np.float32)
    similarities[:, :-2] = cosines[:, rows].T
    similarities[:, -2], similarities[:, -1] = closeness[best], rough[best]
    return rows, similarities, table.norms[:, rows].T, read[best]


def _best(scores: Floats, count: int) -> Integers:
    """The places of the highest scores. Of equals the first win, on every machine."""
    if len(scores) <= count:
        return np.arange(len(scores))
    least = np.partition(scores, -count)[-count]
    above = np.flatnonzero(scores > least)
    return np.concatenate((above, np.flatnonzero(scores == least)[: count - len(above)]))


def _candidate(library: Library, row: int) -> Candidate:
    table, found = table_of(library), library.classes[row]
    if (known := table.profiles.get(row)) is None:
        descendants = table.family_sizes[found.name] - 1
        known = table.profiles[row] = profile(found, library, descendants)
    return Candidate(found, library, known)
