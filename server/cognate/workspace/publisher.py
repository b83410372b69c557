"""The one writer: it holds the parts of the workspace and composes them into snapshots."""

import operator
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar, cast

from cognate.books.handbook import load_handbook
from cognate.books.records import Book, Document, Origin
from cognate.concepts.explainer import Explainer
from cognate.coordinates.ranker import Ranker
from cognate.index.classpath import Classpath
from cognate.index.library import Class, Library
from cognate.index.packs import load_pack
from cognate.linking.linker import Linker
from cognate.store.settings import Settings
from cognate.text.encoder import DIMENSIONS, Vectors, dequantise
from cognate.workspace.code import Code
from cognate.workspace.inference import Inference
from cognate.workspace.snapshot import Snapshot, View
from cognate.workspace.sources import Sources

_T = TypeVar("_T")
_NO_VECTOR = bytes(DIMENSIONS)


class Parts:
    """What snapshots are made of. Replace a collection; never change one that is here."""

    def __init__(self, roots: tuple[str, ...], settings: Settings) -> None:
        self.roots = roots
        self.settings = settings
        self.code: Mapping[str, Code] = {}
        self.dependencies: Mapping[str, list[Library]] = {}
        self.documents: Mapping[str, Document] = {}
        self.added_books: list[Book] = []
        self.cooccurrence: Mapping[str, Mapping[tuple[str, str], int]] = {}
        self.class_vectors: Mapping[tuple[str, str], bytes] = {}
        """By `vector_key`."""
        self.text_vectors: Mapping[str, Vectors] = {}

    def code_of(self, language: str) -> Code:
        if language not in self.code:
            self.code = {**self.code, language: Code(language, self.roots)}
        return self.code[language]


def vector_key(found: Class) -> tuple[str, str]:
    return found.name, found.summary


class Publisher:
    def __init__(
        self, parts: Parts, sources: Sources, inference: Inference, published: Callable[[], None]
    ) -> None:
        self.parts = parts
        self._sources, self._inference, self._published = sources, inference, published
        self._lock = threading.RLock()
        self._memory: dict[str, tuple[tuple[object, ...], object]] = {}
        self.snapshot: Snapshot | None = None

    @contextmanager
    def changing(self) -> Iterator[Parts]:
        """Change the parts, then publish them."""
        with self._lock:
            yield self.parts
            self.snapshot = self._compose()
        self._published()

    def _compose(self) -> Snapshot:
        parts = self.parts
        own = self._kept("own book", self._own_book, parts.documents)
        books = (own, *parts.added_books, load_handbook())

        def explainer() -> Explainer:
            made = Explainer(books, parts.text_vectors)
            made.prepare()
            return made

        return Snapshot(
            parts.roots,
            parts.settings,
            {language: self._view(code) for language, code in sorted(parts.code.items())},
            books,
            self._kept("explainer", explainer, parts.text_vectors, *books),
            self._sources,
            self._inference,
        )

    def _own_book(self) -> Book:
        documents = self.parts.documents
        title = Path(self.parts.roots[0]).name if self.parts.roots else ""
        return Book(title, Origin.WORKSPACE, tuple(documents[path] for path in sorted(documents)))

    def _view(self, code: Code) -> View:
        language, parts = code.language, self.parts
        pack = dict(filter(None, [load_pack(language)]))
        dependencies = parts.dependencies.get(language, [])
        libraries = [code.library([*dependencies, *pack]), *dependencies]
        cooccurrence = parts.cooccurrence.get(language)

        def view() -> View:
            embedded = [lib for lib in libraries if lib.classes and parts.class_vectors]
            vectors = {**{library: self._vectors(library) for library in embedded}, **pack}
            classpath = Classpath(language, [*libraries, *pack], vectors)
            ranker = Ranker(classpath, cooccurrence or {})
            ranker.prepare()
            return View(classpath, code.units, ranker, Linker(classpath))

        return self._kept(language, view, parts.class_vectors, cooccurrence, *libraries)

    def _vectors(self, library: Library) -> Vectors:
        known = self.parts.class_vectors

        def matrix() -> Vectors:
            rows = [known.get(vector_key(found), _NO_VECTOR) for found in library.classes]
            return dequantise(b"".join(rows))

        return self._kept(f"vectors of {library.language} {library.name}", matrix, library, known)

    def _kept(self, slot: str, make: Callable[[], _T], *inputs: object) -> _T:
        """What `make` last gave for this slot, while its inputs are the same objects."""
        earlier, value = self._memory.get(slot, ((), None))
        if len(earlier) != len(inputs) or any(map(operator.is_not, earlier, inputs)):
            self._memory[slot] = inputs, (value := make())
        return cast(_T, value)
