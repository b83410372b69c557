import json
from pathlib import Path

import pytest

from cognate import CognateError
from cognate.books.reading import read_cells

CHAPTER = {
    "sir.md": r"""
        ---
        title: 'Epidemics'
        ---
        ## SIR model

        Hosts *recover* at
        rate $\gamma$, as in `step`.

        $$
        R_0 = \beta / \gamma
        $$

        - a list item

        | Symbol | Meaning |
        |---|---|
        | $\beta$ | infection rate |
    """,
    "myst.md": r"""
        # Epidemics
        (sir)=
        ## SIR model

        ```{note}
        :class: tip
        Hosts recover at rate {math}`\gamma`, as in {py:func}`~model.step`.
        ```

        ```{math}
        :label: r0
        R_0 = \beta / \gamma
        ```

        * a list item

        <table><tr><th>Symbol</th><th>Meaning</th></tr>
        <tr><td>\(\beta\)</td><td>infection rate</td></tr></table>
    """,
    "sir.rst": r"""
        =========
        Epidemics
        =========

        SIR model
        ---------

        .. admonition:: Recovery
           :class: tip

           Hosts *recover* at rate :math:`\gamma`, as in :py:func:`~model.step`.

        .. math::
           :label: r0

           R_0 = \beta / \gamma

        - a list item

        .. list-table::
           :header-rows: 1

           * - Symbol
             - Meaning
           * - :math:`\beta`
             - infection rate
    """,
    "sir.tex": r"""
        \documentclass{book}
        \newcommand{\Rz}{R_0}
        \newenvironment{box}{\begin{center}}{\end{center}}
        \begin{document}
        \chapter{Epidemics}
        \section*{SIR model}\label{sir}
        Hosts \emph{recover} at % a comment
        rate~$\gamma$, as in \texttt{step} \cite{kermack}.
        \begin{equation}\label{r0}
        \Rz = \beta / \gamma
        \end{equation}
        \begin{itemize}\item a list item\end{itemize}
        \begin{tabular}{ll}
        \hline Symbol & Meaning \\
        $\beta$ & infection rate \\ \hline
        \end{tabular}
        \end{document}
    """,
    "sir.html": r"""
        <html><head><title>Site</title><script>alert(1)</script></head><body>
        <nav><p>Home</p></nav>
        <h1>Epidemics</h1><h2>SIR model<a class="headerlink">¶</a></h2>
        <p>Hosts <em>recover</em> at rate \(\gamma\), as in <code>step</code>.
        <div>\[R_0 = \beta / \gamma\]</div>
        <ul><li>a list item</ul>
        <table><tr><th>Symbol<th>Meaning
        <tr><td><math alttext="\beta"><mi>β</mi></math><td>infection rate</table>
    """,
}
CHAPTER["sphinx.txt"] = CHAPTER["sir.rst"]


@pytest.mark.parametrize("name", CHAPTER)
def test_every_format_gives_the_same_passages(read, name):
    document = read(name, CHAPTER[name])
    assert document.title == "Epidemics"
    assert {passage.headings for passage in document.passages} == {("Epidemics", "SIR model")}
    assert [(passage.block, passage.text) for passage in document.passages] == [
        ("paragraph", r"Hosts recover at rate $\gamma$, as in `step`."),
        ("math", r"R_0 = \beta / \gamma"),
        ("item", "a list item"),
        ("header", "Symbol | Meaning"),
        ("row", r"$\beta$ | infection rate"),
    ]


@pytest.mark.parametrize("name", CHAPTER)
def test_a_passage_knows_its_line(read, name):
    lines = CHAPTER[name].lstrip("\n").split("\n")
    first, _, item, *_ = read(name, CHAPTER[name]).passages
    assert "Hosts" in lines[first.line]
    assert "a list item" in lines[item.line]


def test_markdown_leaves_mathematics_whole_and_money_alone(passages):
    text = r"From $5 to $10, \(a_1 * b_1 * c\) and $$x_i$$ rise \[1\]. {% include x.html %}"
    assert passages("a.md", text) == [
        ("paragraph", "From $5 to $10, $a_1 * b_1 * c$ and $x_i$ rise [1].")
    ]


