"""Readings from open textbooks, model-labelled as right or wrong. Only digests of text are kept."""

import csv
import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from cognate.books.records import Document
from cognate.books.symbols.candidates import candidates
from training.symbols.symlink import Example

LABELS = Path(__file__).parents[1] / "data" / "symbol-readings.tsv"


def labelled_examples(documents: Iterable[Document]) -> Iterator[Example]:
    with LABELS.open(encoding="utf-8") as file:
        labels = {
            row["reading"]: row["right"] == "1" for row in csv.DictReader(file, delimiter="\t")
        }
    for document in documents:
        for reading, sentence, _, features in candidates(document.passages):
            key = digest(sentence, reading.subject.spelling, reading.name.head)
            if key in labels:
                yield features, labels.pop(key)


def digest(sentence: str, spelling: str, head: str) -> str:
    return hashlib.sha256(f"{spelling} {head} {sentence[:60]}".encode()).hexdigest()[:12]
