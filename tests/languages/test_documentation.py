import pytest

from cognate.languages.documentation import is_deprecated, summarise


@pytest.mark.parametrize(
    ("doc", "expected"),
    [
        ("Poly(x, n)\n\nA polynomial.", "A polynomial."),
        ("``Poly(x, n)`` gives the nth polynomial.", "Poly(x, n) gives the nth polynomial."),
        ("Poly(x, n)\n\nParameters\n----------\nx : float", ""),
    ],
)
def test_a_summary_is_prose(doc, expected):
    assert summarise(doc, "Poly") == expected


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("", True),
        ("\n    Use `Other` instead.", True),
        ("\n\n    The :class:`Poly` class will be removed.", True),
        ("\n    Passing a list to `Poly` is deprecated.", False),
    ],
)
def test_a_deprecated_use_does_not_retire_the_class(note, expected):
    assert is_deprecated(f"A polynomial.\n\n.. deprecated:: 1.7{note}", "Poly") is expected
