"""A concept's page, and concepts with their code from an idea in plain words."""

from collections.abc import Iterator

from msgspec import Struct

from cognate import CognateError
from cognate.analysis.concept_uses import Trail, Use, find_uses
from cognate.books.records import Block
from cognate.concepts.concept import Concept
from cognate.concepts.graph.notes import with_note
from cognate.concepts.phrases import stems
from cognate.concepts.search import search
from cognate.store.progress import unreported
from cognate.text.encoder import Vectors, dequantise
from cognate.text.mathematics import readable
from cognate.workspace.reading import Rank
from cognate.workspace.snapshot import Snapshot
from cognate.workspace.workspace import Workspace

LONGEST_IDEA = 500
"""In characters."""

_MOST_USES = 40
_BONUS_FOR_USE = 0.08


class ConceptPage(Struct, frozen=True):
    concept: Concept
    passage: str
    """The paragraph that the definition comes from, where that says more."""
    related: list[Concept]
    uses: list[Use]
    """The surest definitions in the workspace that stand for it, classes and functions first."""


def concept_page(snapshot: Snapshot, concept: Concept) -> ConceptPage:
    """It reads the workspace's files, so keep it off the event loop."""
    return _page(snapshot, concept, find_uses(snapshot, [_trail(snapshot, concept)]))


def find_concepts(
    snapshot: Snapshot, idea: str, vector: Vectors | None, limit: int = 5
) -> list[ConceptPage]:
    """Best first: the books' terms, and names that a text or a comment describes in these words.

    `vector` is from `embed_idea`; without it, words alone decide. This reads files too.
    """
    if not (words := stems(_checked(idea))):
        raise CognateError("describe the idea in words")
    terms = search(snapshot.explainer.terms, idea, vector, limit)
    trails = [Trail([idea], _symbols_meaning(snapshot, words))]
    uses = find_uses(snapshot, trails + [_trail(snapshot, concept) for concept in terms])
    is_term = any(words <= stems(term.name) for term in terms)
    described = [
        use.concept
        for use in uses
        if words <= stems(use.concept.name) and (use.concept.symbol or not is_term)
    ]
    distinct: dict[str, Concept] = {}
    for concept in (*terms, *described):
        distinct.setdefault(concept.name.casefold(), concept)
    pages = [_page(snapshot, concept, uses) for concept in distinct.values()]
    pages.sort(key=lambda page: _rank(page, terms), reverse=True)
    return pages[:limit]


def embed_idea(workspace: Workspace, idea: str) -> Vectors | None:
    """Waits for a worker. None where the encoder does not run."""
    vector = workspace.embedder.embed([_checked(idea)], Rank.EDITS, unreported).get(idea)
    return dequantise(vector)[0] if vector else None


def _rank(page: ConceptPage, terms: list[Concept]) -> float:
    """What is no term is here because it has every word of the idea, and the code uses it."""
    is_term = any(term.name == page.concept.name for term in terms)
    return page.concept.score + _BONUS_FOR_USE * bool(page.uses) if is_term else 1


def _checked(idea: str) -> str:
    if len(idea) > LONGEST_IDEA:
        raise CognateError(f"describe the idea in at most {LONGEST_IDEA} characters")
    return idea


def _page(snapshot: Snapshot, concept: Concept, uses: list[Use]) -> ConceptPage:
    concept = with_note(concept, snapshot.sources.cache)
    related = filter(None, (snapshot.explainer.named(name, 1) for name in concept.see_also))
    own = [use for use in uses if use.concept.name.casefold() == concept.name.casefold()]
    return ConceptPage(concept, _passage(snapshot, concept), list(related), own[:_MOST_USES])


def _trail(snapshot: Snapshot, concept: Concept) -> Trail:
    spellings = _symbols_meaning(snapshot, stems(concept.name)) if concept.quoted else ()
    return Trail([concept.name, *snapshot.explainer.aliases(concept)], [concept.symbol, *spellings])


def _symbols_meaning(snapshot: Snapshot, words: frozenset[str]) -> Iterator[str]:
    for book in snapshot.books:
        for document in book.documents:
            yield from (s.spelling for s in document.symbols if words <= stems(s.name))


def _passage(snapshot: Snapshot, concept: Concept) -> str:
    """A page of a PDF or a cell of a notebook has many passages: take the one with its words."""
    place, words = concept.location, stems(concept.definition)
    documents = (d for book in snapshot.books for d in book.documents if d.path == place.path)
    texts = [
        readable(passage.text)
        for document in documents
        for passage in document.passages
        if passage.line == place.line and passage.block in (Block.PARAGRAPH, Block.ITEM)
    ]
    best = max(texts, key=lambda text: len(words & stems(text)), default="")
    return best if stems(best) - words - stems(concept.name) else ""
