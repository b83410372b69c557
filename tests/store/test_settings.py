import pytest

from cognate.store.settings import Settings, load_settings


def test_precedence_and_lists(project):
    root = project("""
        #- pyproject.toml
        [tool.cognate]
        relatedCount = 2
        conceptCount = 1
        exclude = ["a"]
        lens.related = false
        #- cognate.toml
        relatedCount = 3
        [hover]
        related = false
    """).root
    settings, problems = load_settings([root], {"hover": {"related": True}, "exclude": ["b"]})
    assert problems == []
    assert settings == Settings(
        related_count=3, concept_count=1, exclude=("a", "b"), lens_related=False
    )


def test_each_wrong_value_gets_one_message_and_the_default(project):
    root = project('#- cognate.toml\nrelatedCount = "many"\ncolour = 1\npython = "./run"\n').root
    settings, problems = load_settings([root], {"conceptCount": 9, "server": {"path": "x"}})
    assert settings == Settings()
    assert [problem.split(" is ")[0] for problem in problems] == [
        "cognate.toml: relatedCount",
        "cognate.toml: colour",
        "cognate.toml: python",
        "cognate.conceptCount",
    ]


def test_broken_toml_names_its_line(project):
    _, (problem,) = load_settings([project("#- cognate.toml\n\nexclude = [oops]\n").root])
    assert "line 2" in problem


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_any_usual_encoding(tmp_path, encoding):
    (tmp_path / "cognate.toml").write_bytes('exclude = ["café"]\r\n'.encode(encoding))
    assert load_settings([tmp_path]) == (Settings(exclude=("café",)), [])