def test_html_has_environments_that_mathjax_typesets(passages):
    page = r"<p>So</p>\begin{align*} \nabla T &amp; = 0 \end{align*}<p>holds.</p>"
    assert passages("a.html", page)[1] == ("math", r"\nabla T & = 0")


def test_small_print_above_the_title_is_not_the_title(read):
    assert read("a.md", "###### Free to copy\n\n# Springs\n\nText.\n\n# Dampers").title == "Springs"


def test_plain_text_has_headings_paragraphs_and_lists(read):
    document = read("notes.txt", "MODEL\n\nHosts recover\nquickly.\n\nb - births\nd - deaths\n")
    assert [(p.block, p.text, p.headings, p.line) for p in document.passages] == [
        ("paragraph", "Hosts recover quickly.", ("MODEL",), 2),
        ("item", "b - births", ("MODEL",), 5),
        ("item", "d - deaths", ("MODEL",), 6),
    ]


def test_a_notebook_reads_the_same_saved_or_open(read):
    cells = [
        {"cell_type": "markdown", "source": "# Model"},
        {"cell_type": "code", "source": ["x = 1"], "outputs": []},
        {"cell_type": "markdown", "source": ["Hosts\n", "recover."]},
    ]
    saved = read("a.ipynb", json.dumps({"cells": cells}))
    assert [(p.text, p.headings, p.line) for p in saved.passages] == [
        ("Hosts recover.", ("Model",), 2)
    ]
    assert read_cells(Path(saved.path), [(0, "# Model"), (2, "Hosts\nrecover.")]) == saved


def test_a_pdf_gives_headings_formulas_stress_and_tables(read, pdf):
    def page(number, content):
        return f"BT /roman 9 Tf 72 770 Td (Epidemics {number}) Tj ET {content}"

    first = """BT /bold 16 Tf 72 700 Td (1 A model) Tj
        /roman 10 Tf 0 -30 Td (Hosts re-) Tj 0 -12 Td (cover at rate ) Tj /greek 10 Tf (g) Tj
        /roman 10 Tf (, and ) Tj /italic 10 Tf (R) Tj /roman 7 Tf -2 Ts (0) Tj 0 Ts
        /roman 10 Tf ( is large.) Tj
        0 -30 Td (A ) Tj /bold 10 Tf (vector) Tj
        /roman 10 Tf ( is an animal that carries a pathogen between) Tj ET"""
    second = """BT /roman 10 Tf 72 700 Td (its hosts.) Tj
        0 -30 Td /greek 10 Tf (b) Tj 60 0 Td /roman 10 Tf (infection rate) Tj
        -60 -12 Td /greek 10 Tf (m) Tj 60 0 Td /roman 10 Tf (death rate) Tj ET"""
    document = read("paper.pdf", pdf(page(1, first), page(2, second), page(3, "")))
    assert [(p.block, p.text, p.line) for p in document.passages] == [
        ("paragraph", "Hosts recover at rate $γ$, and $R_{0}$ is large.", 0),
        ("paragraph", "A vector is an animal that carries a pathogen between its hosts.", 0),
        ("row", "$β$ | infection rate", 1),
        ("row", "$μ$ | death rate", 1),
    ]
    assert document.title == "A model"
    assert [term.name for term in document.terms] == ["vector"]


def test_a_scanned_pdf_says_so_and_a_drawing_is_just_empty(read, pdf):
    with pytest.raises(CognateError, match="scanned PDF"):
        read("scan.pdf", pdf("600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"))
    assert read("plot.pdf", pdf("0 0 m 100 100 l S")).passages == ()


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.rst", "Text.\n\n.. include:: {}\n"),
        ("a.rst", "Text.\n\n.. raw:: html\n   :file: {}\n"),
        ("a.rst", "Text.\n\n.. csv-table::\n   :file: {}\n"),
        ("a.md", "Text.\n\n```{{include}} {}\n```\n"),
        ("a.tex", "Text.\n\n\\input{{{}}}\n"),
        ("a.glossary.yml", "imports:\n  - {}\n"),
    ],
)
def test_a_document_cannot_make_cognate_read_another_file(read, tmp_path, name, template):
    (other := tmp_path / "other.tex").write_text("Private: words")
    assert "Private" not in repr(read(name, template.format(other)))
