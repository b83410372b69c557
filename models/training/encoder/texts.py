"""The texts that the encoder learns from, and is measured on."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from cognate import CognateError
from cognate.books.handbook import load_handbook
from cognate.books.records import Term
from cognate.index.classpath import Classpath
from cognate.languages.documentation import Comments, summarise
from cognate.languages.extraction import encode, extract
from cognate.languages.facts import Kind, Trait
from cognate.languages.registry import language_of
from cognate.languages.scopes import Scopes
from cognate.store.decoding import decode
from cognate.text.words import singular, split_identifier
from training.related.libraries import Source, indexed, unpacked
from training.related.mining import Siblings, reference_sections, see_also

Documented = tuple[str, str]
"""An identifier as words, and its summary."""

_LARGEST_FAMILY = 15
_SENTENCE = re.compile(r"(?<=[.\n] )[A-Z][a-z][^.:|=<>{}]{40,160}\.")


def chapters() -> list[tuple[Term, ...]]:
    return [chapter.terms for chapter in load_handbook().documents]


def concept_text(term: Term) -> str:
    return f"{term.name}: {term.definition}"


def documented(folder: Path) -> list[Documented]:
    """The classes and functions below a folder that have a summary."""
    found: dict[str, Documented] = {}
    for path in sorted(folder.rglob("*")):
        language = language_of(path.name)
        if not language or "test" in str(path.relative_to(folder)) or not path.is_file():
            continue
        with contextlib.suppress(CognateError):
            text = decode(path.read_bytes())
            data, details = encode(text), extract(language, text).details
            scopes = Scopes(language, details.definitions)
            comments = Comments(language, data, details.comments)
            for definition in details.definitions:
                if definition.kind <= Kind.FUNCTION and not definition.name.startswith("__"):
                    doc = comments.doc(definition, scopes.next_start(definition.offset, len(data)))
                    summary = summarise(doc, definition.name)
                    if len(summary) > 25 and (words := split_identifier(definition.name)):
                        found[summary] = " ".join(words), summary
    return list(found.values())


def named_concepts(identifiers: Iterable[Documented]) -> Iterator[tuple[Documented, str, Term]]:
    """Each identifier that spells a term of several words or its acronym, and its text without
    those words: that is, an identifier that only implies the concept."""
    terms = {
        key: term
        for chapter in chapters()
        for term in chapter
        for phrase in (term.name, *term.aliases)
        if len(key := tuple(map(singular, split_identifier(phrase)))) > 1
        or (phrase.isupper() and len(phrase) > 2)
    }
    for name, summary in identifiers:
        words = tuple(map(singular, name.split()))
        spans = (words[i : i + n] for n in (3, 2, 1) for i in range(len(words)))
        if key := next((span for span in spans if span in terms), ()):
            tokens = f"{name}: {summary}".split()
            kept = [t for t in tokens if set(key).isdisjoint(map(singular, split_identifier(t)))]
            if len(kept) > 6:
                yield (name, summary), " ".join(kept), terms[key]


def documented_siblings(data: Path, source: Source) -> tuple[Classpath, Siblings]:
    classpath = Classpath(source.language, [indexed(data, source)], {})
    manual = unpacked(data, source) / "manual"
    return classpath, reference_sections(classpath, manual) | see_also(classpath)


def families(classpath: Classpath) -> Siblings:
    """The few documented classes that have the same parents and live close together."""
    groups = defaultdict(set)
    for found in classpath.libraries[0].classes:
        if found.supertypes and found.summary and not found.traits & (Trait.TEST | Trait.PRIVATE):
            groups[found.supertypes[0], *found.package.split(".")[:4]].add(found.name)
    return {
        name: group - {name}
        for group in groups.values()
        for name in sorted(group)
        if 1 < len(group) <= _LARGEST_FAMILY
    }


def sentences(manual: Path) -> Iterator[str]:
    for page in sorted(manual.rglob("*.rst")):
        yield from _SENTENCE.findall(" ".join(page.read_text("utf-8", "replace").split()))
