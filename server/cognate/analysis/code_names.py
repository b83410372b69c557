"""The names that the workspace's code defines, each with the concept that its hover gives."""

from collections.abc import Container, Iterator, Sequence

from msgspec import Struct

from cognate import CognateError
from cognate.analysis.buffer import Buffer, read_buffer
from cognate.analysis.suggestions import best_concepts, is_ignored
from cognate.books.kinds import format_of
from cognate.books.records import Block
from cognate.concepts.concept import Concept
from cognate.languages.facts import Definition, Kind
from cognate.languages.source import Source
from cognate.store.progress import Progress
from cognate.text.location import Location
from cognate.text.spelling import is_symbolic
from cognate.workspace.snapshot import Snapshot

_BINDINGS_TRIED = 3


class CodeName(Struct, frozen=True):
    name: str
    kind: Kind
    location: Location
    statement: str
    concept: Concept | None


def code_paths(snapshot: Snapshot) -> list[str]:
    """The source files, the notebooks, and the Markdown pages that hold code."""
    paths = {path for view in snapshot.views.values() for path in view.units}
    for document in snapshot.books[0].documents:
        has_code = any(passage.block is Block.CODE for passage in document.passages)
        if (name := format_of(document.path)) == "notebook" or (name == "markdown" and has_code):
            paths.add(document.path)
    return sorted(paths)


def names_in_files(snapshot: Snapshot, paths: Sequence[str], progress: Progress) -> list[CodeName]:
    """A name in words is explained where it is first defined, and a letter in every file."""
    names: list[CodeName] = []
    explained: set[str] = set()
    for done, path in enumerate(paths, 1):
        try:
            found = list(names_in(snapshot, read_buffer(path), explained))
        except CognateError:
            continue
        explained.update(each.name for each in found if not is_symbolic(each.name))
        names += found
        progress("Linking code", done, len(paths))
    return names


def names_in(snapshot: Snapshot, buffer: Buffer, known: Container[str] = ()) -> Iterator[CodeName]:
    """Each distinct name of a file that is not `known`."""
    for source in buffer.sources(snapshot.sources):
        bindings: dict[str, list[Definition]] = {}
        for definition in source.definitions:
            if definition.name and definition.name not in known:
                bindings.setdefault(definition.name, []).append(definition)
        for name, definitions in bindings.items():
            if not is_ignored(snapshot.settings, name):
                yield _explain(snapshot, buffer, source, definitions[:_BINDINGS_TRIED])


def _explain(
    snapshot: Snapshot, buffer: Buffer, source: Source, definitions: list[Definition]
) -> CodeName:
    identifiers = [source.describe(definition) for definition in definitions]
    concept = next(map(buffer.placed, best_concepts(snapshot, identifiers)), None)
    location = buffer.location(*source.position(definitions[0].offset))
    first = identifiers[0]
    return CodeName(first.name, first.kind, location, first.statement, concept)
