"""Candidates from open textbooks, model-labelled as right or wrong. Only digests are kept."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from cognate.books.records import Block, Book, Document, Origin, Passage
from cognate.books.symbols.candidates import candidates
from cognate.concepts.symbols.chapters import chapters
from cognate.concepts.symbols.naming import matches
from cognate.languages.embedded import join_cells, read_notebook
from cognate.languages.identifier import Identifier
from cognate.languages.registry import LANGUAGES
from cognate.languages.source import Source
from training.symbols.symlink import Example
from training.tables import DATA, read_table

SENTENCES = DATA / "symbol-sentences.tsv"


def labelled_readings(documents: Iterable[Document]) -> Iterator[Example]:
    return _labelled(
        (f"{reading.subject.spelling} {reading.name.head} {sentence[:60]}", features)
        for document in documents
        for reading, sentence, _, features in candidates(document.passages)
    )


def written_examples() -> Iterator[Example]:
    """Model-written sentences, each with `symbol=noun` for every symbol that it explains."""
    for line in SENTENCES.read_text("utf-8").splitlines():
        sentence, _, meanings = line.partition("\t")
        heads = dict(meaning.split("=") for meaning in meanings.split())
        for reading, _, _, features in candidates([Passage(sentence, Block.PARAGRAPH, (), 0)]):
            yield features, heads.get(reading.subject.spelling) == reading.name.head


def labelled_topics(documents: Iterable[Document]) -> Iterator[Example]:
    return _labelled(
        (f"{identifier.name} {match.topic.name} {document.title}", match.features)
        for document in documents
        for chapter in chapters(Book("", Origin.ADDED, (document,)), document)
        for identifier in identifiers(document)
        for match in matches(identifier, chapter)
    )


def identifiers(document: Document) -> Iterator[Identifier]:
    """The first definition of each name in a page's Python code, or a notebook's."""
    code = "\n\n".join(p.text for p in document.passages if p.block is Block.CODE)
    language = LANGUAGES["python"]
    if document.path.endswith(".ipynb"):
        notebook = read_notebook(Path(document.path).read_text("utf-8"))
        code = join_cells(cell.text for cell in notebook.cells if cell.cell_type == "code")[0]
        language = notebook.language or language
    source = Source(document.path, language, code)
    firsts = {definition.name: definition for definition in reversed(source.definitions)}
    return (source.describe(definition) for name, definition in firsts.items() if name)


def digest(description: str) -> str:
    return hashlib.sha256(description.lower().encode()).hexdigest()[:12]


def _labelled(described: Iterable[tuple[str, tuple[str, ...]]]) -> Iterator[Example]:
    labels = {row["digest"]: row["right"] == "1" for row in read_table("symbol-labels.tsv")}
    for description, features in described:
        if (key := digest(description)) in labels:
            yield features, labels.pop(key)
