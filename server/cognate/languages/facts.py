"""What every language reports about a file. Facts depend on the text alone, never on its path.

Offsets count UTF-8 bytes of the normalised text.
"""

from enum import IntEnum, IntFlag

from msgspec import Struct


class Kind(IntEnum):
    CLASS = 0
    FUNCTION = 1
    FIELD = 2
    PARAMETER = 3
    VARIABLE = 4


class Trait(IntFlag):
    INTERFACE = 1
    ABSTRACT = 2
    ENUM = 4
    PRIVATE = 8
    """Not meant for use outside its library."""
    DEPRECATED = 16
    NESTED = 32
    LOCAL = 64
    """Declared inside a function."""
    TEST = 128
    """Declared in a test folder or file; the index sets it."""


INCOMPLETE = (Trait.INTERFACE | Trait.ABSTRACT).value
HIDDEN = (Trait.PRIVATE | Trait.TEST | Trait.LOCAL).value
"""Not for use by other code."""


class Definition(Struct, array_like=True, gc=False):
    """One binding of a name."""

    name: str
    kind: Kind
    offset: int
    """Where the name starts."""
    start: int
    end: int
    """The extent of the whole declaration."""
    scope: int
    """Index of the enclosing class or function among the file's definitions; -1 for the file."""
    type: str = ""
    """The declared, constructed or returned type, as written and without type arguments."""


class ClassFacts(Struct, frozen=True, array_like=True, gc=False):
    name: str
    """Dotted within its file: `Map.Entry`."""
    line: int
    column: int
    traits: int
    supertypes: tuple[str, ...]
    """As written."""
    methods: tuple[str, ...]
    """Public methods that the class itself declares."""
    fields: tuple[str, ...]
    parameters: tuple[str, ...]
    """Names of its constructors' parameters."""
    summary: str
    """The first sentence or two of its documentation, as plain text."""
    references: tuple[str, ...]
    """Capitalised names in its documentation, as written, apart from `see_also`."""
    see_also: tuple[str, ...]
    """Names under `@see` or "See Also"."""


class Outline(Struct, frozen=True, array_like=True, gc=False):
    """What the index needs of a file."""

    package: str
    """The declared package, in languages that declare one."""
    imports: dict[str, str]
    """Local name to dotted target. A relative target starts with dots."""
    wildcards: tuple[str, ...]
    """Packages or modules whose names are all imported."""
    aliases: dict[str, str]
    """Second names given at the top of the file (`Short = LongName`), to the name as written."""
    classes: tuple[ClassFacts, ...]
    functions: tuple[str, ...]
    """Functions at the top of the file."""
    contexts: dict[str, bytes]
    """Type as written to one uint32 per occurrence of a context: odd for ARG, even for API."""
    uses: dict[str, int]
    """Type as written to how often the file declares a variable of it or constructs it."""

    @property
    def imported(self) -> tuple[str, ...]:
        """The dotted target of every import."""
        return (*self.imports.values(), *self.wildcards)


class Details(Struct, frozen=True, array_like=True, gc=False):
    """What only a hover or lens in this file needs."""

    definitions: list[Definition]
    """In order of appearance."""
    comments: list[int]
    """Start and end, in turn, of each comment and docstring."""
    strings: list[int]
    """Start and end, in turn, of the text in each other string."""


class Facts(Struct, frozen=True, array_like=True, gc=False):
    outline: Outline
    details: Details
