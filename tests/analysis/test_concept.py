"""A concept's page, and finding concepts from plain words."""

import json

import pytest
from click.testing import CliRunner

from cognate import CognateError
from cognate.analysis.concept import LONGEST_IDEA, concept_page, embed_idea, find_concepts
from cognate.cli.main import cognate

PROJECT = """
    #- client/http.py
    class ExponentialBackoff:
        def delay(self, attempt): ...
    def unrelated(): ...
    #- tasks/Order.java
    class Order { void topologicalSort() {} }
    #- epidemic/README.md
    # Outbreak
    The model has three compartments. Here $\\beta$ is the contact frequency of hosts.
    #- epidemic/model.py
    beta = 0.3
"""


@pytest.fixture
def workspace(project, indexed):
    return indexed(project(PROJECT).root)


def found(workspace, idea, vector=None):
    pages = find_concepts(workspace.snapshot, idea, vector)
    return {page.concept.name: [use.name for use in page.uses] for page in pages}


def test_page_has_related_concepts_and_uses(workspace):
    snapshot = workspace.snapshot
    page = concept_page(snapshot, snapshot.explainer.named("Topological sort", 1))
    assert "Directed acyclic graph" in [other.name for other in page.related]
    assert [(use.name, use.location.column) for use in page.uses] == [("topologicalSort", 19)]
    assert page.passage == ""


@pytest.mark.parametrize("idea", ["exponential backoff", "Exponental back-off", "backoff"])
def test_name_finds_its_code_first(workspace, idea):
    first = next(iter(found(workspace, idea).items()))
    assert first == ("Exponential backoff", ["ExponentialBackoff"])


def test_plain_words_find_code_with_or_without_the_encoder(workspace):
    idea = "wait longer after each failed attempt"
    for vector in (None, embed_idea(workspace, idea)):
        assert found(workspace, idea, vector)["Exponential backoff"] == ["ExponentialBackoff"]


def test_symbol_is_found_by_what_the_text_calls_it(workspace):
    pages = find_concepts(workspace.snapshot, "contact frequency", None)
    page = next(page for page in pages if page.concept.symbol == "β")
    assert [use.name for use in page.uses] == ["beta"]
    assert page.passage.startswith("The model has three compartments.")


def test_unsaved_text_is_searched(workspace):
    path = next(iter(workspace.snapshot.views["java"].units))
    workspace.sources.buffers = {path: "class BloomFilter {}"}
    assert found(workspace, "bloom filter")["Bloom filter"] == ["BloomFilter"]


def test_nonsense_finds_nothing(workspace):
    assert found(workspace, "qzx wvk") == {}


@pytest.mark.parametrize("idea", ["", "?!", "a" * (LONGEST_IDEA + 1)])
def test_unusable_idea_is_refused(workspace, idea):
    with pytest.raises(CognateError, match="describe the idea"):
        found(workspace, idea)


def test_command_answers_each_idea(project, no_encoder):
    arguments = ["concept", "--json", "--workspace", str(project(PROJECT).root), "backoff", "qzx"]
    result = CliRunner().invoke(cognate, arguments)
    answer, failure = map(json.loads, result.stdout.splitlines())
    assert answer["concepts"][0]["uses"][0]["location"].endswith("http.py:1:7")
    assert (result.exit_code, failure["error"]) == (1, "no concept matches those words")


def test_code_comes_before_its_tests_however_many(project, indexed):
    check = "class ExponentialBackoff:\n    'Exponential backoff.'\n"
    tests = "".join(f"#- tests/test_{number}.py\n{check}" for number in range(35))
    root = project(f"{tests}#- retry.py\ndef exponential_backoff(): ...").root
    uses = found(indexed(root), "exponential backoff")["Exponential backoff"]
    assert uses[:2] == ["exponential_backoff", "ExponentialBackoff"]


def test_a_name_of_several_letters_is_found_by_its_description(project, indexed):
    text = """
        #- reactor/README.md
        # Reactor
        Here $E_a$ is the activation energy.
        #- reactor/model.py
        Ea = 72750
        Tc = 300  # coolant temperature [K]
    """
    workspace = indexed(project(text).root)
    for idea, name in ("activation energy", "Ea"), ("coolant temperature", "Tc"):
        first = find_concepts(workspace.snapshot, idea, None)[0]
        assert [use.name for use in concept_page(workspace.snapshot, first.concept).uses] == [name]
