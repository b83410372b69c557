"""Run the graph's stages on the handbook, so that users never have to."""

import msgspec

from cognate.books.handbook import load_handbook
from cognate.concepts.graph.notes import HANDBOOK_NOTES
from cognate.store.cache import Cache
from cognate.store.progress import ignore_progress
from cognate.store.settings import Settings
from cognate.store.workers import Workers
from cognate.workspace.graphs import HANDBOOK_GRAPH, GraphBuilder


def main() -> None:
    with Workers() as workers:
        graph, notes = GraphBuilder(Cache(), workers, Settings(), ignore_progress).build(
            load_handbook()
        )
    HANDBOOK_GRAPH.parent.mkdir(exist_ok=True)
    HANDBOOK_GRAPH.write_bytes(msgspec.json.encode(graph))
    HANDBOOK_NOTES.write_bytes(msgspec.json.encode(notes))
    themed = sum(bool(note.theme) for note in notes.values())
    print(f"{len(graph.vertices)} concepts, {len(graph.triples)} triples")
    print(f"{len(graph.themes)} themes, which hold {themed} of {len(notes)} terms")


if __name__ == "__main__":
    main()
