"""Classes with known siblings, from documentation, Stack Overflow and our own labels."""

import random
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path

import msgspec

from cognate.index.classpath import Classpath
from cognate.languages.facts import Trait
from cognate.linking.conjunctions import count_pairs
from training.corpus import read_corpus
from training.related import mining
from training.related.libraries import (
    Source,
    bare_classpath_of,
    classpath_of,
    sources,
    unpacked,
)
from training.sources import pack_classpath
from training.tables import read_table

_MOST_OF_ONE_ORIGIN = 120
"""Questions from one library, so that a large manual does not drown the rest."""


class Origin(StrEnum):
    SEE_ALSO = "See Also"
    SECTION = "reference section"
    CONJUNCTION = "conjunction"
    MODEL = "model-labelled"


class Question(msgspec.Struct, frozen=True):
    origin: Origin
    subject: str
    grades: dict[str, int]
    """2 for a class that one would name first, 1 for another true sibling, 0 for neither."""


class Lesson(msgspec.Struct, frozen=True):
    name: str
    classpath: Classpath
    bare: Classpath
    """Without documentation or parameter names."""
    cooccurrence: Counter[tuple[str, str]]
    questions: list[Question]


def lessons(data: Path) -> Iterator[Lesson]:
    """One for each training library, and for each pack."""
    for source in sources("ranker"):
        yield _library_lesson(data, source)
    for language in "java", "python":
        classpath, saved = pack_classpath(language), data / f"{language}-conjunctions.json"
        if not saved.exists():
            posts = (post.text for post in read_corpus(data / "stackoverflow", language))
            saved.write_bytes(msgspec.json.encode(list(count_pairs(posts, classpath).items())))
        pairs = dict(
            msgspec.json.decode(saved.read_bytes(), type=list[tuple[tuple[str, str], int]])
        )
        mined = _mined(classpath, Origin.CONJUNCTION, mining.conjoined(pairs, 2))
        yield Lesson(
            language, classpath, classpath, Counter(), mined + labelled("related-labels", language)
        )


def _library_lesson(data: Path, source: Source) -> Lesson:
    classpath, manual = classpath_of(data, source), unpacked(data, source) / "manual"
    pairs = count_pairs(mining.paragraphs(manual), classpath)
    questions = [
        *_mined(classpath, Origin.SEE_ALSO, mining.see_also(classpath)),
        *_mined(classpath, Origin.SECTION, mining.reference_sections(classpath, manual)),
        *_mined(classpath, Origin.CONJUNCTION, mining.conjoined(pairs, 1)),
        *labelled("related-labels", source.name),
    ]
    return Lesson(source.name, classpath, bare_classpath_of(data, source), pairs, questions)


def labelled(table: str, library: str) -> list[Question]:
    """In a table of labels, a name that starts with a dot is in the subject's package."""
    rows = [row for row in read_table(f"{table}.tsv") if row["library"] == library]
    return [
        Question(
            Origin.MODEL,
            row["class"],
            {
                row["class"].rpartition(".")[0] * name.startswith(".") + name: grade
                for grade, column in enumerate(("unrelated", "siblings", "closest"))
                for name in row[column].split()
            },
        )
        for row in rows
    ]


def _mined(classpath: Classpath, origin: Origin, siblings: mining.Siblings) -> list[Question]:
    library = classpath.libraries[0]
    names = [
        found.name
        for found in library.classes
        if siblings.get(found.name) and not found.traits & Trait.TEST
    ]
    chosen = random.Random(0).sample(names, min(len(names), _MOST_OF_ONE_ORIGIN))
    return [Question(origin, name, dict.fromkeys(sorted(siblings[name]), 1)) for name in chosen]
