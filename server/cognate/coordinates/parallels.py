"""Parallel families: names that differ in a way that recurs throughout a library."""

from cognate.coordinates.candidates import Candidates
from cognate.coordinates.tables import table_of

_MOST_WITNESSES = 8


def parallels(found: Candidates) -> list[int]:
    """For each candidate, how many other pairs of classes have names that differ as its name does.

    `PipedReader` and `PipedWriter` bear witness for `FileReader` and `FileWriter`.
    """
    ours, labels = found.subject.profile, table_of(found.subject.library).labels
    relatives = [other.profile.label.lower() for other in found.others]
    own = ours.label.lower()
    witnesses: dict[str, list[str]] = {}
    counts = []
    for other in found.others:
        old, new = _difference(ours.words, other.profile.words)
        if old not in witnesses:
            having = [label for label in relatives if old in label and label != own]
            witnesses[old] = having[:_MOST_WITNESSES] if old else []
        counts.append(sum([label.replace(old, new) in labels for label in witnesses[old]]))
    return counts


def _difference(one: tuple[str, ...], other: tuple[str, ...]) -> tuple[str, str]:
    """What is left of two names without their common start and end, if they have one."""
    whole = one
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    while one and other and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    return ("", "") if one is whole or not other else ("".join(one), "".join(other))
