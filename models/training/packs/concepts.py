"""The handbook concepts of a standard library's classes, linked while their text is at hand."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace

from cognate.books.handbook import load_handbook
from cognate.concepts.explainer import Explainer, identifier_text
from cognate.index.library import Class, Library
from cognate.languages.facts import Kind
from cognate.languages.identifier import Identifier
from cognate.languages.registry import LANGUAGES
from cognate.languages.source import Source
from cognate.store.decoding import decode
from cognate.text.encoder import embed


def link_concepts(library: Library) -> dict[str, list[tuple[str, float]]]:
    """The classes must still have their summaries, and their places in source files."""
    identifiers = dict(_identifiers(library))
    books = [load_handbook()]
    wanted = [*Explainer(books, {}).wanted_texts(), *map(identifier_text, identifiers.values())]
    texts = list(dict.fromkeys(filter(None, wanted)))
    explainer = Explainer(books, dict(zip(texts, embed(texts), strict=True)))
    return {
        name: [(concept.name, round(concept.score, 3)) for concept in concepts]
        for name in sorted(identifiers)
        if (concepts := explainer.explain(identifiers[name]))
    }


def _identifiers(library: Library) -> Iterator[tuple[str, Identifier]]:
    by_file = sorted(library.classes, key=lambda found: found.location.path)
    for path, classes in groupby(by_file, lambda found: found.location.path):
        source = Source(path, LANGUAGES[library.language], decode(Path(path).read_bytes()))
        yield from ((found.name, _described(source, found)) for found in classes)


def _described(source: Source, found: Class) -> Identifier:
    """A stub has no docstring, and many docstrings say less than the reference does."""
    described = next(
        source.describe(definition)
        for definition in source.definitions
        if definition.kind == Kind.CLASS
        and source.position(definition.offset)[0] == found.location.line
    )
    doc = max(described.doc, found.summary, key=len)
    # "The Character class" is how documentation names its subject, and is no term.
    doc = re.sub(rf"\b({found.label}(?:}}|</code>|`+)?)\s+(?:class|interface)\b", r"\1", doc)
    return replace(described, name=found.label, doc=doc)
