import numpy as np
import pytest

from cognate.coordinates.candidates import candidates
from cognate.coordinates.evidence import FEATURES
from cognate.coordinates.model import load_model
from cognate.coordinates.parallels import parallels
from cognate.coordinates.ranker import Ranker
from cognate.index.classpath import Classpath
from cognate.index.library import Library, Role
from cognate.index.packs import load_pack

SHAPES = """
class Shape:
    def area(self): ...
class Circle(Shape):
    def __init__(self, radius): ...
    def area(self): ...
class Square(Shape):
    def __init__(self, side): ...
    def area(self): ...
class Settings:
    def load(self): ...
"""


def standard(language):
    library, vectors = load_pack(language)
    return Classpath(language, [library], {library: vectors})


def shown(classpath, name, limit=5):
    return {
        other.label: other for other in Ranker(classpath, {}).shown(classpath.find(name), limit)
    }


def test_the_shipped_model_fits_the_features():
    assert load_model().hidden_weights.shape[0] == len(FEATURES)


@pytest.mark.parametrize(
    ("language", "name", "wanted", "unwanted"),
    [
        ("java", "java.util.ArrayList", {"LinkedList", "Vector"}, {"List", "AbstractList"}),
        ("java", "java.util.LinkedHashMap", {"HashMap"}, {"Map"}),
        ("java", "java.io.FileReader", {"FileWriter"}, {"Reader", "File"}),
        ("python", "queue.LifoQueue", {"PriorityQueue"}, {"Empty"}),
        ("python", "datetime.datetime", {"date", "time"}, {"tzinfo"}),
    ],
)
def test_standard_classes(language, name, wanted, unwanted):
    labels = shown(standard(language), name).keys()
    assert wanted <= labels
    assert unwanted.isdisjoint(labels)


def test_a_tiny_project_without_documentation_or_vectors(classpath):
    project = classpath("python", {"shapes.py": SHAPES})
    assert list(shown(project, "shapes.Circle")) == ["Square"]


def test_a_class_without_siblings_shows_none_but_still_has_a_ranking(classpath):
    project = classpath("python", {"shapes.py": SHAPES})
    assert shown(project, "shapes.Settings") == {}
    scores = [
        other.score for other in Ranker(project, {}).related(project.find("shapes.Settings"), 50)
    ]
    assert len(scores) > 5
    assert scores == sorted(scores, reverse=True)


def test_a_member_of_a_large_family_shows_its_variants_and_its_siblings(classpath):
    kinds = [
        "Text",
        "Flag",
        "Date",
        "Time",
        "Money",
        "Image",
        "Link",
        "Colour",
        "Place",
        "Blob",
        "Choice",
        "Number",
    ]
    parents = dict.fromkeys(kinds, "") | dict.fromkeys(["SmallNumber", "BigNumber"], "Number")
    source = "class Column:\n    def parse(self): ...\n" + "".join(
        f"class {kind}Column({parent}Column):\n    def parse(self): ...\n"
        for kind, parent in parents.items()
    )
    labels = shown(classpath("python", {"columns.py": source}), "columns.NumberColumn").keys()
    assert len(labels) == 5
    assert {"SmallNumberColumn", "BigNumberColumn"} <= labels


def test_neighbours_of_another_kind_are_not_shown(classpath):
    source = """
import argparse, json
class LenientDecoder(json.JSONDecoder):
    def clean(self): ...
class QuietParser(argparse.ArgumentParser):
    def clean(self): ...
class OutageRecord: ...
class OutageRecorder: ...
class OutageRecordConfig: ...
"""
    project = classpath("python", {"app.py": source})
    assert "QuietParser" not in shown(project, "app.LenientDecoder")
    assert shown(project, "app.OutageRecord") == {}
    assert "OutageRecord" not in shown(project, "app.OutageRecorder")


