import pytest

from cognate.linking.conjunctions import count_pairs


@pytest.fixture
def pairs(indexed):
    def mine(language, text):
        counted = count_pairs([text], indexed(language)[0])
        return {" ".join(name.rpartition(".")[2] for name in pair) for pair in counted}

    return mine


@pytest.mark.parametrize(
    "text",
    [
        "ArrayList vs. LinkedList?",
        "use an ArrayList or a LinkedList",
        "arraylists and\n  linkedlists",
        "`ArrayList<E>` and/or **LinkedList**",
        "{@link ArrayList} or {@code LinkedList}",
        "[`ArrayList`](https://example.org/a) versus [LinkedList][b]",
    ],
)
def test_two_classes_are_paired_in_any_markup(pairs, text):
    assert pairs("java", text) == {"ArrayList LinkedList"}


def test_a_list_pairs_all_its_members(pairs):
    text = "Try :class:`~collections.Counter`, `dict`, or defaultdict."
    assert pairs("python", text) == {"dict Counter", "dict defaultdict", "Counter defaultdict"}


@pytest.mark.parametrize(
    "text",
    [
        "the date and time",
        "Windows or Mac",
        "Build a HashMap, and TreeSet will do the rest",
        "a HashMap\n\nand TreeSet",
        "HashMap for TreeSet",
        "HashMap or HashMaps",
    ],
)
def test_other_text_pairs_nothing(pairs, text):
    assert pairs("java", text) == set()


def test_a_text_counts_once_and_names_are_qualified(indexed):
    texts = ["Date or Timestamp, Timestamp or Date", "java.util.Date vs Timestamp"]
    counted = count_pairs(texts, indexed("java")[0])
    assert sum(counted.values()) == 2
    assert counted["java.sql.Timestamp", "java.util.Date"] >= 1
