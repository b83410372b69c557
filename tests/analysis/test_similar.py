import json

import pytest
from click.testing import CliRunner

from cognate import CognateError
from cognate.analysis.buffer import Buffer, read_buffer
from cognate.analysis.similar import SimilarFiles
from cognate.cli.main import cognate
from cognate.languages.registry import LANGUAGES

pytestmark = pytest.mark.usefixtures("no_encoder")

MODELS = """
    #- a.py
    beta = 0.3  # infection rate
    gamma = 0.1  # recovery rate
    mu = 0.01  # birth rate

    def step(S, I):
        return mu - beta * S * I, beta * S * I - gamma * I
    #- b.jl
    β = 0.3  # infection rate
    γ = 0.1
    ω = 0.02  # waning of immunity
    function advance(S, I, R)
        (ω * R - β * S * I, β * S * I - γ * I)
    end
    #- c.py
    def lcs(first, second):
        return max(lcs(first[1:], second), lcs(first, second[1:]))
    #- D.java
    /** Finds the longest common subsequence. */
    class D { int solve(String x, String y) { return 0; } }
    #- e.py
    def greet(name):
        print("Hello", name)
    #- notes.md
    Nothing but prose.
"""


@pytest.fixture
def like(project, indexed):
    root = project(MODELS).root
    files = SimilarFiles(indexed(root))
    return lambda name: files.like(
        name if isinstance(name, Buffer) else read_buffer(f"{root}/{name}")
    )


def test_a_model_finds_itself_in_another_language_and_says_what_differs(like):
    (found,) = like("a.py")
    assert found.path.endswith("b.jl")
    assert found.shared[0] == "infection rate"
    assert (found.only_here, found.only_there) == (("birth rate",), ("waning of immunity",))


def test_an_abbreviation_meets_its_concept(like):
    assert like("c.py")[0].path.endswith("D.java")


def test_a_file_like_no_other_finds_none(like):
    assert like("e.py") == []


def test_an_unsaved_buffer_is_compared_too(like):
    found = like(Buffer("untitled", "loss = beta * S * I", LANGUAGES["python"]))
    assert {each.path[-4:] for each in found} == {"a.py", "b.jl"}


def test_prose_alone_is_refused(like):
    with pytest.raises(CognateError, match="no code"):
        like("notes.md")


def test_the_command_answers_each_file_and_finds_notebooks(project, monkeypatch):
    cell = {"cell_type": "code", "source": "def greet(name): ..."}
    root = project(MODELS).root
    (root / "f.ipynb").write_text(json.dumps({"cells": [cell]}))
    (root / "broken.ipynb").write_text("{")
    monkeypatch.chdir(root)
    result = CliRunner().invoke(cognate, ["similar", "--json", "e.py", "missing.py"])
    found, missing = map(json.loads, result.stdout.splitlines())
    assert [each["file"] for each in found["similar"]] == [str(root / "f.ipynb")]
    assert "greet" in found["similar"][0]["shared"]
    assert "error" in missing
    assert result.exit_code == 1
