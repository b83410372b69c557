"""Everything known about the workspace at one moment. A snapshot is never changed."""

from collections.abc import Mapping
from dataclasses import dataclass

from cognate.books.records import Book
from cognate.concepts.explainer import Explainer
from cognate.coordinates.ranker import Ranker
from cognate.index.classpath import Classpath
from cognate.index.namespace import Unit
from cognate.linking.linker import Linker
from cognate.store.settings import Settings
from cognate.workspace.inference import Inference
from cognate.workspace.sources import Sources


@dataclass(frozen=True, eq=False)
class View:
    """One language's part of a snapshot."""

    classpath: Classpath
    units: Mapping[str, Unit]
    """The workspace's own files, by path."""
    ranker: Ranker
    linker: Linker


@dataclass(frozen=True, eq=False)
class Snapshot:
    roots: tuple[str, ...]
    settings: Settings
    views: Mapping[str, View]
    """For each language that the workspace or an open file is written in."""
    books: tuple[Book, ...]
    """Nearest first: the workspace's documents, added books, the handbook."""
    explainer: Explainer
    sources: Sources
    inference: Inference

    @property
    def views_by_size(self) -> list[View]:
        """The language with most of the workspace's files first."""
        return sorted(self.views.values(), key=lambda view: -len(view.units))
