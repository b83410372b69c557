import pytest

from cognate import CognateError

LEG = "One stage of a voyage, between two ports."
CAFE = "Where the crew eats."
GLOSSARIES = [
    ("glossary.md", f"Leg\n: {LEG}\n\nCafé\n: {CAFE}\n"),
    ("glossary.md", f"# Glossary\n\nOur words.\n\n- **Leg**: {LEG}\n- **Café:** {CAFE}\n"),
    ("glossary.md", f"**Leg** — {LEG}\n**Café** — {CAFE}\n"),
    ("glossary.md", f"**Leg**\n\n{LEG}\n\n**Café**  \n{CAFE}\n"),
    ("glossary.md", f"-\xa0**Leg**:\xa0{LEG}\n-\xa0**Café**\xa0: {CAFE}\n"),
    ("glossary.md", f"Leg: {LEG}\nCafé: {CAFE}\n"),
    ("glossary.md", f"* `Leg` - {LEG}\n* Café - {CAFE}\n"),
    ("glossary.md", f"# Shipping\n\nOur words.\n\n## L\n### Leg\n{LEG}\n## C\n### Café\n{CAFE}"),
    ("glossary.md", f"## Leg\n{LEG}\n\nExample: Oslo to Kiel.\n### Notes\nNone.\n## Café\n{CAFE}"),
    ("README.md", f"# Ship\n## Glossary\n- **Leg**: {LEG}\n- **Café**: {CAFE}\n## Use\n- **A**: b"),
    ("README.md", f"| Term | Meaning |\n|-|-|\n| Leg | {LEG} |\n| **Café** | {CAFE} |\n"),
    ("intro.md", f"```{{glossary}}\nLeg\n  {LEG}\n\nCafé\n  {CAFE}\n```\n"),
    ("intro.rst", f".. glossary::\n   :sorted:\n\n   Leg\n      {LEG}\n\n   Café\n\n      {CAFE}"),
    ("glossary.rst", f"Leg\n   {LEG}\nCafé\n   {CAFE}\n"),
    ("glossary.txt", f"Leg: {LEG}\nCafé: {CAFE}\n"),
    ("glossary.txt", f"Leg\n   {LEG}\n\nCafé\n   {CAFE}\n"),
    ("glossary.html", f"<dl><dt>Leg</dt><dd><p>{LEG}</p></dd><dt>Café<dd>{CAFE}</dl>"),
    (
        "glossary.tex",
        rf"\begin{{description}}\item[Leg:] {LEG} \item[Caf\'e] {CAFE}\end{{description}}",
    ),
    (
        "main.tex",
        rf"\newglossaryentry{{leg}}{{name=Leg, description={{{LEG}}}}}"
        rf"\newglossaryentry{{cafe}}{{name={{Café}},description={{{CAFE}}}}}",
    ),
    ("glossary.csv", f'term,definition\nLeg,"{LEG}"\nCafé,{CAFE}\n'),
    ("glossary.csv", f"term, definition\nLeg, {LEG}\nCafé, {CAFE}\n"),
    ("glossary.csv", f"Shipping words;;\n;;\nId;Definition;Term\n1;{LEG};Leg\n;;\n2;{CAFE};Café\n"),
    ("glossary.csv", f"sep=;\nLeg;{LEG}\nCafé;{CAFE}\n"),
    ("glossary.csv", f"Leg,{LEG}\nCafé,{CAFE}\n"),
    ("glossary.tsv", f"Leg\t{LEG}\nCafé\t{CAFE}\n"),
    ("glossary.yml", f"Leg: {LEG}\nCafé: {CAFE}\n"),
    ("glossary.yml", f"- term: Leg\n  definition: {LEG}\n- en:\n    term: Café\n    def: {CAFE}\n"),
]


