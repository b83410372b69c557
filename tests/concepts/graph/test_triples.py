import pytest
import spacy

from cognate import CognateError
from cognate.books.records import Block, Passage, Term
from cognate.concepts.graph.cleaning import sentences_defining, sentences_of
from cognate.concepts.graph.parsing import parse_triples


def triples(sentence):
    return [" | ".join(triple) for triple in parse_triples("", [sentence])[0]]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The system no longer uses locks.", ["system | no longer uses | locks"]),
        ("A lexer converts text into tokens.", ["lexer | converts | text into tokens"]),
        ("The heap stores keys in an array.", ["heap | stores | keys"]),
        (
            "Susceptible hosts are infected by mosquitoes.",
            ["susceptible hosts | are infected by | mosquitoes"],
        ),
        ("A stack does not support random access.", ["stack | does not support | random access"]),
        (
            "The matrix $A$ holds the weights of the edges.",
            ["matrix $A$ | holds | weights of the edges"],
        ),
        ("The method `pop()` returns an item.", ["method `pop()` | returns | item"]),
        (
            "Each node contains a key and a pointer.",
            ["node | contains | key", "node | contains | pointer"],
        ),
        (
            "A cache is a buffer that holds recent results.",
            ["cache | is | buffer", "cache | holds | recent results"],
        ),
    ],
)
def test_a_sentence_gives_what_it_asserts(sentence, expected):
    assert triples(sentence) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Does the heap store keys?",
        "If the queue contains a job, we stop.",
        "Suppose that the graph has a cycle.",
        "No node has two parents.",
        "It returns the root.",
        "Not all advanced economies experienced similar growth.",
        "If the sender waits, the link wastes bandwidth.",
    ],
)
def test_a_sentence_that_asserts_nothing_of_a_thing_gives_nothing(sentence):
    assert triples(sentence) == []


def test_citations_and_addresses_go_but_code_stays():
    text = (
        "Hosts recover (Kermack, 1927) as `a[1]` says [12]. See all the notes https://a.org/b.html."
    )
    assert sentences_of(Passage(text, Block.PARAGRAPH, (), 0)) == [
        "Hosts recover as `a[1]` says.",
        "See all the notes.",
    ]
    assert sentences_of(Passage(text, Block.ITEM, ("References",), 0)) == []


def test_a_glossary_entry_becomes_a_sentence():
    term = Term("Trie", "A tree that stores strings.", 0)
    assert sentences_defining(term) == ["`Trie` is a tree that stores strings."]


def test_a_named_pipeline_must_be_installed_and_parse(tmp_path, monkeypatch):
    spacy.blank("en").to_disk(tmp_path / "planted")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CognateError, match="not installed"):
        parse_triples("planted", ["The heap stores keys."])
    with pytest.raises(CognateError, match="lacks a tagger"):
        parse_triples(str(tmp_path / "planted"), ["The heap stores keys."])
