import pytest

from cognate.languages.facts import Kind
from cognate.languages.registry import LANGUAGES
from cognate.languages.source import Region, Source


def read(language, text):
    return Source("file", LANGUAGES[language], text)


def at_cursor(language, line):
    source = read(language, line.replace("‸", ""))
    return source, source.word_at(0, line.index("‸"))


@pytest.mark.parametrize(
    ("line", "is_code"),
    [
        ('jobs: "‸Queue[int]"', True),
        ('def f(jobs: "‸Queue" = None): ...', True),
        ('def f() -> "‸Queue": ...', True),
        ('def f() -> dict[str, "‸Queue"]: ...', True),
        ('kind: Literal["‸Queue"]', False),
        ('size: Annotated[int, "‸Queue"]', False),
        ('kind: str = "‸Queue"', False),
    ],
)
def test_a_quoted_annotation_is_code(line, is_code):
    assert (at_cursor("python", line)[1].region is Region.CODE) == is_code


@pytest.mark.parametrize(
    ("language", "line", "expected"),
    [
        ("python", "f(‸size=1)", True),
        ("python", "def f(jobs: ‸Queue=None): ...", False),
        ("julia", "f(; p::‸Params=Params()) = p", False),
    ],
)
def test_a_type_before_a_default_is_no_keyword_argument(language, line, expected):
    source, word = at_cursor(language, line)
    assert source.is_keyword_argument(word) == expected


def test_a_method_reference_is_qualified():
    assert at_cursor("java", "class A { B b = f(Map.Entry::‸key); }")[1].qualifiers == (
        "Map",
        "Entry",
    )


def test_java_patterns_and_compact_constructors_bind_variables():
    text = """record P(int n) {
        P { switch (o) { case Set<?> set -> f(); case Pair(Map map, var rest) -> f(); } }
    }"""
    variables = [d for d in read("java", text).definitions if d.kind == Kind.VARIABLE]
    assert {d.name: d.type for d in variables} == {"set": "Set", "map": "Map", "rest": ""}


def test_the_instance_of_a_callable_struct_is_a_parameter():
    found = [(d.name, d.kind, d.type) for d in read("julia", "(m::Model)(x) = x").definitions]
    assert found[1:] == [("m", Kind.PARAMETER, "Model"), ("x", Kind.PARAMETER, "")]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", "[" * 1500 + "last" + "]" * 1500 + " = 1"),
        ("julia", "(" * 1500 + "last" + ",)" * 1500 + " = 1"),
        ("python", 'last = "\\x1b[0m"\n' * 2100),
        ("java", "// note\n" + "@A(1) " * 60 + "class X { class last {} }"),
    ],
    ids=["python nesting", "julia nesting", "brackets in strings", "annotations"],
)
def test_odd_sources_within_the_limits_are_read(language, text):
    assert read(language, text).definitions[-1].name == "last"
