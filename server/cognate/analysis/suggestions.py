"""The classes and concepts to show for a name, less those that the user has turned away."""

from collections.abc import Sequence

from msgspec.structs import replace

from cognate.analysis.resolution import Meaning
from cognate.concepts.concept import Concept
from cognate.coordinates.model import SURE
from cognate.coordinates.ranker import Related
from cognate.index.library import Class
from cognate.index.namespace import IMPLICIT_PACKAGES
from cognate.languages.facts import Definition, Kind
from cognate.languages.identifier import Identifier
from cognate.languages.source import Source
from cognate.store.settings import Settings
from cognate.text.location import Location
from cognate.text.words import split_identifier
from cognate.workspace.snapshot import Snapshot, View

_MOST_BINDINGS = 12


def related_classes(snapshot: Snapshot, view: View, found: Class) -> list[Related]:
    settings = snapshot.settings
    if is_ignored(settings, found.name):
        return []
    spare = len(settings.ignore_names) + len(settings.hidden)
    candidates = view.ranker.shown(found, settings.related_count + min(spare, 10))
    return wanted_classes(settings, found, candidates)[: settings.related_count]


def is_sure(related: list[Related]) -> bool:
    """Whether classes are worth showing to someone who did not point at the class itself."""
    return bool(related) and related[0].score >= SURE


def wanted_classes(settings: Settings, found: Class, candidates: list[Related]) -> list[Related]:
    return [
        other
        for other in candidates
        if not is_ignored(settings, other.name) and not _is_hidden(settings, found.name, other.name)
    ]


def concepts_of(
    snapshot: Snapshot, meaning: Meaning, cursor: Location | None = None
) -> list[Concept]:
    """A name's concepts. A comment beside any of its bindings speaks for them all."""
    source, found = meaning.source, meaning.named
    if source is None:
        return _pack_concepts(snapshot, found) if found else []
    place = cursor.line if cursor and cursor.path == source.path else None
    tried = _telling_bindings(source, meaning.bindings)
    descriptions = [replace(source.describe(binding), place=place) for binding in tried]
    return best_concepts(snapshot, descriptions)


def best_concepts(snapshot: Snapshot, descriptions: list[Identifier]) -> list[Concept]:
    """The surest explanation among several descriptions of one name."""
    explanations = [
        wanted_concepts(snapshot.settings, identifier.name, snapshot.explainer.explain(identifier))
        for identifier in descriptions
    ]
    return max(filter(None, explanations), key=lambda concepts: concepts[0].score, default=[])


def is_built_in(view: View, found: Class) -> bool:
    """Whether it needs no import and has a plain name, as `range` and `Character` do."""
    is_implicit = found.package in IMPLICIT_PACKAGES[view.classpath.language]
    return is_implicit and len(split_identifier(found.label)) == 1


def is_ignored(settings: Settings, name: str) -> bool:
    return any(_is_called(name, ignored) for ignored in settings.ignore_names)


def _telling_bindings(source: Source, bindings: Sequence[Definition]) -> Sequence[Definition]:
    """The first few that have a comment, and the earliest."""
    if len(bindings) == 1:
        return bindings
    trailing, preceding = source.comments.trailing, source.comments.preceding
    commented = [b for b in bindings[:_MOST_BINDINGS] if trailing(b.offset) or preceding(b.offset)]
    earliest = min(bindings, key=lambda binding: binding.offset)
    return list({binding.offset: binding for binding in (*commented[:3], earliest)}.values())


def _pack_concepts(snapshot: Snapshot, found: Class) -> list[Concept]:
    """A pack has no text, so its concepts come with it. A compiled class has only its name."""
    libraries = (lib for view in snapshot.views.values() for lib in view.classpath.libraries)
    library = next(lib for lib in libraries if found.name in lib.rows)
    if linked := library.concepts.get(found.name):
        concepts = [snapshot.explainer.named(name, score) for name, score in linked]
        return wanted_concepts(snapshot.settings, found.label, list(filter(None, concepts)))
    if library.concepts:
        return []
    described = Identifier(
        found.label,
        Kind.CLASS,
        library.language,
        supertypes=found.supertypes,
        imports=(found.package,),
    )
    return best_concepts(snapshot, [described])


def wanted_concepts(settings: Settings, subject: str, concepts: list[Concept]) -> list[Concept]:
    ignored = {name.casefold() for name in settings.ignore_concepts}
    return [
        concept
        for concept in concepts
        if concept.name.casefold() not in ignored
        and not _is_hidden(settings, subject, concept.name)
    ][: settings.concept_count]


def _is_hidden(settings: Settings, subject: str, suggestion: str) -> bool:
    pairs = (entry.partition("->") for entry in settings.hidden)
    return any(_is_called(subject, a) and _is_called(suggestion, b) for a, _, b in pairs)


def _is_called(name: str, given: str) -> bool:
    """A setting may give a name with or without its package."""
    return name == given.strip() or name.endswith(f".{given.strip()}")
