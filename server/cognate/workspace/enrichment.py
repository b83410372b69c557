"""What follows the index: added books, dependencies, evidence from documents, and vectors."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from weakref import WeakKeyDictionary

from cognate import CognateError
from cognate.books.added import added_books_stamp, load_added_books
from cognate.books.records import Block, Document
from cognate.concepts.explainer import identifier_text
from cognate.index.library import Role
from cognate.languages.facts import Kind, Trait
from cognate.languages.source import Source
from cognate.linking.conjunctions import count_pairs
from cognate.store.progress import Report
from cognate.text.encoder import dequantise
from cognate.workspace.dependencies.indexing import Dependencies
from cognate.workspace.publisher import vector_key
from cognate.workspace.reading import Rank
from cognate.workspace.workspace import Workspace

REFINING = "Dependencies and vectors"
"""The title of its progress."""

_TEXTS: WeakKeyDictionary[Source, list[str]] = WeakKeyDictionary()
_Counted = tuple[Document, int, Counter[tuple[str, str]]]
"""A document, a hash of the class names at the time, and the pairs that were found."""


class Enrichment:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._publisher = workspace, workspace.publisher
        self.dependencies = Dependencies(workspace)
        self._books_stamp: Hashable = object()
        self._counted: dict[str, dict[str, _Counted]] = {}

    def has_stale_books(self) -> bool:
        return added_books_stamp() != self._books_stamp

    def load_books(self) -> None:
        if self.has_stale_books():
            self._books_stamp, books = added_books_stamp(), []
            try:
                books = load_added_books()
            except CognateError as error:
                self._workspace.tell([str(error)])
            if books or self._publisher.parts.added_books:
                with self._publisher.changing() as parts:
                    parts.added_books = books

    def index_dependencies(self, sources: Iterable[Source], report: Report) -> None:
        """`sources` are open; a notebook's imports are known from nowhere else."""
        outlines = [s.facts.outline for s in sources if s.language.name == "python"]
        imports = [name for o in outlines for name in o.imported]
        libraries = self.dependencies.libraries(imports, report)
        if libraries != self._publisher.parts.dependencies:
            with self._publisher.changing() as parts:
                parts.dependencies = libraries

    def count_conjunctions(self) -> None:
        """Which classes the workspace's documents name side by side."""
        documents = self._publisher.parts.documents
        cooccurrence: dict[str, Counter[tuple[str, str]]] = {}
        for language, view in self._workspace.snapshot.views.items() if documents else ():
            names = hash(tuple(name for lib in view.classpath.libraries for name in lib.rows))
            earlier, counted = self._counted.get(language, {}), {}
            total = cooccurrence[language] = Counter()
            for path, document in documents.items():
                entry = earlier.get(path)
                if entry is None or entry[0] is not document or entry[1] != names:
                    texts = [p.text for p in document.passages if p.block is not Block.CODE]
                    entry = document, names, count_pairs(texts, view.classpath)
                counted[path] = entry
                total.update(entry[2])
            self._counted[language] = counted
        cooccurrence = {language: pairs for language, pairs in cooccurrence.items() if pairs}
        if cooccurrence != self._publisher.parts.cooccurrence:
            with self._publisher.changing() as parts:
                parts.cooccurrence = cooccurrence

    def embed_classes(self, report: Report) -> None:
        known = self._publisher.parts.class_vectors
        classes = {
            vector_key(found): found
            for view in self._workspace.snapshot.views.values()
            for library in view.classpath.libraries
            if library.role is not Role.PACK
            for found in library.classes
            if not found.traits & Trait.LOCAL
        }
        texts = {key: found.text for key, found in classes.items() if key not in known}
        if vectors := self._workspace.embedder.embed(texts.values(), Rank.VECTORS, report):
            made = {key: vectors[text] for key, text in texts.items() if text in vectors}
            with self._publisher.changing() as parts:
                parts.class_vectors = {key: known[key] for key in classes if key in known} | made

    def embed_texts(self, sources: Iterable[Source], report: Report) -> None:
        """Embed the books' terms, and the definitions in these files."""
        wanted = [text for source in sources for text in _texts_of(source)]
        wanted += self._workspace.snapshot.explainer.wanted_texts()
        known = self._publisher.parts.text_vectors
        missing = [text for text in wanted if text not in known]
        if vectors := self._workspace.embedder.embed(missing, Rank.DOCUMENTS, report):
            made = dict(zip(vectors, dequantise(b"".join(vectors.values())), strict=True))
            with self._publisher.changing() as parts:
                parts.text_vectors = {text: known[text] for text in wanted if text in known} | made

    def complete(self, sources: Sequence[Source], report: Report) -> None:
        """Every stage that follows the books, in order."""
        for source in sources:
            self._workspace.snapshot.explainer.prepare_file(source.path)
        self.index_dependencies(sources, report)
        self.count_conjunctions()
        self.embed_texts(sources, report)
        self.embed_classes(report)


def _texts_of(source: Source) -> list[str]:
    if source not in _TEXTS:
        scopes = (d for d in source.definitions if d.name and d.kind <= Kind.FUNCTION)
        texts = (identifier_text(source.describe(definition)) for definition in scopes)
        _TEXTS[source] = list(filter(None, texts))
    return _TEXTS[source]
