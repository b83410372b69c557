"""The few definitions of a file that earn a line above them."""

from msgspec import Struct

from cognate.analysis.buffer import Buffer
from cognate.analysis.resolution import Resolver
from cognate.analysis.suggestions import best_concepts, is_ignored, is_sure, related_classes
from cognate.concepts.concept import Concept
from cognate.coordinates.ranker import Related
from cognate.index.library import Class
from cognate.languages.facts import Kind, Trait
from cognate.languages.scopes import FILE
from cognate.languages.source import Source
from cognate.workspace.snapshot import Snapshot, View

_LINES_PER_LENS = 40
_ALWAYS_ALLOWED = 3
_MOST_CLASSES = 30
_UNREMARKABLE = Trait.PRIVATE | Trait.TEST | Trait.NESTED


class Lens(Struct, frozen=True):
    line: int
    column: int
    identifier: str
    concept: Concept | None = None
    subject: Class | None = None
    related: list[Related] = []


def lenses(snapshot: Snapshot, buffer: Buffer) -> list[Lens]:
    """In order of line. A file names a concept or a family once, and gets its surest lenses."""
    settings = snapshot.settings
    if not buffer.language or buffer.language.name not in snapshot.views:
        return []
    if not settings.lens_concepts and not settings.lens_related:
        return []
    (source,) = buffer.sources(snapshot.sources)
    candidates = sorted(_candidates(snapshot, source), key=_worth, reverse=True)
    kept = candidates[: max(_ALWAYS_ALLOWED, source.line_count // _LINES_PER_LENS)]
    return sorted(kept, key=lambda lens: lens.line)


def _candidates(snapshot: Snapshot, source: Source) -> list[Lens]:
    settings, view = snapshot.settings, snapshot.views[source.language.name]
    resolver = Resolver(snapshot, source)
    found, named, ranked = [], set(), 0
    functions: set[str] = set()
    offered: set[str] = set()
    for definition in (source.definitions[index] for index in source.scopes.indexes):
        outer = None if definition.scope == FILE else source.definitions[definition.scope]
        if outer and (outer.kind != Kind.CLASS or outer.name == definition.name):
            continue
        if not definition.name or is_ignored(settings, definition.name):
            continue
        is_class = definition.kind == Kind.CLASS
        if not is_class:
            if definition.name.startswith("_") or definition.name in functions:
                continue
            if not snapshot.explainer.is_telling(definition.name):
                continue
            functions.add(definition.name)
        subject = resolver.declared_class(source, definition) if is_class else None
        if subject and view.ranker.is_everyday(subject):
            continue
        concept, related = None, []
        if settings.lens_concepts:
            identifier = source.describe(definition)
            for best in best_concepts(snapshot, [identifier])[:1]:
                if best.name not in named and snapshot.explainer.deserves_lens(identifier, best):
                    named.add((concept := best).name)
        is_new = subject and subject.name not in offered and not subject.traits & _UNREMARKABLE
        if subject and is_new and settings.lens_related and ranked < _MOST_CLASSES:
            ranked += 1
            family = _news(view, subject, related_classes(snapshot, view, subject))
            related = family if is_sure(family) and family[0].name not in offered else []
            if is_sure(family):
                offered.update([subject.name, *(other.name for other in related)])
        if concept or related:
            line, column = source.position(definition.offset)
            found.append(Lens(line, column, definition.name, concept, subject, related))
    return found


def _news(view: View, found: Class, related: list[Related]) -> list[Related]:
    """Its parents are on the line below, and a lens has no room to tell namesakes apart."""
    parents = view.classpath.ancestors(found)
    return [r for r in related if r.name not in parents and r.label != found.short_name]


def _worth(lens: Lens) -> float:
    return (lens.concept.score if lens.concept else 0) + (
        lens.related[0].score if lens.related else 0
    )
