import json

import pytest

from cognate.analysis.buffer import read_buffer
from cognate.analysis.hover import hover as analyse
from cognate.concepts.symbols.chapters import LONGEST_CHAPTER

EPIDEMIC = r"""# SIR model

## Description

The susceptible-infected-recovered (SIR) model follows one outbreak in a closed town.
Healthy people, $S$, are infected at rate $\beta I$. Infected people, $I$, recover at rate $\gamma$.
The final size of an outbreak is the share of the town that was ever ill.
The final size grows with contact, and $k^*$ is the herd immunity threshold.
"""
SAVINGS = r"""# Optimal savings

Here $\beta$ is the discount factor, $\gamma$ is the risk aversion and $S$ is the stock of wealth.
"""
SIR_CODE = """
def sir_ode(u, t, beta, gamma):
    S, I, R = u
    return -beta * S * I, beta * S * I - gamma * I, gamma * I
"""


def beside(code, text=EPIDEMIC):
    return f"#- chapter/intro.md\n{text}\n#- chapter/code.py\n{code}\n"


def test_a_symbol_is_quoted_from_the_chapter_beside_it(explain):
    concept = explain(beside("‸gamma = 0.1"))
    assert (concept.symbol, concept.name) == ("γ", "recovery rate")
    assert concept.definition == "Infected people, I, recover at rate γ."
    assert (concept.source, concept.location.line) == ("SIR model › Description", 4)


@pytest.mark.parametrize(
    ("folder", "name"), [("sir", "infection rate"), ("savings", "discount factor")]
)
def test_one_letter_has_a_meaning_in_each_chapter(name_of, folder, name):
    chapters = f"#- sir/text.md\n{EPIDEMIC}#- savings/text.md\n{SAVINGS}"
    assert name_of(f"{chapters}#- {folder}/code.jl\n‸β = 0.9\n") == name


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("‸dS = 0", "change in healthy people"),
        ("‸dIdt = 0", "rate of change of infected people"),
        ("‸S0 = 0.99", "initial healthy people"),
        ("‸beta_vals = [1, 2]", "infection rate"),
        ("‸gamma_hat = fit()", "estimated recovery rate"),
        ("‸k_star = 0.6", "herd immunity threshold"),
        ("‸b, g = parameters", "infection rate"),
        ("def ‸sir_ode(): ...", "susceptible-infected-recovered (SIR) model"),
        ("def ‸compute_final_size(): ...", "final size"),
        ("S, I, ‸R = state", "recovered"),
    ],
)
def test_derived_names(name_of, code, name):
    assert name_of(beside(code)) == name


@pytest.mark.parametrize(("second", "name"), [("f(y + h * k1)", None), ("2.0", "spring stiffness")])
def test_a_numbered_stage_is_not_the_letter(name_of, second, name):
    assert name_of(beside(f"‸k1 = f(y)\nk2 = {second}", "$k$ is the spring stiffness.")) == name


def test_sigma2_is_a_square(name_of):
    text = r"Here $\sigma$ is the volatility."
    assert name_of(beside("‸sigma2 = 0.04", text)) == "squared volatility"


def test_a_subscript_keeps_its_sense_across_symbols(name_of):
    text = r"Here $\mu_H$ is the death rate of hosts and $N$ is the population size."
    assert name_of(beside("‸N_H = 1.0", text)) == "population size (host)"


@pytest.mark.parametrize(
    "code",
    [
        "‸i = 0",
        "‸tmp = 0",
        "‸fig, ax = plt.subplots()",
        "for ‸S in range(3): ...",
        "‸s = 'town'",
        "‸S = len(names)",
        "‸beta_idx = 2",
        "‸town = load()",
        "def ‸plot_results(): ...",
    ],
)
def test_silence_beside_a_chapter(name_of, code):
    assert name_of(beside(code, EPIDEMIC + "\nLet $i$ be the interest rate.")) is None


def test_a_whole_number_is_not_the_series_of_the_same_letter(name_of):
    text = "Let $T_t$ denote tax collections."
    assert name_of(beside("‸T = 500", text)) is None
    assert name_of(beside("‸T = taxes()", text)) == "tax collections"


