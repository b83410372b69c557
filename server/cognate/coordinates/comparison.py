"""What two classes have in common, and what each has alone."""

from collections.abc import Collection

from msgspec import Struct

from cognate.coordinates.members import members
from cognate.index.classpath import Classpath
from cognate.index.library import Class


class Overlap(Struct, frozen=True):
    """Names in order, the nearest first."""

    shared: tuple[str, ...]
    only_first: tuple[str, ...]
    only_second: tuple[str, ...]


def overlaps(classpath: Classpath, first: Class, second: Class) -> dict[str, Overlap]:
    """Of `ancestors`, `parameters`, `methods` and `fields`, those that either class has.

    Inherited members count.
    """
    ours, theirs = members(classpath, first), members(classpath, second)
    aspects: dict[str, tuple[Collection[str], Collection[str]]] = {
        "ancestors": (classpath.ancestors(first), classpath.ancestors(second)),
        "parameters": (ours.parameters, theirs.parameters),
        "methods": (ours.methods, theirs.methods),
        "fields": (ours.fields, theirs.fields),
    }
    return {name: _overlap(one, other) for name, (one, other) in aspects.items() if one or other}


def _overlap(first: Collection[str], second: Collection[str]) -> Overlap:
    return Overlap(
        tuple(name for name in first if name in second),
        tuple(name for name in first if name not in second),
        tuple(name for name in second if name not in first),
    )
