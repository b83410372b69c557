import re
import textwrap
from pathlib import Path

import pytest

from cognate.books.reading import read_document
from cognate.books.records import Book, Origin
from cognate.concepts.symbols import SymbolExplainer
from cognate.languages.registry import language_of
from cognate.languages.source import Source

ROOT = Path("/project").absolute()


@pytest.fixture(scope="session")
def explain():
    """Explain the name at ‸, with no index. Files under `added/` are an added book."""

    def ask(text):
        parts = re.split(r"^#- (.+)\n", textwrap.dedent(text), flags=re.M)
        documents = {Origin.WORKSPACE: [], Origin.ADDED: []}
        for name, content in zip(parts[1::2], parts[2::2], strict=True):
            if language := language_of(name):
                source = Source(str(ROOT / name), language, content.replace("‸", ""))
                before = content.partition("‸")[0].split("\n")
                word = source.word_at(len(before) - 1, len(before[-1]))
            else:
                origin = Origin.ADDED if name.startswith("added/") else Origin.WORKSPACE
                documents[origin].append(read_document(ROOT / name, content.encode()))
        definition = source.defined_at(word.offset)
        books = [Book("Book", origin, tuple(found)) for origin, found in documents.items()]
        identifier = source.describe(definition) if definition else source.describe_use(word)
        return SymbolExplainer(books).explain(identifier)

    return ask


@pytest.fixture(scope="session")
def name_of(explain):
    return lambda text: (concept := explain(text)) and concept.name