def test_parallels_count_the_other_pairs_that_differ_alike(classpath):
    names = [
        "FileReader",
        "FileWriter",
        "PipeReader",
        "PipeWriter",
        "TextReader",
        "TextWriter",
        "FileLock",
    ]
    project = classpath("julia", {"a.jl": "".join(f"struct {name} end\n" for name in names)})
    near = candidates(project, project.find("a.FileReader"))
    counts = dict(zip((other.found.label for other in near.others), parallels(near), strict=True))
    assert (counts["FileWriter"], counts["PipeReader"]) == (2, 1)
    assert counts["FileLock"] == counts["PipeWriter"] == 0


def test_julia_needs_no_pack(classpath):
    solvers = """
    abstract type Solver end
    struct Euler <: Solver
        dt::Float64
    end
    struct Heun <: Solver
        dt::Float64
    end
    struct Grid
        n::Int
    end
    """
    assert list(shown(classpath("julia", {"ode.jl": solvers}), "ode.Euler")) == ["Heun"]


def test_test_doubles_are_offered_only_to_tests(classpath):
    doubles = "from shapes import Shape\n" + "".join(
        f"class {name}(Shape):\n    def area(self): ...\n" for name in ("FakeCircle", "FakeSquare")
    )
    project = classpath("python", {"shapes.py": SHAPES, "tests/doubles.py": doubles})
    assert list(shown(project, "shapes.Circle")) == ["Square"]
    assert "FakeSquare" in shown(project, "tests.doubles.FakeCircle")


def test_candidates_come_from_other_libraries(classpath):
    source = """package app;
    public class RingDeque extends java.util.AbstractCollection implements java.util.Deque {
        public void addFirst(Object o) {} public void addLast(Object o) {}
        public Object pollFirst() {} public Object pollLast() {} public Object peekFirst() {}
    }"""
    project = classpath("java", {"app/RingDeque.java": source})
    related = Ranker(project, {}).related(project.find("app.RingDeque"), 3)
    assert "java.util.ArrayDeque" in [other.name for other in related]


def test_a_nearer_library_hides_a_class_of_the_same_name(classpath):
    source = "package java.util; public class Vector extends AbstractList implements List {}"
    project = classpath("java", {"java/util/Vector.java": source})
    related = Ranker(project, {}).related(project.find("java.util.ArrayList"), 40)
    vectors = [other for other in related if other.name == "java.util.Vector"]
    assert [other.location.path.endswith("Vector.java") for other in vectors] == [True]


def test_documents_that_name_two_classes_together_raise_their_score(classpath):
    project = classpath("python", {"shapes.py": SHAPES})

    def score(cooccurrence):
        related = Ranker(project, cooccurrence).related(project.find("shapes.Square"), 1)
        return related[0].score

    assert score({("shapes.Circle", "shapes.Square"): 3}) > score({})


def test_a_class_that_is_alone_or_not_indexed(classpath):
    alone = classpath("julia", {"a.jl": "struct Only end"})
    found = alone.find("a.Only")
    empty = Classpath("julia", [Library("empty", "julia", Role.WORKSPACE, [])], {})
    for world in alone, empty:
        ranker = Ranker(world, {})
        ranker.prepare()
        assert ranker.related(found, 5) == []


def test_cyclic_and_very_deep_ancestry(classpath):
    chain = "".join(f"class C{n}(C{(n + 1) % 1500}): ...\n" for n in range(1500))
    project = classpath("python", {"chain.py": chain})
    assert len(Ranker(project, {}).related(project.find("chain.C0"), 3)) == 3


def test_vectors_that_are_not_ready_count_as_missing(classpath):
    project = classpath("python", {"shapes.py": SHAPES})
    own = project.libraries[0]
    zeros = {own: np.zeros((len(own.classes), 384), np.float32)}
    waiting = Classpath("python", project.libraries, zeros)
    assert shown(waiting, "shapes.Circle") == shown(project, "shapes.Circle")


