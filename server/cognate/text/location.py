"""A place that an answer points to."""

from msgspec import Struct


class Location(Struct, frozen=True, omit_defaults=True):
    """A position in a local file (0-based, the column in code points), or a web page."""

    path: str = ""
    line: int = 0
    column: int = 0
    url: str = ""
