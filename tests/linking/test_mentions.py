import pytest

from cognate.linking.linker import Linker


@pytest.fixture
def named(indexed):
    """The class at the cursor of a line of prose, in the first of some files or in none."""

    def find(language, marked, files=None, nearby=""):
        classpath, units = indexed(language, files)
        line = marked.replace("‸", "")
        unit = units[0] if units else None
        mention = Linker(classpath).mention_at(line, marked.index("‸"), line + nearby, unit)
        return mention and mention.found.name

    return find


@pytest.mark.parametrize(
    ("language", "line", "name"),
    [
        ("java", "‸ArrayLists grow by half.", "java.util.ArrayList"),
        ("java", "keep them in a hash‸map", "java.util.HashMap"),
        ("java", "slower than a Vec‸tor, though", "java.util.Vector"),
        ("java", "{@link ‸Stack#pop}", "java.util.Stack"),
        ("java", "see java.awt.Li‸st.", "java.awt.List"),
        ("java", "see ‸Map.Entry", "java.util.Map"),
        ("java", "see Map.‸Entry", "java.util.Map.Entry"),
        ("python", "a ‸defaultdict of lists", "collections.defaultdict"),
        ("python", "returns a ``‸set``", "builtins.set"),
        ("python", ":class:`~asyncio.‸Queue`", "asyncio.queues.Queue"),
    ],
)
def test_a_class_in_prose_is_found(named, language, line, name):
    assert named(language, line) == name


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("java", "‸Set the flag first."),
        ("java", "Done. ‸List what is left."),
        ("java", "add it to the ‸list"),
        ("java", "## The ‸Queue Service"),
        ("java", "## Working with ‸Files"),
        ("java", "@param source ‸Reader of the text"),
        ("java", "needs ‸Node 22"),
        ("python", "from ‸Request.rollback()"),
        ("java", "only on ‸Windows"),
        ("java", "a bean in ‸Spring"),
        ("java", "the ‸URL of the page"),
        ("java", "clears `‸arrayList`"),
        ("java", "https://example.org/‸HashMap.html"),
        ("java", "HashMap‸ and more"),
        ("python", "within the ‸range of `x`"),
        ("python", "if `‸count` is zero"),
        ("python", "the `‸Name` column"),
        ("python", "a `torch.‸Generator`"),
    ],
)
def test_ordinary_words_are_silent(named, language, line):
    assert named(language, line) is None


def test_imports_choose_among_classes_of_one_name(named):
    direct = {"A.java": "import java.sql.Date; class A {}"}
    neighbours = {"A.java": "import java.sql.ResultSet; import java.sql.Statement; class A {}"}
    assert named("java", "reads a ‸Date") == "java.util.Date"
    assert named("java", "reads a ‸Date", direct) == "java.sql.Date"
    assert named("java", "reads a ‸Date", neighbours) == "java.sql.Date"


def test_an_imported_package_has_the_class_of_that_name(named):
    assert named("python", "a `‸Queue`", {"a.py": "import asyncio"}) == "asyncio.queues.Queue"


def test_nearby_text_chooses_among_classes_of_one_name(named):
    assert named("java", "use a ‸Timer", nearby=" in Swing, on a JPanel") == "javax.swing.Timer"
    assert named("java", "use a ‸Timer", nearby=" with a TimerTask") == "java.util.Timer"
    assert named("python", "a `‸Queue`", nearby=" from asyncio") == "asyncio.queues.Queue"


def test_a_name_imported_from_an_unindexed_library_is_not_another_class(named):
    files = {"app.py": "from celery import Queue\nfrom kombu import SimpleQueue"}
    assert named("python", "fills the `‸Queue`", files) is None
    assert named("python", "fills the ‸SimpleQueue", files) is None


def test_the_span_is_the_simple_name_in_code_points(indexed):
    mention = Linker(indexed("java")[0]).mention_at("😀 java.util.TreeMaps", 14, "", None)
    assert (mention.start, mention.end) == (12, 20)
