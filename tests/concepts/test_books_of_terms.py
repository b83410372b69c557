"""The explainer over books built in memory, and the files that ship with it."""

import msgspec
import numpy as np
import pytest

from cognate.books.handbook import load_handbook
from cognate.books.records import Block, Book, Document, Origin, Passage, Term
from cognate.concepts.explainer import Explainer
from cognate.concepts.lexicon import Lexicon, lexicons_of
from cognate.concepts.meanings import HANDBOOK_VECTORS_FILE, StoredVectors, term_vectors, text_key
from cognate.concepts.scorer import load_scorer
from cognate.languages.facts import Kind
from cognate.languages.identifier import Identifier


def book(origin, **definitions):
    terms = tuple(Term(name.replace("_", " "), text, 0) for name, text in definitions.items())
    passages = (Passage("", Block.PARAGRAPH, (), 0),)
    return Book("Primer", origin, (Document("/primer.md", "Primer", passages, terms, ()),))


def explained(name, *books, kind=Kind.CLASS):
    identifier = Identifier(name, kind, "python", "/project/a.py")
    return Explainer([*books, load_handbook()], {}).explain(identifier)


@pytest.mark.parametrize(
    ("term", "name", "is_shown"),
    [
        ("SKU", "skus", True),
        ("Status", "open_statuses", True),
        ("Überweisung", "uberweisung", True),
        ("Customer's credit", "customerCredit", True),
        ("订单", "订单", True),
        ("C++", "c", False),
        ("X", "x_offset", False),
        ("Order", "ordered", False),
    ],
)
def test_glossary_term_as_code_spells_it(term, name, is_shown):
    glossary = book(Origin.WORKSPACE, **{term: "What this team means by it."})
    concepts = explained(name, glossary, kind=Kind.VARIABLE)
    assert [concept.name for concept in concepts] == [term] * is_shown


def test_added_book_words_what_the_handbook_recognises():
    primer = book(Origin.ADDED, Bloom_filter="A set of $k$ hashes that may say yes wrongly.")
    (concept,) = explained("BloomFilter", primer)
    assert (concept.source, concept.definition) == (
        "Primer",
        "A set of k hashes that may say yes wrongly.",
    )


def test_added_glossary_is_silent_on_everyday_words():
    primer = book(Origin.ADDED, Instance="An object of a particular class.")
    assert explained("instance", primer, kind=Kind.VARIABLE) == []


def test_added_glossary_does_not_replace_another_sense():
    primer = book(Origin.ADDED, Semaphore="A railway signal with a painted arm, seen by drivers.")
    assert [concept.source for concept in explained("Semaphore", primer)] == ["Handbook"]


def test_only_other_books_want_vectors():
    primer = book(Origin.ADDED, Widget="A thing.")
    assert Explainer([primer, load_handbook()], {}).wanted_texts() == ["Widget: A thing."]


def test_heading_is_found_only_as_written():
    explainer = Explainer([load_handbook()], {})
    assert explainer.named("Kernel (operating system)", 0.9).score == 0.9
    assert explainer.named("Kernel", 0.9) is None


def test_unchanged_book_keeps_its_tables():
    before = lexicons_of([book(Origin.WORKSPACE, One="First."), load_handbook()])
    after = lexicons_of([book(Origin.WORKSPACE, Two="Second."), load_handbook()])
    assert after[1] is before[1]
    assert [entry.term.name for entry in after[0].entries] == ["Two"]


def test_shipped_vectors_are_those_of_the_handbook():
    """If this fails, run `python -m training.concepts vectors`."""
    stored = msgspec.msgpack.decode(HANDBOOK_VECTORS_FILE.read_bytes(), type=StoredVectors)
    assert stored.keys == [text_key(entry.text) for entry in Lexicon(load_handbook()).entries]


def test_edited_entry_merely_has_no_vector():
    kept = load_handbook().documents[0].terms[0]
    edited = book(Origin.HANDBOOK, **{kept.name: kept.definition, "Trie": "Reworded."})
    lengths = np.linalg.norm(term_vectors(Lexicon(edited), {}), axis=1)
    assert lengths.round(3).tolist() == [1, 0]


def test_graded_terms_are_in_the_handbook():
    names = {term.name for chapter in load_handbook().documents for term in chapter.terms}
    assert {name for terms in load_scorer().grades.values() for name in terms} <= names
