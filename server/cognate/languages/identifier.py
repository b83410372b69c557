"""Everything the code itself says about one name."""

from msgspec import Struct

from cognate.languages.facts import Kind


class Identifier(Struct, frozen=True):
    name: str
    kind: Kind
    language: str
    path: str = ""
    """The file that defines it, or that uses it when no definition is known."""
    line: int = 0
    defined: bool = False
    """Whether `line` is a definition and not a mere use."""
    type: str = ""
    supertypes: tuple[str, ...] = ()
    doc: str = ""
    """Its docstring or doc comment without the quotes or comment marks; markup is kept."""
    trailing_comment: str = ""
    preceding_comment: str = ""
    owners: tuple[str, ...] = ()
    """Names of the enclosing functions and classes, innermost first."""
    owner_docs: tuple[str, ...] = ()
    """Their docs in the same order, then the file's own."""
    statement: str = ""
    """The line that binds or uses it."""
    code: str = ""
    """Its body, or for a variable the lines around it."""
    imports: tuple[str, ...] = ()
    """Dotted names that the file imports, and its own package."""
    place: int | None = None
    """The line, or a notebook's cell, at which it is asked about, if that is in `path`."""
    imported: bool = False
    """Whether it is an imported name, or a member or keyword of one, with no known definition."""
