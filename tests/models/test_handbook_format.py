"""The handbook keeps the entry format of models/handbook.card.md."""

from collections import Counter

import pytest

from cognate.books.handbook import load_handbook
from cognate.books.records import Term


@pytest.fixture(scope="module")
def terms() -> list[Term]:
    return [term for chapter in load_handbook().documents for term in chapter.terms]


def test_has_at_least_two_thousand_entries(terms: list[Term]) -> None:
    assert len(terms) >= 2000


def test_headings_are_unique(terms: list[Term]) -> None:
    counts = Counter(term.name.casefold() for term in terms)
    assert [name for name, count in counts.items() if count > 1] == []


def test_headings_have_at_most_eight_words(terms: list[Term]) -> None:
    assert [term.name for term in terms if not 1 <= len(term.name.split()) <= 8] == []


def test_definitions_are_sentences_of_at_most_45_words(terms: list[Term]) -> None:
    assert [term.name for term in terms if not 5 <= len(term.definition.split()) <= 45] == []
    assert [term.name for term in terms if not term.definition.endswith(".")] == []


def test_see_also_names_other_entries(terms: list[Term]) -> None:
    names = {term.name for term in terms}
    broken = [
        (term.name, target)
        for term in terms
        for target in term.see_also
        if target not in names or target == term.name
    ]
    assert broken == []


def test_lists_keep_their_sizes(terms: list[Term]) -> None:
    assert [term.name for term in terms if not 3 <= len(term.cues) <= 8] == []
    assert [term.name for term in terms if not 1 <= len(term.see_also) <= 4] == []


def test_aliases_are_lower_case(terms: list[Term]) -> None:
    assert [alias for term in terms for alias in term.aliases if alias != alias.lower()] == []


def test_links_have_a_title_and_a_secure_address(terms: list[Term]) -> None:
    links = [term.read_more for term in terms if term.read_more]
    assert links
    assert [url for title, url in links if not (title and url.startswith("https://"))] == []
