import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cognate.text.mathematics import readable
from cognate.text.spelling import GREEK, is_symbolic, show, spell, symbol_parts

seeded = settings(derandomize=True, max_examples=150, deadline=None)


@pytest.mark.parametrize(
    "spellings",
    [
        ["β", "beta", r"\beta", "BETA", r"\boldsymbol{\beta}", "𝛽"],
        ["R0", "R_0", "R₀", "R_{0}", r"\mathcal{R}_0"],
        ["sigma_H", "σ_H", r"\sigma_H", r"\sigma_{\text{H}}", "sigmaH"],
        ["x_hat", r"\hat{x}", r"\hat x", r"\widehat{x}", "x\u0302", "xhat"],
        ["y_hat", "ŷ"],
        ["lambda_", "lmbda", "lam", r"\lambda", "λ"],
        ["k_star", "kstar", "k^*", r"k^{\ast}", r"k^\star"],
        ["beta0_hat", "beta_hat_0", r"\hat{\beta}_0"],
        ["rho_max", "rhomax", r"\rho_{\max}", r"\rho_{\rm max}"],
        ["epsilon", r"\varepsilon", "ϵ", "ε"],
        ["mu", "µ", "μ"],
    ],
)
def test_spellings_meet(spellings):
    assert len({spell(spelling) for spelling in spellings} - {""}) == 1
    assert all(map(spell, spellings))


def test_case_tells_symbols_apart():
    assert len({spell(name) for name in ("sigma", "Sigma", "r", "R")}) == 4


@pytest.mark.parametrize("formula", ["a + b", r"\frac{a}{b}", "x" * 100, ""])
def test_a_formula_has_no_spelling(formula):
    assert spell(formula) == ""


def test_words_are_not_symbols():
    assert [n for n in ("that", "chip", "rate", "n_samples", "S_H", "x") if is_symbolic(n)] == [
        "S_H",
        "x",
    ]


@pytest.mark.parametrize(
    ("name", "shown"), [("R0", "R₀"), ("kstar", "k*"), ("y_hat", "ŷ"), ("sigma_H", "σ_H")]
)
def test_shown_as_mathematics(name, shown):
    assert show(symbol_parts(name)) == shown


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"at rate $\beta I$ in `model`", "at rate β I in model"),
        (r"$x_{t+1}$", "xₜ₊₁"),
        (r"$\frac{a+b}{c}$", "(a+b)/c"),
        (r"$\sum_{t=0}^T \ell_t$", "∑ₜ₌₀ᵀ ℓₜ"),
        (r"$\{x_t\}$", "{xₜ}"),
        (r"$\rho_{\text{max}}$", "ρ_max"),
        ("$" + "{" * 70 + "$", "…"),
    ],
)
def test_mathematics_is_readable(text, expected):
    assert readable(text) == expected


@seeded
@given(st.sampled_from(sorted(GREEK)), st.sampled_from(["0", "12", "H", "max"]))
def test_code_and_latex_agree_on_every_greek_letter(name, subscript):
    assert spell(f"{name}_{subscript}") == spell(rf"\{name}_{{{subscript}}}") != ""


_LATEX = [*"{}^_ x1$&[", r"\frac", r"\sqrt", r"\hat", r"\begin{x}", r"\end", r"\left", "\\", "é"]


@seeded
@given(st.lists(st.sampled_from(_LATEX)).map("".join))
def test_broken_latex_stays_one_line_of_text(latex):
    assert "\n" not in readable(f"${latex}$")
    assert " " not in spell(latex)
