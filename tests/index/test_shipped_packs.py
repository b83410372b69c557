import pytest

from training.sources import pack_classpath


@pytest.mark.parametrize(
    ("public", "name"),
    [
        ("concurrent.futures.ThreadPoolExecutor", "concurrent.futures.thread.ThreadPoolExecutor"),
        ("asyncio.Queue", "asyncio.queues.Queue"),
        ("multiprocessing.Queue", "multiprocessing.queues.Queue"),
        ("collections.deque", "collections.deque"),
        ("datetime.timedelta", "datetime.timedelta"),
        ("typing.Dict", "builtins.dict"),
    ],
)
def test_python_classes_are_found_by_their_public_names(public, name):
    assert pack_classpath("python").find(public).name == name


def test_the_jdk_keeps_only_what_its_users_can_name():
    jdk = pack_classpath("java")
    assert jdk.find("java.util.Map.Entry").location.url.endswith("base/java/util/Map.Entry.html")
    assert not jdk.find("java.util.HashMap.Node")
    assert not jdk.find("jdk.internal.misc.Unsafe")
    assert "java.lang.Appendable" in jdk.find("java.lang.StringBuilder").supertypes


@pytest.mark.parametrize("language", ["java", "python"])
def test_a_pack_holds_no_sentences_and_no_paths(language):
    classpath = pack_classpath(language)
    (library,) = classpath.libraries
    assert len(classpath.vectors[library]) == len(library.classes) > 1000
    for found in library.classes:
        assert not found.summary and not found.location.path
        assert found.location.url.startswith("https://docs.")
        assert all(name in library.rows for name in found.supertypes)
