"""A concept as it is shown for an identifier."""

from msgspec import Struct

from cognate.text.location import Location


class Concept(Struct, frozen=True):
    name: str
    """A noun phrase of at most eight words."""
    definition: str
    source: str
    """For people: "Handbook", "SIR model › Description", "Comment"."""
    location: Location
    score: float
    """The probability that it is right and worth showing."""
    symbol: str = ""
    """The symbol as mathematics shows it (`β`), when the concept explains one."""
    quoted: bool = False
    """The definition is a sentence of running text, shown as a quotation."""
    licence: str = ""
    read_more: tuple[str, str] | None = None
    see_also: tuple[str, ...] = ()
    theme: str = ""

    @property
    def is_from_code(self) -> bool:
        return self.source in ("Comment", "Docstring")
