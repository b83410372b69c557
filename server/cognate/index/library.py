"""A library: the classes of a workspace, a dependency or a pack, with their names resolved."""

from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from cognate.text.location import Location
from cognate.text.words import split_identifier


class Role(StrEnum):
    WORKSPACE = "workspace"
    DEPENDENCY = "dependency"
    PACK = "pack"


class Class(Struct, frozen=True, array_like=True, gc=False):
    name: str
    """Qualified by where it is defined."""
    package: str
    """Its module or package: `name` without the class's own dotted name."""
    traits: int
    supertypes: tuple[str, ...]
    """Qualified. `Classpath.find` follows those that lead into another library."""
    methods: tuple[str, ...]
    fields: tuple[str, ...]
    parameters: tuple[str, ...]
    summary: str
    references: tuple[str, ...]
    """Names in its documentation, apart from `see_also`; `Classpath.documented` finds them."""
    see_also: tuple[str, ...]
    location: Location

    @property
    def label(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def short_name(self) -> str:
        """The name within its package: `Map.Entry`."""
        return self.name.removeprefix(f"{self.package}.")

    @property
    def text(self) -> str:
        """What the sentence encoder reads."""
        return f"{' '.join(split_identifier(self.label))}. {self.summary}".rstrip()


class Library(Struct, dict=True, weakref=True, eq=False):
    """Never changed once built, so whatever is derived from one may be kept with its identity."""

    name: str
    language: str
    role: Role
    classes: list[Class]
    """Sorted by name, each name once."""
    aliases: dict[str, str] = {}
    """Qualified name of a re-export to the qualified name that it stands for."""
    wildcards: dict[str, tuple[str, ...]] = {}
    """Module to the modules whose names it re-exports wholesale."""
    modules: dict[str, str] = {}
    """Module to its file, in languages where a file is a module."""
    functions: dict[str, str] = {}
    """Qualified name of a top-level function to its file."""
    contexts: dict[str, bytes] = {}
    """Class, of any library, to its contexts in this library's code; see `Outline.contexts`."""
    uses: dict[str, int] = {}
    """Class, of any library, to its variables and other constructions in this library's code."""
    concepts: dict[str, list[tuple[str, float]]] = {}
    """Class to handbook concepts and their scores, in a pack, which has no text to link from."""

    @cached_property
    def rows(self) -> dict[str, int]:
        """Qualified name to position in `classes`."""
        return {found.name: row for row, found in enumerate(self.classes)}

    @cached_property
    def by_label(self) -> dict[str, list[Class]]:
        labelled: dict[str, list[Class]] = {}
        for found in self.classes:
            labelled.setdefault(found.label, []).append(found)
        return labelled

    @cached_property
    def module_of(self) -> dict[str, str]:
        """File to module."""
        return {path: module for module, path in self.modules.items()}
