import pytest

from cognate.text.soft_tfidf import SoftTfIdf, inverse_frequencies

NAMES = ["input stream", "output stream", "zip stream", "zip file", "hash map"]
SOFT = SoftTfIdf(inverse_frequencies(name.split() for name in NAMES))


def similarity(first, second):
    return SOFT.similarity(first.split(), second.split())


def test_the_order_of_words_does_not_matter():
    assert similarity("hash map", "map hash") == pytest.approx(1)


def test_a_slip_still_matches_and_another_word_does_not():
    assert 0.9 < similarity("hash map", "hassh map") < 1
    assert similarity("hash map", "zip file") == similarity("hash map", "") == 0


def test_a_rare_word_counts_for_more_than_a_common_one():
    assert similarity("input stream", "input file") > similarity("input stream", "output stream")
