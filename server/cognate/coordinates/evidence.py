"""The numbers by which the ranker judges each candidate. Training reads the same ones."""

from collections.abc import Iterator
from math import log

import numpy as np
from rapidfuzz.distance import Indel, Postfix, Prefix

from cognate.coordinates.candidates import Candidate, Candidates
from cognate.coordinates.parallels import parallels
from cognate.coordinates.profiles import MARKERS, STANDING
from cognate.coordinates.tables import Channel, Floats, table_of
from cognate.index.classpath import Classpath

_SIMILARITIES = (*(channel.name.lower() for channel in Channel), "vector", "rough")
_RELATIONS = (
    *("name.same", "name.head", "name.first", "name.within", "name.around", "name.swapped"),
    *("name.extends", "name.extended", "name.letters", "name.prefix", "name.suffix"),
    *("name.idea", "name.same_idea", "name.derived", "ancestors.kind"),
    *("ancestors.variant", "ancestors.strangers", "ancestors.member", "ancestors.both_members"),
    *("ancestors.above", "ancestors.below", "ancestors.same_parents", "ancestors.shared"),
    *("ancestors.family", "ancestors.steps"),
    *("package.library", "package.same", "package.home", "package.outer", "package.nearness"),
    *("package.holds", "package.held", "package.lines", "package.library_size"),
    *("references.to", "references.from"),
)
FEATURES = (
    *(f"{name}.cosine" for name in _SIMILARITIES),
    *(f"{name}.behind_best" for name in _SIMILARITIES),
    *(f"{name}.above_mean" for name in _SIMILARITIES),
    *(f"{channel.name.lower()}.size" for channel in Channel),
    *("vector.present", "vector.rivals", "vector.leaders"),
    *_RELATIONS,
    *("name.parallels", "ancestors.crowd"),
    *(f"standing.{name}" for name in STANDING),
    *(f"standing.{name}_gap" for name in STANDING),
)
"""Each is named after its group."""

_LEADERS = 3
_KIN = [_RELATIONS.index(name) for name in ("name.head", "ancestors.shared")]
_LARGE = log(200)
"""Packages say more in a library than in a small project, but no more in a larger library."""


def evidence(classpath: Classpath, found: Candidates) -> Floats:
    """One row of `FEATURES` for each candidate; there must be one."""
    similarities = found.similarities
    relations = np.fromiter(_relations(classpath, found), (np.float32, len(_RELATIONS)))
    standing = np.array([other.profile.standing for other in found.others], np.float32)
    among = found.vectors @ found.vectors.T
    np.fill_diagonal(among, 0)
    present = similarities[:, len(Channel)] != 0
    neighbours = np.array([present, among.max(axis=0), among[:_LEADERS].mean(axis=0)]) * present
    crowd = np.full(len(relations), relations[:, _KIN].all(axis=1).sum())
    columns = (
        similarities,
        similarities - similarities.max(axis=0),
        similarities - similarities.mean(axis=0),
        np.log1p(found.norms),
        neighbours.T,
        relations,
        np.log1p(np.array([parallels(found), crowd], np.float32)).T,
        standing,
        np.abs(standing - np.array(found.subject.profile.standing, np.float32)),
    )
    return np.concatenate(columns, axis=1)


def _relations(classpath: Classpath, found: Candidates) -> Iterator[tuple[float, ...]]:
    subject = found.subject
    one, ours = subject.found, subject.profile
    words, label = set(ours.words), ours.label
    ancestors = classpath.ancestors(one)
    family_sizes = table_of(subject.library).family_sizes
    telling = [name for name in ancestors if name.rpartition(".")[2] not in MARKERS]
    closeness = {name: 1 / log(1 + max(family_sizes[name], 2)) for name in telling}
    size = min(log(len(subject.library.classes)), _LARGE)
    for candidate in found.others:
        other, theirs = candidate.found, candidate.profile
        their_ancestors = classpath.ancestors(other)
        shared = [name for name in telling if name in their_ancestors]
        closest = max(shared, key=closeness.__getitem__) if shared else ""
        common = len(words.intersection(theirs.words))
        is_above, is_below = other.name in ancestors, one.name in their_ancestors
        head, their_head = ours.words[-1], theirs.words[-1]
        yield (
            label == theirs.label,
            head == their_head,
            ours.words[0] == theirs.words[0],
            common == len(theirs.words),
            common == len(words),
            0 < common == len(words) - 1 == len(theirs.words) - 1,
            theirs.label.startswith(label),
            label.startswith(theirs.label),
            Indel.normalized_similarity(label, theirs.label),
            Prefix.normalized_similarity(label, theirs.label),
            Postfix.normalized_similarity(label, theirs.label),
            _overlap(ours.idea, theirs.idea),
            bool(ours.idea) and ours.idea == theirs.idea,
            head != their_head and (head.startswith(their_head) or their_head.startswith(head)),
            _overlap(ours.kind, theirs.kind),
            (is_above and theirs.is_member) or (is_below and ours.is_member),
            bool(ancestors and their_ancestors) and not (shared or is_above or is_below),
            ours.is_member,
            ours.is_member and theirs.is_member,
            is_above and 1 / ancestors[other.name],
            is_below and 1 / their_ancestors[one.name],
            bool(shared) and one.supertypes == other.supertypes,
            bool(shared),
            closeness.get(closest, 0),
            bool(shared) and 2 / (ancestors[closest] + their_ancestors[closest]),
            candidate.library is subject.library,
            one.package == other.package,
            ours.home == theirs.home,
            ours.outer == theirs.outer,
            Prefix.normalized_similarity(one.package, other.package),
            theirs.outer == one.name,
            ours.outer == other.name,
            _adjacency(subject, candidate),
            size,
            theirs.label in ours.mentions,
            label in theirs.mentions,
        )


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return 0 if one.isdisjoint(other) else len(one & other) / len(one | other)


def _adjacency(one: Candidate, other: Candidate) -> float:
    """Authors write like classes one after another."""
    here, there = one.found.location, other.found.location
    return 1 / log(8 + abs(here.line - there.line), 8) if here.path == there.path != "" else 0
