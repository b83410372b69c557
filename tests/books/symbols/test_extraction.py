from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cognate.books.reading import read_document
from cognate.books.records import Block, Passage
from cognate.books.symbols import LONGEST_QUOTATION, extract_symbols

seeded = settings(derandomize=True, max_examples=200, deadline=None)


def symbols_of(markdown):
    return read_document(Path("/book/chapter.md"), markdown.encode()).symbols


def meanings(markdown):
    likely = (symbol for symbol in symbols_of(markdown) if symbol.score >= 0.4)
    return {s.spelling: s.name for s in sorted(likely, key=lambda symbol: symbol.score)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"where $\beta$ is the transmission rate.", {"β": "transmission rate"}),
        (r"Let $w \geq 0$ denote the hourly wage.", {"w": "hourly wage"}),
        (r"Suppose the discount factor $0 < \beta < 1$ is known.", {"β": "discount factor"}),
        (r"Healthy trees, $H$, are counted.", {"H": "healthy trees"}),
        (r"The drag coefficient ($C_D$) is small.", {"CD": "drag coefficient"}),
        (r"The optimal policy is denoted by $\sigma^*$.", {"σstar": "optimal policy"}),
        (r"The value $\nu$ is called the Courant number.", {"ν": "Courant number"}),
        (r"$\theta$ is a parameter measuring risk aversion.", {"θ": "risk aversion"}),
        (r"We use a time step of $\Delta t = 0.01$.", {"Δt": "time step"}),
        (r"$g = 9.8$ m s$^{-2}$ is the acceleration of gravity.", {"g": "acceleration of gravity"}),
        (r"We set the viscosity to $\nu = 0.07$.", {"ν": "viscosity"}),
        (r"The spring has a stiffness equal to $k$.", {"k": "stiffness"}),
        (r"$F_d$ is the force due to drag.", {"Fd": "force due to drag"}),
        (r"$\lambda$ is the multiplier on the budget.", {"λ": "multiplier on the budget"}),
        (r"$v$ is known as the value function.", {"v": "value function"}),
        (r"With probability $\alpha$ the worker is fired.", {"α": "firing probability"}),
        (r"We use $x$ as the stock, and $u$ as the harvest.", {"x": "stock", "u": "harvest"}),
        (r"Take the initial condition $y(0) = 6$.", {"y0": "initial condition"}),
        ("`Icore` is the moment of inertia.", {"Icore": "moment of inertia"}),
        ("`runner` is the entry point.", {}),
        ("| Symbol | Meaning |\n|---|---|---|\n| $V$ | tank volume |", {"V": "tank volume"}),
        ("Symbol | Meaning | Unit\n:-:|:-:\n$V$ | tank volume | L", {"V": "tank volume"}),
        (r"$g$ denotes a beam of length $L$.", {"g": "beam", "L": "length of beam"}),
        (r"There are $N$ firms.", {"N": "number of firms"}),
        (r"$1/\gamma$ is the infectious period.", {"γ": "inverse of infectious period"}),
        (r"$\sigma^2$ is the variance of the noise.", {"σ": "standard deviation of the noise"}),
        (r"Let $k_t$ be the capital stock.", {"kt": "capital stock", "k": "capital stock"}),
        ("The momentum flux is\n\n$$F = \\rho u^2$$", {"F": "momentum flux"}),
    ],
)
def test_constructions(text, expected):
    assert meanings(text) == expected


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (r"Hosts recover at rate $\gamma$.", "recovery rate"),
        (r"Hosts are infected at a per-capita rate $\gamma I$.", "infection rate"),
        (r"Workers find a job at rate $\gamma$.", "job finding rate"),
        (r"Capital depreciates at rate $\gamma$.", "depreciation rate"),
        (r"Larvae die with probability $\gamma$.", "death probability"),
    ],
)
def test_a_rate_is_named_after_its_verb(text, name):
    assert meanings(text)["γ"] == name


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("$a$ and $b$ are the birth and death rates, respectively.", "birth rate", "death rate"),
        ("Let $a$ and $b$ denote the mass and the stiffness.", "mass", "stiffness"),
        ("Here $a$ is the slope and $b$ the intercept.", "slope", "intercept"),
        ("where $a$ is the depth, $b$ is the velocity.", "depth", "velocity"),
        (
            "- $a$, $b$: the biting rates for hosts and vectors",
            "biting rate for hosts",
            "biting rate for vectors",
        ),
    ],
)
def test_several_symbols_at_once(text, first, second):
    assert meanings(text) == {"a": first, "b": second}


@pytest.mark.parametrize(
    "text",
    [
        "Here β is the transmission rate.",
        "Here beta is the transmission rate.",
        "The parameter `beta` is the transmission rate.",
        "- `beta`: transmission rate",
        "- β – Transmission Rate",
        "| Symbol | Units | Meaning |\n|-|-|-|\n| $\\beta$ | 1/day | Transmission rate |",
        "| Quantity | Symbol |\n|-|-|\n| Transmission rate | beta |",
    ],
)
def test_lists_tables_and_symbols_outside_mathematics(text):
    assert meanings(text) == {"β": "transmission rate"}


@pytest.mark.parametrize(
    "text",
    [
        r"Let $\alpha$ be a positive constant.",
        r"When $x > 0$, the loop stops.",
        r"The budget constraint is $c = y - s$.",
        r"The total cost is $a + b$.",
        "A model is a simplification, as John F. Nash said.",
        "```python\n# β is the transmission rate\n```",
    ],
)
def test_silence(text):
    assert meanings(text) == {}


def test_abbreviation():
    found = meanings("We fit the susceptible-infected-recovered (SIR) model (see below).")
    assert found == {"(sir)": "susceptible-infected-recovered (SIR) model"}


def test_its_own_sentence_is_quoted_with_readable_mathematics():
    (symbol,) = symbols_of("# Model\n\nIntro.\n\nIt spreads. Here $R_0 > 1$ is the growth factor.")
    assert (symbol.sentence, symbol.passage) == ("Here R₀ > 1 is the growth factor.", 1)


_PIECES = r"""$x$ $\beta$ $a,b$ $\sigma^2$ $1/y$ $t=0,\ldots,T$ $k=1$ $ $$ $\{\}$ $()$ `` ` `n` β R0
a A I is are the of terms and , , . ( ) : - = | rate rates at recover become denote called by per
let 's time units fraction respectively (SIR) SIR mass positive which that given & " m kg"""
_texts = st.lists(st.sampled_from(_PIECES.split()), max_size=30).map(" ".join) | st.text()
_passages = st.builds(Passage, _texts, st.sampled_from(Block), st.just(()), st.just(0))


@seeded
@given(st.lists(_passages, max_size=4))
def test_any_text_gives_well_formed_symbols(passages):
    symbols = extract_symbols(passages)
    assert [s.passage for s in symbols] == sorted(s.passage for s in symbols)
    for symbol in symbols:
        assert symbol.spelling and 0 < symbol.score <= 1
        assert 1 <= len(symbol.name.split()) <= 8
        assert len(symbol.sentence) <= LONGEST_QUOTATION + 2
        assert passages[symbol.passage].block is not Block.CODE


@seeded
@given(_texts)
def test_a_definition_survives_whatever_comes_before_it(noise):
    texts = (noise, r"Here $\kappa$ is the thermal conductivity.")
    symbols = extract_symbols([Passage(text, Block.PARAGRAPH, (), 0) for text in texts])
    assert ("κ", "thermal conductivity") in [(s.spelling, s.name) for s in symbols]