@pytest.mark.parametrize("document", ["README.md", "src/README.md", "docs/theory.md"])
def test_the_projects_documents_explain_code_that_fits_them(name_of, document):
    text = f"#- {document}\nThe stock grows at rate r up to the carrying capacity K.\n"
    model = "#- src/model.py\ndef grow(stock, r, ‸K):\n    return r * stock * (1 - stock / K)\n"
    assert name_of(text + model) == "carrying capacity"
    assert name_of(text + "#- src/retry.py\ndef attempt(url, ‸K=3): ...\n") is None


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        ("gamma):", "recovery rate"),
        ("S, I, R", "healthy people"),
        ("sir_ode", "susceptible-infected-recovered (SIR) model"),
    ],
)
def test_an_added_book_explains_code_that_fits_one_of_its_chapters(name_of, marked, name):
    book = f"#- added/savings.md\n{SAVINGS}#- added/sir.md\n{EPIDEMIC}"
    assert name_of(f"{book}#- run.py\n{SIR_CODE.replace(marked, '‸' + marked)}") == name


def test_an_added_book_is_silent_on_unrelated_code(name_of):
    code = "def adam(m, v, grad, ‸beta, gamma):\n    return beta * m + gamma * v\n"
    assert name_of(f"#- added/sir.md\n{EPIDEMIC}#- optimiser.py\n{code}") is None


def test_a_chapter_with_many_symbols_does_not_fit_by_chance(name_of):
    text = " ".join(f"Here ${letter}$ is the tax rate." for letter in "abcdefghkmnpqrsuvwxyz")
    code = "def hypotenuse(‸a, b, c, d, m, n):\n    return a * b + c * d\n"
    assert name_of(f"#- added/taxes.md\n{text}\n#- geometry.py\n{code}") is None


def test_an_abbreviation_from_afar_is_not_an_ordinary_word(name_of):
    book = "#- added/mail.md\n# Mail\n\nClients use the Post Office Protocol (POP) to fetch mail.\n"
    assert name_of(f"{book}#- stack.py\ndef ‸pop_receiver(): ...\n") is None


@pytest.mark.parametrize("use", ["self.‸beta", "p.‸beta", 'params["‸beta"]'])
def test_a_meaning_reaches_every_use(hover, no_encoder, use):
    code = "class Model:\n    beta = 0.3  # contact rate\n\n    def f(self, p, params):\n"
    code += f"        return {use}\n"
    assert hover(f"#- model.py\n{code}").concepts[0].name == "contact rate"


def test_a_book_in_one_file_is_cut_into_chapters(name_of):
    filler = "Nothing is defined here.\n\n" * LONGEST_CHAPTER
    book = f"#- added/book.md\n{SAVINGS}\n{filler}{EPIDEMIC}"
    assert name_of(f"{book}#- run.py\n{SIR_CODE.replace('gamma):', '‸gamma):')}") == "recovery rate"


def test_code_in_a_page_takes_the_last_meaning_above_it(hover, no_encoder):
    page = (
        "#- notes.md\nHere $k$ is the spring stiffness.\n\n```python\nk = 40.0\n```\n\n"
        "Now $k$ is the thermal conductivity.\n\n```python\ndef heat(‸k=0.6): ...\n```\n"
    )
    assert hover(page).concepts[0].name == "thermal conductivity"


@pytest.mark.parametrize(("line", "name"), [(0, "spring stiffness"), (2, "thermal conductivity")])
def test_a_rebound_letter_in_a_notebook_takes_the_meaning_above_it(
    project, indexed, no_encoder, line, name
):
    cells = [
        ("markdown", "Here $k$ is the spring stiffness."),
        ("code", "k = 1.5"),
        ("markdown", "Now $k$ is the thermal conductivity."),
        ("code", "k = 1.5"),
    ]
    notebook = {"cells": [{"cell_type": kind, "source": [text]} for kind, text in cells]}
    root = project(f"#- notes.ipynb\n{json.dumps(notebook)}").root
    buffer = read_buffer(str(root / "notes.ipynb"))
    found = analyse(indexed(root, None, buffer).snapshot, buffer, line, 0)
    assert found.concepts[0].name == name


FLOATING = r"""A body floats when its density is low.

$$F = \rho g V - q$$

The density of ice is below the density of water.

So the density decides it.
"""


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("‸rho = 917.0", "density"),
        ("‸rho_max = 1000.0", "maximum density"),
        ("‸V = 2.0", None),
        ("‸nu = 1e-6", None),
    ],
)
def test_a_letter_has_its_usual_meaning_where_the_text_speaks_of_that(name_of, code, name):
    assert name_of(beside(code, FLOATING)) == name


