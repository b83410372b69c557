import pytest

from training.corpus import Post
from training.paper.datasets import Dataset, coord, coord_pmi
from training.paper.features import paper_features, symmetric_kl
from training.paper.terms import read_terms
from training.paper.validation import disjoint_folds
from training.sources import pack_classpath

LISTS = ("java.util.ArrayList", "java.util.LinkedList")
MAPS = ("java.util.HashMap", "java.util.TreeMap")


@pytest.fixture(scope="module")
def corpus():
    texts = [
        "Is ArrayList or LinkedList faster?",
        "HashMap vs TreeMap",
        "ArrayLists and LinkedLists differ",
        "Put an ArrayList in a HashMap",
        "A Vector or Stack is not camel case",
    ]
    return read_terms([Post("", text) for text in texts], pack_classpath("java"))


def test_conjoined_camel_case_terms_are_the_positives(corpus):
    data = coord(corpus, seed=0)
    assert data.positives == [LISTS, MAPS]
    assert len(data.negatives) == 2 and not {LISTS, MAPS} & set(data.negatives)
    assert coord_pmi(corpus).negatives == [("java.util.ArrayList", "java.util.HashMap")]


def test_no_corpus_feature_sees_the_partner_in_a_conjunction(corpus):
    assert not any("linkedlist" in context.lower() for context in corpus.contexts[LISTS[0]])
    assert "faster" not in corpus.topics[LISTS[0]]


def test_ancestry_counts_as_the_paper_does(corpus):
    features = paper_features(corpus, pack_classpath("java"), [LISTS])
    assert (features["A1 package"][0], features["A2 package"][0]) == (1, 2)
    assert features["A1 type"][0] == len(["List", "Cloneable", "Serializable"])


def test_divergence_is_symmetric_finite_and_least_between_like_rows():
    divergence = symmetric_kl([{"a": 90}, {"a": 50}, {"a": 9, "b": 9}, {"c": 9}, {}])
    assert divergence == pytest.approx(divergence.T)
    assert divergence[0, 0] == pytest.approx(0)
    assert divergence[0, 1] < divergence[0, 2] < min(divergence[0, 3:]) < 100


def test_disjoint_folds_share_no_class():
    pairs = [(str(a), str(b)) for a in range(12) for b in range(a)]
    for train, test in disjoint_folds(Dataset(pairs[::2], pairs[1::2])):
        listed = pairs[::2] + pairs[1::2]
        assert test and {n for i in train for n in listed[i]}.isdisjoint(
            n for i in test for n in listed[i]
        )
