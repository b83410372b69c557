"""The class that a hover on a variable talks about, if there is one worth it."""

import re
from concurrent.futures import Future

from cognate.analysis.inferred import inferred_class
from cognate.analysis.resolution import Meaning, Resolver, class_meaning
from cognate.analysis.suggestions import concepts_of, is_built_in
from cognate.concepts.concept import Concept
from cognate.index.library import Class
from cognate.languages.facts import Kind
from cognate.languages.source import Source, Word
from cognate.text.words import split_identifier
from cognate.workspace.snapshot import Snapshot

_SCRATCH_NAME = re.compile(r"_*(?:tmp|temp|fig|axe?s?|obj|other|ret|res|[eijk]|ex|exc|err)?_*\d*")
"""Names that by convention say "never mind what this is", so their class goes unmentioned."""
_LEAST_INHERITED = 0.85


def variable_class(
    snapshot: Snapshot, source: Source, word: Word, meaning: Meaning
) -> tuple[Class | None, Future[str] | None]:
    """Also jedi's answer to wait for, while it is still typing the variable."""
    if _SCRATCH_NAME.fullmatch(word.text) or _is_declared_attribute(word, meaning):
        return None, None
    view = snapshot.views[source.language.name]
    found, pending = Resolver(snapshot, source).class_of(meaning), None
    if found is None and snapshot.settings.hover_related:
        found, pending = inferred_class(snapshot, meaning)
    is_familiar = found and (view.ranker.is_everyday(found) or is_built_in(view, found))
    return None if is_familiar else found, pending


def inherited_concepts(snapshot: Snapshot, source: Source, found: Class) -> list[Concept]:
    """Those that are plainly what the class is. A `DiffListener` holds no diff."""
    *modifiers, head = split_identifier(found.label) or ("",)

    def is_what_it_is(concept: Concept) -> bool:
        kind = set(split_identifier(concept.name.partition(" (")[0])[-1:])
        return concept.score >= _LEAST_INHERITED and (head in kind or kind.isdisjoint(modifiers))

    concepts = concepts_of(snapshot, class_meaning(snapshot, found, source))
    return list(filter(is_what_it_is, concepts))


def _is_declared_attribute(word: Word, meaning: Meaning) -> bool:
    """`title = CharField()` in the body of a subclass makes `book.title` a string, not a field."""
    source, field = meaning.source, meaning.bindings[0]
    if not source or not word.qualifiers or field.kind != Kind.FIELD or field.offset != field.start:
        return False
    is_assigned = source.text_of(field, 200).removeprefix(field.name).lstrip().startswith("=")
    return is_assigned and bool(source.supertypes(source.definitions[field.scope]))
