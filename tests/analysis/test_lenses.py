import pytest

from cognate.analysis.buffer import Buffer, read_buffer
from cognate.analysis.hover import hover
from cognate.analysis.lenses import lenses
from cognate.languages.registry import LANGUAGES

PYTHON = LANGUAGES["python"]


@pytest.fixture
def shown(project, indexed):
    def ask(code, settings=None):
        root = project(f"#- a.py\n{code}").root
        found = lenses(indexed(root, settings).snapshot, read_buffer(str(root / "a.py")))
        return [(lens.line, lens.concept and lens.concept.name) for lens in found]

    return ask


def test_a_concept_is_named_once_a_file(shown):
    code = "def run(): ...\ndef topological_sort(graph): ...\ndef all_topological_sorts(graph): ..."
    ((line, name),) = shown(code)
    assert (line, name.lower()[:16]) == (1, "topological sort")
    assert shown(code, {"lens.concepts": False}) == []


def family(kind):
    members = (
        f"class {n}{kind}({kind}):\n    def as_{kind}(self): ...\n" for n in ("Big", "Small")
    )
    return f"class {kind}: ...\n{''.join(members)}"


def test_lenses_stay_few(shown):
    assert len(shown("".join(map(family, ("Box", "Van", "Hat", "Cup", "Oar"))))) == 3


def test_a_family_is_named_once_a_file(shown):
    fields = (f"class {n}Field(Field):\n    def clean(self): ...\n" for n in "ABCDEFGHIJ")
    assert shown("class Field: ...\n" + "".join(fields)) == [(1, None)]


def test_a_lens_does_not_repeat_the_parent(shown):
    parent = "class UrlValidator:\n    def check(self): ...\n"
    assert shown(f"{parent}class LaxUrlValidator(UrlValidator): ...\n") == [(0, None)]


def test_a_long_file_being_typed_in_is_answered_without_a_parse(project, indexed):
    text = "x = 1\n" * 8000 + "mu = 1  # death rate\n"
    path = project(f"#- a.py\n{text}").root / "a.py"
    snapshot = indexed(path.parent).snapshot
    parsed = snapshot.sources.at(str(path))
    result = hover(snapshot, Buffer(str(path), f"y = (\n\n{text}", PYTHON), 8002, 0)
    assert result.concepts[0].name == "death rate"
    assert snapshot.sources.latest(str(path), PYTHON) is parsed
