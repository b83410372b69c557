"""The graph of one book. It points at passages by their content, so it holds no paths or lines."""

from msgspec import Struct

from cognate.books.records import Passage
from cognate.store.cache import digest

NO_THEME = -1


class Vertex(Struct, frozen=True, array_like=True):
    """A concept: the phrases that name one thing."""

    label: str
    passage: str
    """The key of the passage that defines it, or else first speaks of it."""
    is_defined: bool = False
    """The book defines it as a term, or as what a symbol means."""
    is_formula: bool = False
    theme: int = NO_THEME


class Triple(Struct, frozen=True, array_like=True):
    subject: int
    verb: str
    object: int
    passage: str
    sentence: int
    """Its place among the passage's sentences; -1 when the whole passage states it."""


class BookGraph(Struct, frozen=True):
    vertices: tuple[Vertex, ...]
    triples: tuple[Triple, ...]
    themes: tuple[str, ...]


def passage_key(passage: Passage) -> str:
    return digest("\n".join((*passage.headings[-1:], passage.text)).encode(errors="replace"))[:10]
