"""The knowledge graph of a workspace, of one book, or around one identifier."""

from collections import defaultdict
from pathlib import Path

import networkx as nx

from cognate import CognateError
from cognate.analysis.buffer import Buffer
from cognate.analysis.code_names import CodeName, code_paths, names_in, names_in_files
from cognate.analysis.hover import Hover, hover
from cognate.analysis.knowledge import CODE, Knowledge
from cognate.analysis.network import Network
from cognate.analysis.resolution import Meaning, Resolver
from cognate.books.records import Book, Origin
from cognate.books.shelf import list_books
from cognate.languages.facts import Kind
from cognate.store.progress import Progress, ignore_progress
from cognate.text.location import Location
from cognate.workspace.graphs import GraphBuilder
from cognate.workspace.snapshot import Snapshot
from cognate.workspace.workspace import Workspace

SMALL_COMPONENT = 5
"""The paper drops components of this many nodes or fewer."""

_NEARBY_FILES = 100
_NEARBY_NODES = 70
_ROOMY_NODES = 300
_NEARBY_STEPS = 3
_BRANCHES = 14


def workspace_graph(workspace: Workspace, progress: Progress = ignore_progress) -> Network:
    """The workspace's documents and code, the added books, and what they touch in the handbook."""
    snapshot = workspace.snapshot
    knowledge = _books(workspace, progress)
    knowledge.add_code(names_in_files(snapshot, code_paths(snapshot), progress))
    graph = _undirected(knowledge)
    own = set(graph) - knowledge.background
    touched = nx.node_boundary(graph, own)
    beyond = nx.node_boundary(graph, own | touched)
    if len(own) + len(beyond) > _ROOMY_NODES:
        beyond = {node for node in beyond if len(touched.intersection(graph[node])) > 1}
    kept = _pruned(knowledge, graph.subgraph(own | touched | beyond))
    return knowledge.network(f"Knowledge graph of {snapshot.books[0].title}", kept)


def book_graph(workspace: Workspace, name: str, progress: Progress = ignore_progress) -> Network:
    """One book by itself."""
    book = find_book(workspace.snapshot, name)
    knowledge = Knowledge(builder_for(workspace, progress))
    knowledge.add_book(book)
    kept = _pruned(knowledge, _undirected(knowledge))
    return knowledge.network(f"Knowledge graph of {book.title}", kept)


def graph_around(
    workspace: Workspace,
    buffer: Buffer,
    line: int,
    column: int,
    progress: Progress = ignore_progress,
) -> Network:
    """What lies near the identifier at a position, or near the file's names if it has no link."""
    snapshot = workspace.snapshot
    knowledge = _books(workspace, progress)
    own = list(names_in(snapshot, buffer))
    pointed = hover(snapshot, buffer, line, column)
    word = pointed.identifier if pointed else ""
    if pointed and pointed.concepts:
        focused = _focused(snapshot, buffer, line, pointed)
        own = [*(name for name in own if name.name != word), focused]
    folders = set(Path(buffer.path).parents)
    others = sorted(
        (path for path in code_paths(snapshot) if path != buffer.path),
        key=lambda path: -len(folders.intersection(Path(path).parents)),
    )
    ids = knowledge.add_code([*own, *names_in_files(snapshot, others[:_NEARBY_FILES], progress)])
    linked = {name.name: node for name, node in zip(own, ids, strict=False) if node}
    if not linked:
        raise CognateError(f"No name in {Path(buffer.path).name} is linked to a concept.")
    starts = [linked[word]] if word in linked else list(linked.values())[:_NEARBY_NODES]
    subject = word if word in linked else Path(buffer.path).name
    kept = _nearby(knowledge, starts)
    return knowledge.network(f"Knowledge graph around {subject}", kept, linked.get(word, ""))


def find_book(snapshot: Snapshot, name: str) -> Book:
    """By its title or its name on the shelf; "workspace" is the workspace's own documents."""
    titles = {entry.name: entry.title for entry in list_books()}
    wanted = titles.get(name, name).casefold()
    for book in snapshot.books:
        if wanted == book.title.casefold() or wanted == book.origin != Origin.ADDED:
            return book
    known = ", ".join(["workspace", "handbook", *titles])
    raise CognateError(f'There is no book "{name}". The books are: {known}.')


def builder_for(workspace: Workspace, progress: Progress) -> GraphBuilder:
    return GraphBuilder(workspace.cache, workspace.workers, workspace.snapshot.settings, progress)


def _focused(snapshot: Snapshot, buffer: Buffer, line: int, pointed: Hover) -> CodeName:
    """The hovered name at its definition, in whichever file, or at this use if none is known."""
    name, concept = pointed.identifier, pointed.concepts[0]
    source, line_there = buffer.source_at(snapshot.sources, line) or (None, 0)
    word = source.word_at(line_there, pointed.start) if source and not pointed.is_mention else None
    meaning = Resolver(snapshot, source).meaning(word) if source and word else Meaning()
    if (home := meaning.source) and meaning.bindings:
        definition = meaning.bindings[0]
        position = home.position(definition.offset)
        place = buffer.location(*position) if home is source else Location(home.path, *position)
        return CodeName(name, definition.kind, place, home.describe(definition).statement, concept)
    statement = buffer.lines[line].strip()
    if pointed.subject:
        return CodeName(name, Kind.CLASS, pointed.subject.location, statement, concept)
    return CodeName(name, Kind.VARIABLE, buffer.location(line, pointed.start), statement, concept)


def _books(workspace: Workspace, progress: Progress) -> Knowledge:
    knowledge = Knowledge(builder_for(workspace, progress))
    for book in workspace.snapshot.books:
        knowledge.add_book(book)
    return knowledge


def _undirected(knowledge: Knowledge) -> "nx.Graph[str]":
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(knowledge.nodes)
    graph.add_edges_from((edge.source, edge.target) for edge in knowledge.edges)
    return graph


def _pruned(knowledge: Knowledge, graph: "nx.Graph[str]") -> set[str]:
    """A small component stays if code links into it, or if the graph has no larger one."""
    components = list(nx.connected_components(graph))
    limit = SMALL_COMPONENT if any(len(c) > SMALL_COMPONENT for c in components) else 1
    return {
        node
        for component in components
        if len(component) > limit or any(knowledge.nodes[n].group == CODE for n in component)
        for node in component
    }


def _nearby(knowledge: Knowledge, starts: list[str]) -> set[str]:
    """Breadth first, by the heaviest edges, and never so far into a hub as to fill the view."""
    neighbours = defaultdict(list)
    for edge in sorted(knowledge.edges, key=lambda edge: -edge.weight):
        neighbours[edge.source].append(edge.target)
        neighbours[edge.target].append(edge.source)
    reached, frontier = dict.fromkeys(starts), starts
    for _ in range(_NEARBY_STEPS):
        steps = [other for node in frontier for other in neighbours[node][:_BRANCHES]]
        frontier = [other for other in dict.fromkeys(steps) if other not in reached]
        reached |= dict.fromkeys(frontier[: _NEARBY_NODES + len(starts) - len(reached)])
    return set(reached)
