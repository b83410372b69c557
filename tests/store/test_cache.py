import diskcache

from cognate.store import cache
from cognate.store.cache import Cache


def test_two_caches_share_a_folder(tmp_path):
    Cache(tmp_path).put([("small", b"a"), ("large", b"b" * 2_000_000)])
    other = Cache(tmp_path)
    assert (other.get("small"), len(other.get("large")), other.get("absent")) == (b"a", 2e6, None)


def test_a_damaged_database_is_rebuilt(tmp_path):
    (tmp_path / "entries").mkdir()
    (tmp_path / "entries/cache.db").write_bytes(b"not a database" * 100)
    damaged = Cache(tmp_path)
    assert damaged.get("key") is None
    damaged.put([("key", b"value")])
    assert damaged.get("key") == b"value"


def test_a_changed_value_is_a_miss(tmp_path):
    Cache(tmp_path).put([("key", b"b" * 2_000_000)])
    (file,) = tmp_path.rglob("*.val")
    file.write_bytes(file.read_bytes()[:-1] + b"c")
    assert Cache(tmp_path).get("key") is None


def test_an_unusable_folder_keeps_nothing(tmp_path):
    (tmp_path / "file").touch()
    unusable = Cache(tmp_path / "file")
    unusable.put([("key", b"value")])
    assert unusable.get("key") is None


class Planted:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (self.path, "w")


def test_nothing_is_unpickled(tmp_path):
    diskcache.Cache(tmp_path / "entries").set("key", Planted(str(tmp_path / "mark")))
    assert Cache(tmp_path).get("key") is None
    assert not (tmp_path / "mark").exists()


def test_size_is_capped(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "SIZE_LIMIT", 1_000_000)
    capped = Cache(tmp_path)
    for number in range(100):
        capped.put([(str(number), bytes(100_000))])
    assert sum(capped.get(str(number)) is not None for number in range(100)) <= 10
