import subprocess
import sys

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cognate import CognateError
from cognate.books.handbook import load_handbook
from cognate.books.kinds import is_document
from cognate.books.records import Block, Document
from cognate.books.sentences import split_sentences


@pytest.mark.parametrize(
    "name",
    [
        "README.md",
        "docs/ref/models.txt",
        "docs/paper.pdf",
        "a.ipynb",
        "docs/model.html",
        "notes/ch1.TEX",
        "Glossary.csv",
        "src/cargo.glossary.yml",
        ".contextive/definitions.yml",
    ],
)
def test_documents(name):
    assert is_document(name)


@pytest.mark.parametrize(
    "name",
    [
        "LICENSE.md",
        "CHANGELOG.rst",
        "requirements.txt",
        "docs/requirements-dev.txt",
        "words.txt",
        "data.csv",
        "ci.yml",
        "app/templates/index.html",
        "docs/_templates/page.html",
        "figures/plot.pdf",
        "model.py",
        "md",
        "docs/releases/1.0.txt",
    ],
)
def test_not_documents(name):
    assert not is_document(name)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.docx", b"PK", "format is unknown"),
        ("a.md", b"x" * (9 << 20), "larger than 8 MB"),
        ("a.md", b"\x89PNG\0\0\0\rIHDR", "not text"),
        ("a.md", b"word " * 300_000, "line 1 is longer than"),
        ("a.pdf", b"<html>", "not a PDF"),
        ("a.pdf", b"version https://git-lfs.github.com/spec/v1", "Git LFS"),
        ("a.ipynb", b'{\n<<<<<<< HEAD\n"cells": []', "merge conflict"),
        ("a.html", b"<div>" * 5000, "nested too deeply"),
        ("a.tex", b"{" * 5000, "nested too deeply"),
        ("glossary.yml", b"[" * 60, "nested more than"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(read, name, data, cause):
    with pytest.raises(CognateError, match=cause):
        read(name, data)


PIECES = r"""
    ** * ` ``` $ $$ \( \) \[ \] { } [ ] ( ) | : - -- = # & % " ' , ; . \ \\ < > _ .. :: --- === é β
    <p> <dl> <dt> <dd> <table> <tr> <td> <b> </b> </p> <h2> <math> {glossary} {math} :math: :term:
    \begin{tabular} \end{tabular} \begin{itemize} \end{itemize} \item \emph \section \index \verb
    \newcommand \newglossaryentry \nomenclature glossary:: list-table:: math:: contexts: terms:
    name: definition Term A heap is called Glossary &a *a
""".split()  # noqa: SIM905
MARKUP = st.lists(
    st.sampled_from([*PIECES, *[" ", "\n", "\n\n", "\n   ", "\t"] * 6]) | st.text(max_size=2),
    max_size=40,
).map("".join)


@pytest.mark.parametrize("suffix", ["md", "rst", "tex", "html", "txt", "csv", "yml"])
@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(text=MARKUP)
def test_any_markup_gives_a_sound_document_or_a_message(read, suffix, text):
    try:
        document = read(f"glossary.{suffix}", text.encode())
    except CognateError as error:
        assert "malformed" not in str(error)
        return
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(document), type=Document) == document
    for passage in document.passages:
        assert passage.text.strip() and passage.line >= 0
        assert passage.block is Block.CODE or "\n" not in passage.text
        assert not any("\ufdd0" <= character <= "\ufdd5" for character in passage.text)
    for term in document.terms:
        assert term.name and term.definition and term.passage < len(document.passages)


def test_sentences_keep_formulas_and_abbreviations_whole():
    assert split_sentences("Let $x. Y$ grow, e.g. Fast. It is $N$. $N$ is `a. B`.") == [
        "Let $x. Y$ grow, e.g. Fast.",
        "It is $N$.",
        "$N$ is `a. B`.",
    ]


def test_a_handbook_entry(tmp_path):
    (tmp_path / "trees.md").write_text(
        "# Trees\n\n*Model-written.*\n\n## Heap\n\nA tree.\n\n- Aliases: pq; pile\n"
        "- Read more: [A book, 2](https://example.org/a_(b))\n\n## Trie\n\nAnother.\n"
    )
    (chapter,) = load_handbook(tmp_path).documents
    heap, trie = chapter.terms
    assert (heap.name, heap.definition, heap.aliases) == ("Heap", "A tree.", ("pq", "pile"))
    assert heap.read_more == ("A book, 2", "https://example.org/a_(b)")
    assert chapter.passages[trie.passage].line == 11


def test_no_parser_is_imported_on_the_way_to_the_first_hover():
    script = (
        "import sys, cognate.books.added as a, cognate.books.handbook as h, cognate.books.kinds;"
        "h.load_handbook();"
        "print({'markdown_it', 'docutils', 'pypdfium2', 'yaml', 'bs4'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
