import json

import pytest
from click.testing import CliRunner

from cognate.cli.main import cognate

FILES = """
    #- store/__init__.py
    from store.caches import DiskCache
    #- store/caches.py
    class Cache:
        def __init__(self, size): ...
        def get(self, key): ...
    class DiskCache(Cache):
        '''Keeps [bold]things[/bold] in files.'''
        def __init__(self, folder, **kwargs): ...
        def vacuum(self): ...
    class MemoryCache(Cache):
        def clear(self): ...
    class ZippedCache(DiskCache): ...
    #- main.py
    from store import DiskCache as Disk
    import store
    first = Disk("a")
    second = store.DiskCache("b")
    #- Warehouse.java
    class Warehouse {}
"""


@pytest.fixture
def compare(project, monkeypatch, no_encoder):
    monkeypatch.chdir(project(FILES).root)
    return lambda *words: CliRunner().invoke(cognate, ["compare", *words], catch_exceptions=False)


def test_shared_and_distinct_api_includes_what_is_inherited(compare):
    answer = json.loads(compare("--json", "DiskCache", "MemoryCache").stdout)
    assert answer["methods"] == {
        "shared": ["get"],
        "only_first": ["vacuum"],
        "only_second": ["clear"],
    }
    assert answer["parameters"] == {"shared": ["size"], "only_first": ["folder"], "only_second": []}
    assert answer["ancestors"]["shared"] == ["store.caches.Cache"]
    assert "fields" not in answer


def test_use_is_counted_through_aliases_and_re_exports(compare):
    answer = json.loads(compare("--json", "DiskCache", "MemoryCache").stdout)
    [use] = answer["first"]["uses"]
    assert (use["path"].endswith("main.py"), use["count"]) == (True, 2)
    assert answer["first"]["subclasses"] == ["store.caches.ZippedCache"]
    assert answer["second"]["uses"] == []


def test_readable_output_keeps_text_as_text(compare):
    output = compare("DiskCache", "MemoryCache").stdout
    assert "Keeps [bold]things[/bold] in files." in output
    assert "Only MemoryCache (1)\n    clear" in output
    assert "DiskCache: used 2×\n    main.py (2)" in output


@pytest.mark.parametrize(
    ("other", "expected"),
    [("java.util.Deque", "java.util.Queue"), ("queue.LifoQueue", "queue.Queue")],
)
def test_the_other_name_chooses_the_language(compare, other, expected):
    assert json.loads(compare("--json", "Queue", other).stdout)["first"]["name"] == expected


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (("DiskCache", "Zzyzx"), 'No class is called "Zzyzx"'),
        (("DiskCache", "store.DiskCache"), "Both names mean store.caches.DiskCache"),
        (("DiskCache", "Warehouse"), 'is a Python class and "Warehouse" is a Java one'),
    ],
)
def test_names_that_cannot_be_compared(compare, names, message):
    result = compare(*names)
    assert result.exit_code == 1
    assert message in result.stderr
