"""Two classes side by side: their API, their ancestry and their use in the workspace."""

from msgspec import Struct

from cognate import CognateError
from cognate.analysis.classes import find_class
from cognate.coordinates.comparison import Overlap, overlaps
from cognate.index.library import Class, Role
from cognate.index.namespace import Unit
from cognate.languages.facts import Trait
from cognate.linking.linker import Link
from cognate.text.location import Location
from cognate.workspace.snapshot import Snapshot, View

_NOTABLE = Trait.INTERFACE | Trait.ABSTRACT | Trait.ENUM | Trait.PRIVATE | Trait.DEPRECATED
_QUALIFIED = 100.0
"""A qualified name outweighs any guess, however sure."""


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
    """Each name may be qualified, simple or misspelt."""
    view, one = find_class(snapshot, first)
    other_view, other = find_class(snapshot, second)
    if other_view is not view:
        view, one, other = _in_one_language(view, other_view, first, second)
    if one.name == other.name:
        raise CognateError(f"Both names mean {one.name}. Give the other class's qualified name.")
    sides = _side(view, one, other), _side(view, other, one)
    return Comparison(*sides, overlaps(view.classpath, one, other))


def _in_one_language(
    first_view: View, second_view: View, first: str, second: str
) -> tuple[View, Class, Class]:
    """`Queue` is in Java and in Python, and the other name tells which is meant."""
    readings = [
        (one[0] * other[0], view, one[1], other[1])
        for view in (first_view, second_view)
        if (one := _named(view, first)) and (other := _named(view, second))
    ]
    if readings:
        return max(readings, key=lambda reading: reading[0])[1:]
    ours, theirs = (view.classpath.language.title() for view in (first_view, second_view))
    raise CognateError(f'"{first}" is a {ours} class and "{second}" is a {theirs} one.')


def _named(view: View, mention: str) -> tuple[float, Class] | None:
    """The likeliest class of one language, and the weight of that reading."""
    links = [Link(mention.strip(), _QUALIFIED), *view.linker.link(mention)]
    found = ((link.probability, view.classpath.find(link.name)) for link in links)
    return next(((weight, meant) for weight, meant in found if meant), None)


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