@pytest.mark.parametrize(("name", "text"), GLOSSARIES)
def test_every_form_of_glossary_however_it_is_saved(terms, name, text):
    windows = text.replace("\n", "\r\n")
    for data in (
        text.encode(),
        windows.encode("utf-8-sig"),
        windows.encode("utf-16"),
        windows.encode("latin-1", "xmlcharrefreplace")
        if "—" not in text
        else text.encode("cp1252"),
        text.replace("\n", "\r").replace("é", "e\u0301").encode(),
    ):
        assert terms(name, data) == {"Leg": LEG, "Café": CAFE}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("glossary.md", "- **Bill of lading** (BOL): A receipt."),
        ("glossary.md", "## Bill of lading\nA receipt.\n\n**Synonyms**: BOL"),
        ("glossary.md", "## Bill of lading\nA receipt.\nAliases: BOL"),
        ("a.rst", ".. glossary::\n\n   Bill of lading\n   BOL\n      A receipt.\n"),
        ("glossary.csv", "Term,Abbreviation,Definition\nBill of lading,BOL,A receipt."),
    ],
)
def test_aliases(read, name, text):
    (term,) = read(name, text).terms
    assert (term.name, term.aliases, term.definition) == ("Bill of lading", ("BOL",), "A receipt.")


def test_a_page_in_a_glossary_folder_defines_its_title(terms):
    page = f"---\ntitle: Leg\n---\n{LEG}\n\n## Why it matters\nFuel."
    assert terms("glossary/leg.md", page) == {"Leg": LEG}


def test_contextive_terms_hold_in_their_folder_and_paths(read):
    document = read(
        "ship/cargo.glossary.yml",
        """
        contexts:
          - name: Cargo
            terms:
              - name: No
                definition: A **refusal** by a [port](ports.md).
                aliases: [denial]
          - name: Billing
            paths: ["**/billing"]
            terms:
              - name: Policy
                definition: When to chase a debt.
        """,
    )
    refusal, policy = document.terms
    assert (refusal.definition, refusal.aliases) == ("A refusal by a port.", ("denial",))
    assert document.passages[policy.passage].line == 9
    assert document.offers(refusal, "/project/ship/a/b.py")
    assert not document.offers(refusal, "/project/shipyard/b.py")
    assert document.offers(policy, "/project/ship/src/billing/b.py")
    assert not document.offers(policy, "/project/ship/src/rebilling/b.py")


def test_contextives_older_file_covers_the_project(read):
    assert read(".contextive/definitions.yml", "contexts: []").scope == ("/project",)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("glossary.csv", 'term,definition\nLeg,"A stage\nPort,A town\n', "line 2 .* quote"),
        ("glossary.csv", "term,definition,aliases\nLeg,a, b,c\n", "line 2 has more cells"),
        ("glossary.csv", "Leg\nPort\n", "column headed Term"),
        ("glossary.csv", "Id,Wort,Text\n1,Leg,A stage\n", "column headed Term"),
        ("glossary.csv", "Term,Aliases\nLeg,hop\n", "column headed Term"),
        ("glossary.yml", "terms:\n\t- name: Leg\n", "line 2 .*not tabs"),
    ],
)
def test_a_broken_glossary_names_the_cause(read, name, text, cause):
    with pytest.raises(CognateError, match=cause):
        read(name, text)


@pytest.mark.parametrize(
    ("file", "sentence", "name"),
    [
        ("a.md", "A **heap** is a tree whose least element is at the root.", "heap"),
        (
            "a.md",
            "The process of choosing which job runs next is called *scheduling*.",
            "scheduling",
        ),
        (
            "a.md",
            "# Binary heaps\nA binary heap is a complete tree kept in an array.",
            "binary heap",
        ),
        ("a.tex", r"A \emph{queue}\index{queue} keeps its elements in order of arrival.", "queue"),
        ("a.md", "Two keys may fall in the very same slot. This is called a *clash*.", "clash"),
        ("a.rst", "The :dfn:`depth` of a node is the length of its path to the root.", "depth"),
    ],
)
def test_a_defining_sentence_gives_an_inferred_term(read, file, sentence, name):
    assert [(term.name, term.declared) for term in read(file, sentence).terms] == [(name, False)]


def test_project_documentation_defines_nothing(terms):
    assert not terms(
        "README.md",
        """
        # Shipit
        **Shipit** is a fast library for planning voyages between ports.

        - **Fast**: A planner that is written in Rust and never blocks.
        - **Note**: The old planner is a thing of the past in this release.

        The **second argument** is the name of the port to start from.
        This is called *planning*, and you can do it as often as you like.

        ## `Planner`
        `Planner` is a class that holds the ports and the legs between them.

        timeout
        : The number of seconds to wait for a plan.

        | Name | Description |
        |---|---|
        | retries | How often to try again |
        """,
    )