def test_a_usual_meaning_needs_the_letter_in_a_formula(name_of):
    assert name_of(beside("‸rho = 0.5", FLOATING.replace(r"\rho", "k"))) is None


def test_a_stated_meaning_comes_before_the_usual_one(name_of):
    text = FLOATING + "\nHere $\\rho$ is the packing ratio."
    assert name_of(beside("‸rho = 0.5", text)) == "packing ratio"


def test_words_run_together_are_found_in_the_chapter(name_of):
    assert name_of(beside("def ‸finalsize(): ...")) == "final size"


def test_a_word_may_label_a_letter(name_of):
    assert (
        name_of(beside("‸T_wall = 300.0", "Here $T$ is the temperature.")) == "temperature (wall)"
    )


def test_an_added_book_lends_neither_numbered_letters_nor_those_of_exercises(name_of):
    book = f"#- added/sir.md\n{EPIDEMIC}\n## Exercises\n\nLet $\\lambda$ be the wavelength.\n"
    for name in ("lambda_", "gamma_1"):
        assert name_of(f"{book}#- run.py\n{SIR_CODE}‸{name} = 2.0\n") is None
    assert name_of(f"{book}#- run.py\n{SIR_CODE}‸gamma = 2.0\n") == "recovery rate"


@pytest.mark.parametrize(
    "code",
    [
        "import ‸final_size as fs",
        "from ‸final_size import solve",
        "from outbreaks import final_size\n‸final_size(2.0)",
        "import outbreaks\noutbreaks.‸final_size(2.0)",
        "from scipy.special import gamma\n‸gamma(2.0)",
        "from outbreaks import *\n‸final_size(2.0)",
        "image.adjust(\n    size=(1, 2),\n    ‸gamma=2.2,\n)",
    ],
)
def test_imported_names_take_nothing_from_the_text(name_of, code):
    assert name_of(beside(code)) is None


def test_a_built_in_takes_nothing_from_the_text(name_of):
    text = "# Flow\n\nWater runs in an open channel. The open channel has depth $h$."
    assert name_of(beside("‸open(path)", text)) is None


def test_a_parameter_named_like_an_import_is_still_explained(name_of):
    code = "from scipy.special import gamma\ndef step(‸gamma): ..."
    assert name_of(beside(code)) == "recovery rate"


OUTPUTS = "Here $y$ is the measured output.\n"
LISTING = "\n```python\ny = measure()\n```\n"


@pytest.mark.parametrize(
    ("sibling", "text", "name"),
    [
        ("linear.md", OUTPUTS + LISTING, None),
        (
            "linear.ipynb",
            json.dumps({"cells": [{"cell_type": "markdown", "source": OUTPUTS}]}),
            None,
        ),
        ("theory.md", OUTPUTS, "measured output"),
        ("intro.md", OUTPUTS + LISTING, "measured output"),
    ],
)
def test_a_sibling_with_its_own_code_is_another_chapter(hover, no_encoder, sibling, text, name):
    page = "#- reactor.md\nA tank is stirred.\n\n```python\ndef deriv(t, ‸y): ...\n```\n"
    concepts = hover(f"#- {sibling}\n{text}\n{page}").concepts
    assert [concept.name for concept in concepts] == ([name] if name else [])


def test_a_lesson_with_its_own_notation_takes_none_from_the_introduction(hover, no_encoder):
    own = "A tank has volume $V$ and temperature $T$.\n"
    page = f"#- intro.md\n{OUTPUTS}{LISTING}\n#- reactor.md\n{own}\n```python\n‸y = 0\n```\n"
    assert hover(page).is_silent


@pytest.mark.parametrize(("page", "name"), [("index", None), ("intro", "path constraints")])
def test_a_table_of_contents_explains_nothing(name_of, page, name):
    contents = "# Course\n\n## Path constraints\n\nThe path constraints keep a car on the road."
    assert name_of(f"#- {page}.md\n{contents}\n#- a.py\n‸path_con = 1\n") == name


@pytest.mark.parametrize(("noun", "name"), [("population", None), ("period", "infective period")])
def test_a_subscripts_word_is_not_the_quantity(name_of, noun, name):
    text = f"The infective {noun} matters in an outbreak.\n\n" * 3
    assert name_of(beside("‸t_infective = 8.4", text)) == name
