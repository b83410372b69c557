"""The last stages of the book pipeline. They run in workers, when a graph command needs them."""

from collections.abc import Sequence
from functools import cache, partial
from importlib.util import find_spec

import msgspec

from cognate import CognateError
from cognate.books.records import Book, Origin
from cognate.concepts.graph.assembly import assemble
from cognate.concepts.graph.notes import Note, notes_of, save_notes
from cognate.concepts.graph.records import BookGraph
from cognate.concepts.graph.statements import Parses, Statements, prose_of
from cognate.store.cache import Cache, content_key
from cognate.store.models import MODELS
from cognate.store.progress import Progress
from cognate.store.settings import Settings
from cognate.store.workers import Workers
from cognate.text.encoder import ENCODER_ID, Vectors, dequantise
from cognate.workspace.reading import Rank
from cognate.workspace.vectors import Embedder

HANDBOOK_GRAPH = MODELS / "handbook-graph" / "graph.json"
MOST_SENTENCES = 100_000
"""In one book: about 4,000 pages."""

_EXTRA = ("spacy", "umap", "sklearn", "rdflib")
_SENTENCES_A_JOB = 400
_JOB_SECONDS = 900
_Parsed = list[list[tuple[str, str, str]]]


class GraphExtraMissingError(CognateError):
    """The `graph` extra is not installed."""


def require_graph_extra() -> None:
    if missing := [module for module in _EXTRA if find_spec(module) is None]:
        raise GraphExtraMissingError(
            f"The knowledge graph needs the graph extra ({', '.join(missing)} not found). "
            'In Cognate\'s folder, run: pip install ".[graph]"'
        )


class GraphBuilder:
    def __init__(
        self, store: Cache, workers: Workers, settings: Settings, progress: Progress
    ) -> None:
        require_graph_extra()
        self._store, self._workers, self._pipeline = store, workers, settings.spacy_pipeline
        self._embedder = Embedder(store, workers, settings.encoder_folder)
        self.progress = progress

    def graph_of(self, book: Book) -> BookGraph:
        """The shipped or cached graph of a book, or else a new one."""
        if book.origin is Origin.HANDBOOK:
            return _handbook_graph()
        key = self._key("book", (ENCODER_ID, book.documents))
        if (built := self._store.load(key, tuple[BookGraph, dict[str, Note]])) is None:
            self._store.save(key, built := self.build(book))
        save_notes(book, built[1], self._store)
        return built[0]

    def build(self, book: Book) -> tuple[BookGraph, dict[str, Note]]:
        statements = self.statements_of(book)
        vectors = self.embed([phrase.text for phrase in statements.phrases])
        stage = f"Finding the themes of {book.title} (up to a minute the first time)"
        self.progress(stage, 0, 1)
        job = self._workers.submit(_assemble, statements, vectors, timeout=_JOB_SECONDS)
        try:
            graph, vectors = job.result()
        except CognateError as error:
            raise CognateError(f"Cannot cluster {book.title}: {error}") from error
        self.progress(stage, 1, 1)
        return graph, notes_of(book, graph, vectors)

    def statements_of(self, book: Book) -> Statements:
        return Statements(book, self._parse(book))

    def embed(self, texts: Sequence[str]) -> Vectors:
        embedder = self._embedder
        rows = embedder.embed(texts, Rank.DOCUMENTS, partial(self.progress, "Embedding phrases"))
        if embedder.failure:
            raise CognateError(f"The graph needs the sentence encoder: {embedder.failure}")
        return dequantise(b"".join(rows[text] for text in texts))

    def _parse(self, book: Book) -> Parses:
        chunks = []
        for document in book.documents:
            prose = [sentence for _, sentences in prose_of(document) for sentence in sentences]
            starts = range(0, len(prose), _SENTENCES_A_JOB)
            chunks += [prose[start : start + _SENTENCES_A_JOB] for start in starts]
        if len({sentence for chunk in chunks for sentence in chunk}) > MOST_SENTENCES:
            raise CognateError(
                f"{book.title} has over {MOST_SENTENCES:,} sentences, too many for one graph. "
                "Choose one book with --book, or leave documents out with `exclude`."
            )
        parses: dict[str, list[tuple[str, str, str]]] = {}
        missing = []
        for chunk in chunks:
            if (parsed := self._store.load(self._key("triples", chunk), _Parsed)) is None:
                missing.append(chunk)
            else:
                parses.update(zip(chunk, parsed, strict=True))
        job = partial(_parse, self._pipeline)
        results = self._workers.map(job, missing, timeout=_JOB_SECONDS, rank=Rank.DOCUMENTS)
        for done, (chunk, result) in enumerate(results, 1):
            if isinstance(result, CognateError):
                raise CognateError(f"Cannot parse {book.title}: {result}")
            self._store.save(self._key("triples", chunk), result)
            parses.update(zip(chunk, result, strict=True))
            self.progress(f"Parsing {book.title}", done, len(missing))
        return parses

    def _key(self, stage: str, content: object) -> str:
        data = msgspec.msgpack.encode((self._pipeline, content))
        return content_key(f"concepts/graph/{stage}", data)


@cache
def _handbook_graph() -> BookGraph:
    return msgspec.json.decode(HANDBOOK_GRAPH.read_bytes(), type=BookGraph)


def _parse(pipeline: str, chunks: list[list[str]]) -> list[_Parsed]:
    from cognate.concepts.graph.parsing import parse_triples

    return [parse_triples(pipeline, chunk) for chunk in chunks]


def _assemble(statements: Statements, vectors: Vectors) -> tuple[BookGraph, Vectors]:
    from cognate.concepts.graph.clustering import find_themes, find_variants

    return assemble(statements, vectors, find_variants, find_themes)
