import textwrap
from pathlib import Path

import pytest

from cognate.books.reading import read_document


@pytest.fixture(scope="session")
def read():
    def read(name, content):
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        return read_document(Path("/project") / name, content)

    return read


@pytest.fixture(scope="session")
def passages(read):
    return lambda *file: [(p.block.value, p.text) for p in read(*file).passages]


@pytest.fixture(scope="session")
def terms(read):
    return lambda *file: {term.name: term.definition for term in read(*file).terms}


@pytest.fixture(scope="session")
def pdf():
    """A PDF from the content stream of each page, in fonts that every reader has."""

    def pdf(*pages):
        fonts = {"roman": "Times-Roman", "bold": "Times-Bold", "italic": "Times-Italic"}
        fonts["greek"] = "Symbol"
        resources = "".join(
            f"/{name} <</Type/Font/Subtype/Type1/BaseFont/{font}>>" for name, font in fonts.items()
        )
        kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
        objects = [
            "<</Type/Catalog/Pages 2 0 R>>",
            f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        ]
        for page in pages:
            objects.append(
                f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
                f"/Resources<</Font<<{resources}>>>>>>"
            )
            objects.append(f"<</Length {len(page)}>>\nstream\n{page}\nendstream")
        body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects, 1))
        return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()

    return pdf
