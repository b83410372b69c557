import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("‸beta = 0.3  # transmission rate", "transmission rate"),
        ("‸gamma = 0.1  # Recovery rate (1/day)", "recovery rate (1/day)"),
        ("‸g = 9.8  # gravity [m/s^2]", "gravity (m/s^2)"),
        ("‸rho = 1000  # density of water, kg/m3", "density of water (kg/m3)"),
        ("‸k0 = 7.2e10  # Arrhenius rate constant 1/min", "Arrhenius rate constant (1/min)"),
        ("‸k0 = 7.2e10  # rate constant 1/gmol", "rate constant (1/gmol)"),
        ("‸m0 = 2.5  # vehicle mass 10^3 kg", "vehicle mass (10^3 kg)"),
        ("‸rho = 1.2  # air density kg/m^3", "air density (kg/m^3)"),
        ("‸v0 = 2.5  # x velocity", "x velocity"),
        ("‸nx = 41  # number of grid points", "number of grid points"),
        ("‸n = 30  # sample size", "sample size"),
        ("‸W = 80  # linewidth", "linewidth"),
        ("‸i = 0.05  # interest rate", "interest rate"),
        ("# The carrying capacity.\n‸K = 500", "carrying capacity"),
        ("‸R0 = 2.5  # R0 is the basic reproduction number", "basic reproduction number"),
        ('p = {\n    "‸mu": 0.1,  # death rate\n}', "death rate"),
        ("def f(\n    ‸tau,  # time constant, in seconds\n): ...", "time constant (seconds)"),
    ],
)
def test_comments(name_of, code, expected):
    assert name_of(f"#- model.py\n{code}\n") == expected


@pytest.mark.parametrize(
    "doc",
    [
        "Parameters\n    ----------\n    beta : float, default=1\n        The contact rate. More.",
        "Args:\n        beta (float): Contact rate.\n        gamma: Recovery rate.",
        ":param float beta: the contact rate\n    :param gamma: the recovery rate",
        "Here β is the contact rate and γ the recovery rate.",
        r"Here :math:`\\beta` is the contact rate.".replace("\\\\", "\\"),
    ],
)
def test_python_docstrings(name_of, doc):
    code = f'def step(‸beta, gamma):\n    r"""Advance.\n\n    {doc}\n    """\n'
    assert name_of(f"#- model.py\n{code}") == "contact rate"


def test_javadoc(name_of):
    assert name_of("""
        #- Spring.java
        class Spring {
            /**
             * @param k the spring
             *          stiffness, in N/m
             * @param m the mass
             */
            Spring(double ‸k, double m) {}
        }
    """) == "spring stiffness (N/m)"  # fmt: skip


def test_an_axis_stays_in_the_name(name_of):
    doc = "/** @param lat1 The y coordinate of the first point, in radians */"
    code = f"class A {{\n  {doc}\n  A(double ‸lat1) {{}}\n}}"
    assert name_of(f"#- A.java\n{code}\n") == "y coordinate of the first point (radians)"


def test_julia_docstring(name_of):
    assert name_of('''
        #- model.jl
        """
            step(β)

        # Arguments
        - `β::Float64`: the contact rate
        """
        function step(‸β) end
    ''') == "contact rate"  # fmt: skip


@pytest.mark.parametrize(
    "code",
    [
        "‸beta = f()  # noqa: E501",
        "‸beta = f()  # type: ignore",
        "‸beta = 1  # TODO: tune the rate",
        "# beta = compute(rate)\n‸beta = 1",
        "‸beta = 1  # old_rate * 2",
        "# Model parameters\n‸beta = 1",
        "# Epidemic rates\n‸beta = 1\ngamma = 2",
        "# ---- growth rate ----\n‸beta = 1",
        "‸X = X[:, :-1]  # remove intercept",
        "‸beta = f()  # Compute gradient",
        "‸beta = f()  # this can fail on Windows",
        "‸beta = 1  # beta",
        "‸beta, gamma = rates()  # contact rate",
        "‸recovery_rate = 0.1  # recovery rate",
        "‸n_jobs = 4  # number of jobs",
        "‸s = name.lower()  # lower-case name",
        "‸tmp = 1  # temperature",
        "for ‸k in range(3):  # number of passes\n    pass",
    ],
)
def test_comments_that_explain_nothing(name_of, code):
    assert name_of(f"#- model.py\n{code}\n") is None


def test_a_letter_that_holds_no_number_is_not_a_symbol(name_of):
    code = "class A {\n  /** @param c the current capacity */\n  A(Collection ‸c) {}\n}"
    assert name_of(f"#- A.java\n{code}\n") is None


def test_the_comment_comes_before_the_chapter(explain):
    concept = explain(r"""
        #- sir/model.md
        Hosts recover at rate $\gamma$.
        #- sir/model.py
        ‸gamma = 2.2  # brightness exponent
    """)
    assert (concept.name, concept.source, concept.symbol) == ("brightness exponent", "Comment", "γ")


_PIECES = "beta β rate the of ( ) [ ] m/s , : = $ ` :param @param is Set 's & - \\ {@code"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(_PIECES.split()), max_size=12).map(" ".join))
def test_any_comment_gives_a_short_name_or_none(name_of, text):
    name = name_of(f'#- a.py\ndef f():\n    r"""{text} """\n    ‸beta = 1  # {text}\n')
    assert name is None or 1 <= len(name.split()) <= 8
