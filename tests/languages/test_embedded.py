from cognate.languages.embedded import join_cells, line_languages


def test_fences_inside_a_directive_hold_code():
    page = "text\n````{note}\nprose\n```{code-cell} ipython3\nx = 1\n```\n````\n```bash\nls\n```"
    assert line_languages(page) == ["", "?", "", "?", "python", "?", "?", "?", "?", "?"]


def test_magics_are_blanked_and_lines_are_kept():
    code, starts = join_cells(["%matplotlib inline\nx = 1", "%%bash\nls -l", "!pip list\ny = x"])
    assert code.split("\n") == ["", "x = 1", "", "", "", "", "", "y = x", ""]
    assert starts == [0, 3, 6]


def test_a_long_line_that_only_starts_like_a_fence_is_prose():
    assert line_languages("```" + " " * 50_000 + "a" * 50_000 + "`") == [""]
