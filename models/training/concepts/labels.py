"""The model-labelled data: which terms identifiers stand for, and what common spellings mean."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from msgspec import Struct

from cognate.concepts.candidates import Grade
from cognate.languages.identifier import Identifier
from training.concepts.corpus import read_source
from training.tables import read_table


class Example(Struct, frozen=True):
    project: str
    identifier: Identifier
    terms: frozenset[str]
    """Those that are right and worth showing; empty where silence is right."""


def read_examples(projects: Path) -> Iterator[Example]:
    """Each labelled definition, found in the projects' source as the nearest of its name."""
    table = read_table("concept-labels.tsv")
    for (project, path), rows in groupby(table, lambda row: (row["project"], row["path"])):
        source = read_source(projects / project, path)
        for row in rows:
            named = [d for d in source.definitions if d.name == row["name"]]
            lines = [abs(source.position(d.offset)[0] + 1 - int(row["line"])) for d in named]
            identifier = source.describe(named[lines.index(min(lines))])
            yield Example(project, identifier, frozenset(filter(None, row["terms"].split("; "))))


def read_grades() -> dict[str, dict[str, Grade]]:
    grades: dict[str, dict[str, Grade]] = defaultdict(dict)
    for row in read_table("concept-spellings.tsv"):
        grades[row["spelling"]][row["term"]] = Grade[row["grade"].upper()]
    return dict(grades)
