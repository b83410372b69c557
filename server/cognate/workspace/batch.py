"""A workspace indexed once, from start to finish, as a command needs it."""

from collections.abc import Iterable, Sequence

from cognate.languages.source import Source
from cognate.workspace.enrichment import REFINING, Enrichment
from cognate.workspace.workspace import Workspace


def index_completely(
    workspace: Workspace,
    languages: Iterable[str] = (),
    open_sources: Sequence[Source] = (),
    documents: Iterable[str] = (),
) -> Enrichment:
    """`open_sources` and `documents` are treated as an editor's open files are."""
    _read(workspace, {*languages, *(source.language.name for source in open_sources)}, documents)
    enrichment = Enrichment(workspace)
    enrichment.load_books()
    with workspace.listener.task(REFINING) as report:
        enrichment.complete(open_sources, report)
    return enrichment


def index_classes(workspace: Workspace, languages: Iterable[str]) -> None:
    """Enough to find a class by its name: no documents, and no vectors."""
    with workspace.listener.task("Indexing") as report:
        workspace.read_code(workspace.find(), None, report)
        workspace.include_languages(languages)
        Enrichment(workspace).index_dependencies((), report)


def index_names(workspace: Workspace) -> None:
    """Enough to explain the workspace's own names: no dependencies, and no vectors of classes."""
    _read(workspace, (), ())
    enrichment = Enrichment(workspace)
    enrichment.load_books()
    with workspace.listener.task("Embedding") as report:
        enrichment.embed_texts((), report)


def _read(workspace: Workspace, languages: Iterable[str], documents: Iterable[str]) -> None:
    found = workspace.find()
    with workspace.listener.task("Indexing") as report:
        workspace.read_code(found, None, report)
    workspace.include_languages(languages)
    with workspace.listener.task("Reading documents") as report:
        workspace.read_documents(list(dict.fromkeys([*found, *documents])), None, report)
