"""Two classes side by side: their API, their ancestry and their use in the workspace."""

from itertools import product

from msgspec import Struct

from cognate import CognateError
from cognate.analysis.classes import find_class
from cognate.coordinates.comparison import Overlap, overlaps
from cognate.index.library import Class, Role
from cognate.index.namespace import Unit
from cognate.languages.facts import Trait
from cognate.text.location import Location
from cognate.workspace.snapshot import Snapshot, View

_NOTABLE = Trait.INTERFACE | Trait.ABSTRACT | Trait.ENUM | Trait.PRIVATE | Trait.DEPRECATED
_QUALIFIED = 100.0
"""A qualified name outweighs any guess, however sure."""
_NEIGHBOURS = 5.0


class Use(Struct, frozen=True):
    path: str
    count: int
    """Of the file's variables, fields, parameters and results that have the class as their type."""


class Side(Struct, frozen=True):
    name: str
    label: str
    """The shortest name that tells it from the other class."""
    summary: str
    traits: tuple[str, ...]
    """Words such as "abstract" and "deprecated"."""
    location: Location
    uses: tuple[Use, ...]
    """In the workspace, the busiest file first."""
    subclasses: tuple[str, ...]
    """The workspace's classes that extend it directly."""


class Comparison(Struct, frozen=True):
    first: Side
    second: Side
    overlaps: dict[str, Overlap]
    """For "ancestors" (qualified), "parameters", "methods" and "fields", where there are any."""


def compare(snapshot: Snapshot, first: str, second: str) -> Comparison:
    """Each name may be qualified, simple or misspelt.

    Of several classes of one name, the one in the other's language and package is likelier meant.
    """
    readings = [
        (ours * theirs * (_NEIGHBOURS if one.package == other.package else 1), view, one, other)
        for view in snapshot.views.values()
        for (ours, one), (theirs, other) in product(_named(view, first), _named(view, second))
    ]
    if not readings:
        views = (find_class(snapshot, mention)[0] for mention in (first, second))
        here, there = (view.classpath.language.title() for view in views)
        raise CognateError(f'"{first}" is a {here} class and "{second}" is a {there} one.')
    _, view, one, other = max(readings, key=lambda r: (r[2] is not r[3], r[0]))
    if one is other:
        raise CognateError(f"Both names mean {one.name}.")
    sides = _side(view, one, other), _side(view, other, one)
    return Comparison(*sides, overlaps(view.classpath, one, other))


def _named(view: View, mention: str) -> list[tuple[float, Class]]:
    """The classes of one language that a name may mean, each with its weight."""
    if exact := view.classpath.find(mention.strip()):
        return [(_QUALIFIED, exact)]
    linked = ((link, view.classpath.find(link.name)) for link in view.linker.link(mention))
    meant = [(link.probability, found) for link, found in linked if found]
    return [(weight, found) for weight, found in meant if found.label == meant[0][1].label]


def _side(view: View, found: Class, other: Class) -> Side:
    uses = (Use(path, _uses(view, unit, found)) for path, unit in view.units.items())
    subclasses = (
        child.name
        for library in view.classpath.libraries
        if library.role is Role.WORKSPACE
        for child in library.classes
        if found in map(view.classpath.find, child.supertypes)
    )
    return Side(
        found.name,
        found.name if found.short_name == other.short_name else found.short_name,
        found.summary,
        tuple(str(trait.name).lower() for trait in _NOTABLE & found.traits),
        found.location,
        tuple(sorted((use for use in uses if use.count), key=lambda use: (-use.count, use.path))),
        tuple(subclasses),
    )


def _uses(view: View, unit: Unit, found: Class) -> int:
    """Resolving is slow, so it is tried only if a name, as imported, ends as the class's does."""
    outline, label = unit.outline, found.label
    return sum(
        count
        for written, count in outline.uses.items()
        if outline.imports.get(written, written).endswith(label)
        and view.classpath.resolve(written, unit) is found
    )