@pytest.mark.parametrize(
    ("language", "name", "expected"),
    [
        ("java", "java.lang.String", True),
        ("java", "java.util.List", True),
        ("java", "java.util.ArrayList", False),
        ("python", "builtins.dict", True),
        ("python", "collections.deque", False),
    ],
)
def test_everyday_types(language, name, expected):
    classpath = standard(language)
    assert Ranker(classpath, {}).is_everyday(classpath.find(name)) is expected


def test_reasons_name_the_shared_interface_and_what_is_new():
    related = shown(standard("java"), "java.util.ArrayList")
    assert related["LinkedList"].reasons == ("also a List", "adds getFirst, getLast")
    assert related["CopyOnWriteArrayList"].reasons[-1] == "in java.util.concurrent"


def test_reasons_give_parameters_the_public_package_and_use(classpath):
    project = classpath(
        "python",
        {
            "geo/__init__.py": "from geo._round import Circle\nfrom geo.flat import Square",
            "geo/flat.py": "class Shape: ...\nclass Square(Shape):\n    def area(self): ...",
            "geo/_round.py": "from geo.flat import Shape\nclass Circle(Shape):\n"
            "    def __init__(self, radius): ...\n    def area(self): ...",
            "main.py": "import geo\na = geo.Circle(1)\nb = geo.Circle(2)",
        },
    )
    reasons = shown(project, "geo.flat.Square")["Circle"].reasons
    assert reasons == ("also a Shape", "takes radius", "used 2× here")


FIELDS = """
class Tracked: ...
class Field(Tracked):
    label = ""
    def __init__(self, name, null): ...
class Checks: ...
class DateField(Checks, Field):
    def __init__(self, auto, **kwargs): ...
class DateTimeField(DateField):
    @property
    def label(self): ...
    class Meta: ...
class TimeField(Field):
    MIDNIGHT = 0
    zone = None
    def __init__(self, auto, **extra): ...
    class Meta: ...
class OldTimeField(Field):
    '''Deprecated: use TimeField.'''
"""


def test_differences_follow_inherited_parameters_and_put_constants_last(classpath):
    related = shown(classpath("python", {"db.py": FIELDS}), "db.DateTimeField")
    assert related["TimeField"].reasons == ("also a Field", "adds zone, MIDNIGHT")


def test_what_the_others_lack_is_said_once(classpath):
    source = "class Pen: ...\nclass InkPen(Pen):\n    def refill(self): ...\n"
    source += "class FeltPen(Pen): ...\nclass ChalkPen(Pen): ..."
    related = shown(classpath("python", {"a.py": source}), "a.InkPen").values()
    assert [other.reasons[1:] for other in related] == [("has no refill",), ()]


def test_the_shared_kind_is_the_nearest_even_in_another_library(classpath):
    source = "class NoKey(KeyError): ...\nclass NoName(KeyError): ..."
    assert shown(classpath("python", {"a.py": source}), "a.NoKey")["NoName"].reasons == (
        "also a KeyError",
    )


def test_a_retired_class_and_anothers_options_are_not_offered(classpath):
    project = classpath("python", {"db.py": FIELDS})
    assert "OldTimeField" not in shown(project, "db.TimeField")
    assert shown(project, "db.TimeField.Meta") == {}


def test_a_class_of_a_distant_package_must_be_sure():
    assert "AttributeList" not in shown(standard("java"), "java.util.ArrayList")


def test_a_construction_is_a_use_and_a_lambdas_parameter_is_not_the_constructors(classpath):
    source = f"""{SHAPES}
class Star(Shape):
    def __init__(self, points):
        self.points = sorted(points, key=lambda x: x.angle)
one = Star([])
draw(Star([]))
"""
    reasons = shown(classpath("python", {"shapes.py": source}), "shapes.Circle")["Star"].reasons
    assert reasons[1:] == ("takes points", "used 2× here")
