import textwrap
from array import array
from zlib import crc32

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cognate import CognateError
from cognate.languages.extraction import extract
from cognate.languages.facts import Kind, Trait
from cognate.languages.registry import LANGUAGES
from cognate.languages.source import Source

SAMPLES = {
    "python": '''
        """About the file."""
        from . import sibling as near
        import os.path
        class Cache(base.Store[int], metaclass=ABCMeta):
            """Keeps things. For a while.

            See Also
            --------
            Buffer : Keeps fewer.
            """
            size: "Optional[Size]" = None  # entries
            def __init__(self, clock: Clock | None, *rest):
                self.clock = clock
                self._hidden = 1
            def get(self, key):
                with Lock() as lock, open(key) as (a, b):
                    log(self.clock, f"{key} x")
                    return self.clock.now()
    ''',
    "java": """
        package a.b;
        import java.util.*;
        import java.util.Map.Entry;
        /** A {@code Cache} of <b>things</b>. @since 1
         * @see Buffer */
        @Deprecated
        public abstract class Cache<K> extends Base<K> implements Map<K, K>, a.Sized {
            public int size;
            private final Clock clock = new Clock() { public void tick() {} };
            public Cache(int capacity) {}
            public void put(Key key, String... rest) {
                var list = new ArrayList<Key>();
                list.add(key);
                this.clock.now();
            }
            void hidden() {}
            public interface Listener { void changed(); }
        }
    """,
    "julia": '''
        module Pets
        using Base: show as display
        abstract type Animal end
        """
            Dog(name)

        A loyal animal.
        """
        Base.@kwdef mutable struct Dog{T} <: Animal
            name::String
            β::Float64 = 0.1  # barking rate
        end
        function bark!(dog::Dog, n = 1; loud::Bool = false)
            a, b = n
        end
        speed(dog::Dog) = 2dog.β
        end
    ''',
}


def sample(language):
    return Source("file", LANGUAGES[language], textwrap.dedent(SAMPLES[language]))


def described(source, name):
    return source.describe(next(d for d in source.definitions if d.name == name))


def contexts(source, type_name):
    return sorted(array("I", source.facts.outline.contexts[type_name]))


def api(method):
    return crc32(method.encode()) & ~1


def arg(method):
    return crc32(method.encode()) | 1


def test_python_class():
    outline = sample("python").facts.outline
    (cache,) = outline.classes
    assert outline.imports == {"near": ".sibling", "os": "os"}
    assert (cache.supertypes, cache.traits) == (("base.Store",), Trait.ABSTRACT)
    assert (cache.methods, cache.fields) == (("get",), ("size", "clock"))
    assert cache.parameters == ("clock", "rest")
    assert (cache.summary, cache.see_also) == ("Keeps things. For a while.", ("Buffer",))


def test_python_types_and_contexts():
    source = sample("python")
    types = {d.name: d.type for d in source.definitions}
    assert (types["size"], types["clock"], types["lock"], types["b"]) == (
        "Size",
        "Clock",
        "Lock",
        "",
    )
    assert contexts(source, "Clock") == sorted([arg("__init__"), arg("log"), api("now")])


def test_python_description():
    size = described(sample("python"), "size")
    assert (size.kind, size.trailing_comment, size.owners) == (Kind.FIELD, "entries", ("Cache",))
    assert size.owner_docs[-1] == "About the file."


def test_java_class():
    outline = sample("java").facts.outline
    cache, listener = outline.classes
    assert (outline.package, outline.wildcards) == ("a.b", ("java.util",))
    assert cache.supertypes == ("Base", "Map", "a.Sized")
    assert cache.traits == Trait.ABSTRACT | Trait.DEPRECATED
    assert (cache.methods, cache.fields, cache.parameters) == (("put",), ("size",), ("capacity",))
    assert cache.summary.startswith("A Cache of things.")
    assert (listener.name, listener.methods) == ("Cache.Listener", ("changed",))


def test_java_contexts_count_definitions_and_calls():
    source = sample("java")
    assert contexts(source, "Key") == sorted([arg("put"), arg("add")])
    assert contexts(source, "ArrayList") == [api("add")]
    assert contexts(source, "Clock") == [api("now")]


def test_julia_structs_are_classes():
    source = sample("julia")
    animal, dog = source.facts.outline.classes
    assert source.facts.outline.imports == {"display": "Base.show"}
    assert (animal.traits, dog.supertypes, dog.fields) == (
        Trait.ABSTRACT,
        ("Animal",),
        ("name", "β"),
    )
    assert dog.summary == "A loyal animal."
    assert source.facts.outline.functions == ("bark!", "speed")
    assert {api("bark!"), api("speed")} <= set(contexts(source, "Dog"))
    assert described(source, "β").trailing_comment == "barking rate"


def test_a_comment_above_belongs_only_to_the_next_line():
    text = "# far\n\n# first\n# second\na = 1\nb = 2  # own\nc = 3\n"
    source = Source("f", LANGUAGES["python"], text)
    assert [described(source, n).preceding_comment for n in "abc"] == ["first\nsecond", "", ""]


def test_a_syntax_error_loses_only_its_own_declaration():
    text = "class Good:\n    pass\n\ndef broken(:\n    pass\n\nclass Later:\n    pass\n"
    assert [c.name for c in extract(LANGUAGES["python"], text).outline.classes] == ["Good", "Later"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("x = 1\n" * 700_000, "larger"), ("x" * 300_000, "line"), ("(" * 3000, "nested")],
    ids=["size", "line", "nesting"],
)
def test_limits_are_named(text, cause):
    with pytest.raises(CognateError, match=cause):
        extract(LANGUAGES["python"], text)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from(list(SAMPLES)), st.data())
def test_damaged_source_never_raises(language, data):
    text = textwrap.dedent(SAMPLES[language])
    for _ in range(3):
        start = data.draw(st.integers(0, len(text)))
        insertion = data.draw(st.text("(){}[]\"'#/*:=.,@<>\n\f\0é😀\u2028 a", max_size=4))
        text = text[:start] + insertion + text[start + data.draw(st.integers(0, 30)) :]
    source = Source("file", LANGUAGES[language], text)
    for definition in filter(lambda d: d.name, source.definitions):
        line, column = source.position(definition.offset)
        assert source.line(line).startswith(source.describe(definition).name, column)
