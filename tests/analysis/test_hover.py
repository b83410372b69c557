import pytest

JAVA = """
    #- Shelf.java
    import java.util.ArrayList;
    class Shelf {{
        {}
    }}
"""
SHAPES = """
    #- shapes.py
    class Shape:
        def area(self): ...
    class Circle(Shape):
        def area(self): ...
    class Square(Shape):
        def area(self): ...
    class Triangle(Shape):
        def area(self): ...
    def unit() -> Circle: ...
    #- app.py
    import shapes
    from shapes import Circle as Round, unit
"""
GLOSSARY = """
    #- GLOSSARY.md
    - **Backorder**: An order that waits for stock.
"""


def labels(result):
    return [other.label for other in result.related]


def test_a_jdk_class_needs_no_jdk(hover):
    result = hover(JAVA.format("Array‸List<String> titles;"))
    assert {"LinkedList", "Vector"} <= set(labels(result))
    assert result.concepts[0].name == "Dynamic array"


@pytest.mark.parametrize(
    "code",
    [
        "int t‸mp;",
        "java.util.TreeSet<A> t‸mp;",
        "String ti‸tle;",
        "int a = th‸is.b;",
        'A a = "Array‸List";',
    ],
)
def test_silence_in_java(hover, code):
    assert hover(JAVA.format(code)).is_silent


@pytest.mark.parametrize(
    "code", ["def f(se‸lf): ...", "for ‸i in a: ...", "f‸ig = Round()", "na‸mes = []"]
)
def test_silence_in_python(hover, code):
    assert hover(f"{SHAPES}    {code}").is_silent


def test_siblings_in_the_workspace(hover):
    assert set(labels(hover(f"{SHAPES}    Rou‸nd()"))) == {"Square", "Triangle"}


@pytest.mark.usefixtures("no_encoder")
@pytest.mark.parametrize(
    "code",
    [
        "shapes.Cir‸cle()",
        "wheel = Round()\n    print(whe‸el)",
        "def f(wheel: 'Round | None'): whe‸el.area()",
        "whe‸el = unit()",
        "wheel = shapes.Square()\n    wheel = Round()\n    whe‸el",
        "class Car:\n        def f(self, a: Round): self.w = a\n        def g(self): self.‸w",
        "class Car:\n        wheel: Round\n    car = Car()\n    car.whe‸el",
        "class Car:\n        wheel: Round\n    class Van(Car):\n        def f(self): self.whe‸el",
        "# Draws a shapes.Cir‸cle.",
    ],
)
def test_the_class_behind_a_word(hover, code):
    assert hover(f"{SHAPES}    {code}").subject.name == "shapes.Circle"


@pytest.mark.usefixtures("no_encoder")
@pytest.mark.parametrize(
    "code", ["def f(Round): Rou‸nd", "wheel = Round()\n    f(whe‸el=1)", "f().Rou‸nd"]
)
def test_a_word_that_only_looks_like_it(hover, code):
    assert hover(f"{SHAPES}    {code}").subject is None


@pytest.mark.usefixtures("no_encoder")
@pytest.mark.parametrize(
    "code",
    [
        "class M:\n def __init__(self):\n  self.mu = 1  # death rate\n def f(self): self.m‸u",
        "class P:\n    mu: float  # death rate\ndef f(p): p.m‸u",
        'params = {\n    "mu": 1,  # death rate\n}\nparams["m‸u"]',
        "mu = 0\nmu = 1  # death rate\nmu = 2\nprint(m‸u)",
        "from rates import mu\nprint(m‸u)\n#- rates.py\nmu = 1  # death rate",
    ],
)
def test_a_comment_is_carried_to_every_use(hover, code):
    assert hover(f"#- model.py\n{code}").concepts[0].name == "death rate"


def test_julia_symbol_from_the_chapter_beside_it(hover):
    result = hover("""
        #- sir/model.md
        Hosts recover at rate $\\gamma$.
        #- sir/model.jl
        step(p, I) = 2p.‸γ * I
    """)
    assert result.concepts[0].name == "recovery rate"


def test_code_fenced_in_markdown(hover):
    result = hover(GLOSSARY + "    #- page.md\n    ```python\n    back‸order = 1\n    ```")
    assert result.concepts[0].name == "Backorder"


def test_a_mention_in_markdown(hover):
    result = hover(SHAPES + "    #- README.md\n    Use `Cir‸cle` for wheels.")
    assert (result.is_mention, result.subject.name) == (True, "shapes.Circle")


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"hover": {"related": False}}, []),
        ({"ignoreNames": ["Square"]}, ["Triangle"]),
        ({"ignoreNames": ["shapes.Circle"]}, []),
        ({"hidden": ["Circle -> shapes.Triangle"]}, ["Square"]),
    ],
)
def test_settings_hide_classes(hover, settings, expected):
    assert labels(hover(f"{SHAPES}    Rou‸nd()", settings)) == expected


@pytest.mark.parametrize("settings", [{"hover.concepts": False}, {"ignoreConcepts": ["backorder"]}])
def test_settings_hide_concepts(hover, settings):
    assert hover(GLOSSARY + "    #- a.py\n    back‸order = 1", settings).is_silent


@pytest.mark.usefixtures("no_encoder")
@pytest.mark.parametrize(
    ("files", "name"),
    [
        ("#- A.java\nclass B {} class A { B x; A x() { return ‸x.y(); } }", "B"),
        ("#- A.java\nclass B {} record R(B part) {} class A { void f(R r) { r.pa‸rt(); } }", "B"),
        (
            "#- A.java\nimport static p.B.ONE; class A { A a = O‸NE; }\n"
            "#- B.java\npackage p; public class B { public static B ONE; }",
            "p.B",
        ),
        ("#- m.jl\nstruct Params end\nParams(x) = Params()\nPar‸ams(1)", "m.Params"),
        ("#- m.py\nclass B: ...\nclass A:\n part: B\nclass C(A):\n def f(s): super().pa‸rt", "m.B"),
    ],
)
def test_members_and_constructors(hover, files, name):
    assert hover(files).subject.name == name


@pytest.mark.usefixtures("no_encoder")
@pytest.mark.parametrize(
    "text",
    [
        f"{SHAPES}    def f(name: s‸tr): ...",
        f"{SHAPES}    i‸nt('3')",
        f"{SHAPES}    # Returns a `li‸st`.",
        JAVA.format("Str‸ing title;"),
    ],
)
def test_a_basic_type_is_known_but_offers_no_other(hover, text):
    result = hover(text)
    assert result.subject and not result.related


@pytest.mark.usefixtures("no_encoder")
@pytest.mark.parametrize("name", ["String‸Builder", "java.util.Hash‸Map"])
def test_a_common_class_that_is_a_choice_keeps_its_offers(hover, name):
    assert hover(JAVA.format(f"{name} a;")).related
