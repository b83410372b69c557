"""Which concept a name stands for, and when it stands for none."""

import pytest

pytestmark = pytest.mark.usefixtures("no_encoder")


@pytest.fixture
def names(hover):
    return lambda text: [concept.name for concept in hover(text).concepts]


@pytest.mark.parametrize(
    ("name", "concept"),
    [
        ("topological_sort", "Topological sort"),
        ("TopologicalSorting", "Topological sort"),
        ("bloomfilter", "Bloom filter"),
        ("run_dijkstra", "Dijkstra's algorithm"),
        ("memoise", "Memoisation"),
        ("memoize", "Memoisation"),
        ("bezier_curves", "Bézier curve"),
        ("check_csrf", "Cross-site request forgery"),
        ("parse_http_cookies", "HTTP cookie"),
    ],
)
def test_name_in_any_spelling(names, name, concept):
    assert names(f"#- a.py\ndef ‸{name}(items): ...")[:1] == [concept]


@pytest.mark.parametrize("name", ["tmp", "i", "result", "file_name", "opts", "url", "count"])
def test_plumbing_is_silent(names, name):
    assert names(f"#- a.py\ndef load(path):\n    ‸{name} = read(path)\n    return {name}") == []


def test_placeholder_is_silent_whatever_it_holds(names):
    assert names("#- a.py\nfrom sketches import BloomFilter\n‸tmp = BloomFilter()") == []


def test_ordinary_comment_is_not_echoed(names):
    assert names("#- a.py\n‸old_rows = []  # the rows that we saw last time") == []


def test_name_of_a_concept_beats_its_comment(names):
    assert names("#- a.py\ndef fit(x):\n    ‸lr = 0.1  # learning rate\n")[0] == "Learning rate"


def test_sense_of_pool_follows_the_code(names):
    threads = """
        #- workers.py
        from concurrent.futures import ThreadPoolExecutor
        def run_tasks(tasks, max_workers):
            ‸pool = ThreadPoolExecutor(max_workers)
            return [pool.submit(task) for task in tasks]
    """
    connections = """
        #- database.py
        import psycopg
        def query(sql, ‸pool):
            '''Borrow an idle database connection, and release it afterwards.'''
            with pool.acquire(timeout=5) as connection:
                return connection.execute(sql)
    """
    assert names(threads) == ["Thread pool"]
    assert names(connections) == ["Connection pool"]


def test_word_from_another_field_is_silent(names):
    text = """
        #- kitchen/recipes.py
        def season(dish, pepper):
            ‸window = dish.serving_hatch
    """
    assert names(text) == []


def test_doc_implies_what_the_name_does_not_say(names):
    text = """
        #- Ledger.java
        /** A red-black tree implementation. Keys stay sorted, and rotations keep it balanced. */
        class ‸Ledger { Node root; void rotateLeft(Node parent) {} }
    """
    assert names(text)[:1] == ["Red-black tree"]


def test_glossary_wins_over_the_handbook(hover):
    (concept,) = hover("""
        #- glossary.csv
        Term,Definition
        Circuit breaker,The switch in a customer's fuse box.
        #- a.py
        ‸circuit_breakers = []
    """).concepts
    assert concept.definition == "The switch in a customer's fuse box."
    assert concept.location.path.endswith("glossary.csv")


def test_glossary_explains_an_everyday_word_inside_a_name(names):
    text = """
        #- glossary.csv
        Term,Definition
        Order,What a customer has asked us to deliver.
        #- a.py
        def cancel_‸order(number): ...
    """
    assert names(text) == ["Order"]


@pytest.mark.parametrize(("folder", "expected"), [("billing", ["Policy"]), ("site", [])])
def test_glossary_holds_only_in_its_folder(names, folder, expected):
    text = f"""
        #- billing/billing.glossary.yml
        contexts:
          - terms:
              - name: Policy
                definition: A contract of insurance.
        #- {folder}/a.py
        ‸policy = load()
    """
    assert names(text) == expected


def test_own_prose_words_a_concept_before_the_handbook(hover):
    (concept,) = hover("""
        #- docs/paper.md
        A **serial interval** is the gap between symptom onsets in our household pairs.
        #- model.py
        def infections(cases, ‸serial_interval): ...
    """).concepts
    assert "household pairs" in concept.definition


def test_own_prose_may_give_a_handbook_name_another_meaning(hover):
    (concept,) = hover("""
        #- docs/policy.md
        A **circuit breaker** is a lockdown of two weeks that a region may call.
        #- model.py
        def plan(‸next_circuit_breaker): ...
    """).concepts
    assert "lockdown" in concept.definition


@pytest.mark.parametrize(
    ("comment", "source"),
    [("time step", "Handbook"), ("the time step", "Handbook"), ("time step (days)", "Comment")],
)
def test_comment_that_only_names_a_term_gives_way_to_it(hover, comment, source):
    first, *others = hover(f"""
        #- solver.py
        def euler(ode, y, t):
            ‸dt = 0.1  # {comment}
            return y + dt * ode(t, y)
    """).concepts
    assert first.source == source
    assert "Comment" not in [concept.source for concept in others]


def test_everyday_word_defined_in_prose_is_silent(names):
    text = """
        #- docs/guide.md
        An **entry** is a line of the report that we print for each day.
        #- a.py
        for ‸entry in range(3): ...
    """
    assert names(text) == []


def test_spelt_out_abbreviation_gives_way_to_its_definition(hover):
    (concept,) = hover("""
        #- README.md
        # Shapes
        Geometries such as polygons are parsed from Well Known Text (WKT) strings.
        #- WKTReader.java
        /** Parses a geometry, such as a polygon, from WKT. */
        class ‸WKTReader {}
    """).concepts
    assert (concept.name, concept.source) == ("Well-known text", "Handbook")


def test_doc_that_names_its_own_class_mentions_no_term(names):
    text = "#- A.java\n/** The Character class wraps a char in an object. */\nclass ‸Character {}"
    assert names(text) == []
