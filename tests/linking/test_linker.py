import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cognate.linking.linker import Linker
from training.sources import pack_classpath


def best(classpath, mention):
    return next((link.name for link in Linker(classpath).link(mention)), None)


@pytest.mark.parametrize(
    ("language", "mention", "name"),
    [
        ("java", "java.awt.List", "java.awt.List"),
        ("java", "awt List", "java.awt.List"),
        ("java", "blocking queues", "java.util.concurrent.BlockingQueue"),
        ("java", "BufferdWritter", "java.io.BufferedWriter"),
        ("java", "NullPointer", "java.lang.NullPointerException"),
        ("java", "TreeMap<String, List<Integer>>", "java.util.TreeMap"),
        ("java", "the `Scanner` class", "java.util.Scanner"),
        ("java", "Files#readAllBytes(Path)", "java.nio.file.Files"),
        ("python", "asyncio.Queue", "asyncio.queues.Queue"),
        ("python", "IOError", "builtins.OSError"),
        ("python", "chain maps", "collections.ChainMap"),
        ("python", "TemporaryDir", "tempfile.TemporaryDirectory"),
    ],
)
def test_a_mention_finds_its_class(indexed, language, mention, name):
    assert best(indexed(language)[0], mention) == name


def test_a_familys_word_finds_its_root(indexed):
    files = {"a.py": "class BaseGauge: ...\nclass RainGauge(BaseGauge): ...\nclass Gauged: ..."}
    assert best(indexed("python", files)[0], "gauges") == "a.BaseGauge"


@pytest.mark.parametrize(
    "mention", ["", "...", "yesterday", "userName", "Hibernate", "org.acme.List", "List " * 500]
)
def test_what_names_no_class_links_to_none(indexed, mention):
    assert best(indexed("java")[0], mention) is None


def test_the_workspace_has_the_first_claim_on_a_name(indexed):
    classpath, _ = indexed("python", {"jobs.py": "class Queue: ...\nclass RetryPolicy: ..."})
    assert best(classpath, "Queue") == "jobs.Queue"
    assert best(classpath, "retry policys") == "jobs.RetryPolicy"
    assert best(classpath, "queue.Queue") == "queue.Queue"


def test_a_test_double_gives_way_to_the_real_class(indexed):
    files = {"shop/cart.py": "class Cart: ...", "tests/test_cart.py": "class Cart: ..."}
    assert best(indexed("python", files)[0], "Cart") == "shop.cart.Cart"


def test_a_shared_name_divides_its_probability(indexed):
    links = Linker(indexed("java")[0]).link("Date")
    assert [link.name for link in links[:2]] == ["java.util.Date", "java.sql.Date"]
    assert 0.9 < sum(link.probability for link in links) <= 1


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("LlistMap_.#<>[]`( 1é😀", max_size=20), st.integers(0, 22))
def test_any_text_gets_an_answer(text, column):
    linker = Linker(pack_classpath("java"))
    assert sum(link.probability for link in linker.link(text)) <= 1
    mention = linker.mention_at(text, column, text, None)
    assert mention is None or mention.start <= column < mention.end
