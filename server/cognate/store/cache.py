"""A bounded cache of bytes, shared between processes. Any damage is a miss."""

import hashlib
import logging
import os
import shutil
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import diskcache
import msgspec
import platformdirs

from cognate import __version__

SIZE_LIMIT = 1 << 30

_T = TypeVar("_T")
_CHECK_BYTES = 8
_log = logging.getLogger(__name__)


def cache_folder() -> Path:
    return Path(os.environ.get("COGNATE_CACHE_DIR") or platformdirs.user_cache_dir("cognate"))


def data_folder() -> Path:
    """For what the user has added, which unlike the cache cannot be made again."""
    folder = os.environ.get("COGNATE_DATA_DIR") or platformdirs.user_data_dir("cognate")
    return Path(folder).absolute()


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def content_key(maker: str, data: bytes) -> str:
    """The key of what the subpackage `maker` (`languages/python`, `books`) derives from `data`."""
    return f"{maker}:{_code_version(maker.partition('/')[0])}:{digest(data)}"


class Cache:
    """Bytes under string keys. With an unusable folder it keeps and raises nothing."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or cache_folder()
        self._folder = self.folder / "entries"
        self._opening = threading.Lock()
        self._entries: diskcache.Cache | None = None
        self._usable = True
        self._rebuilt = False

    def get(self, key: str) -> bytes | None:
        with self._surviving():
            entries = self._open()
            stored = None if entries is None else entries.get(key)
            if isinstance(stored, bytes) and stored[:_CHECK_BYTES] == _check(
                value := stored[_CHECK_BYTES:]
            ):
                return value
        return None

    def load(self, key: str, shape: type[_T]) -> _T | None:
        """The record stored as MessagePack under `key`."""
        data = self.get(key)
        try:
            return None if data is None else msgspec.msgpack.decode(data, type=shape)
        except msgspec.DecodeError:
            return None

    def put(self, items: Iterable[tuple[str, bytes]]) -> None:
        """Store the items in one transaction."""
        with self._surviving():
            if (entries := self._open()) is not None:
                with entries.transact():
                    for key, value in items:
                        entries.set(key, _check(value) + value)

    def save(self, key: str, record: object) -> None:
        self.put([(key, msgspec.msgpack.encode(record))])

    def _open(self) -> diskcache.Cache | None:
        with self._opening:
            if self._entries is None and self._usable:
                self._usable = False
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._entries = diskcache.Cache(
                    self._folder,
                    timeout=2,
                    disk=_BytesDisk,
                    size_limit=SIZE_LIMIT,
                    disk_min_file_size=1 << 20,
                    sqlite_cache_size=512,
                    sqlite_mmap_size=0,
                )
            return self._entries

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError, diskcache.Timeout) as error:
            _log.debug("The cache is unavailable: %r", error)
        except sqlite3.DatabaseError as error:
            _log.warning("Rebuilding the damaged cache: %s", error)
            with self._opening:
                shutil.rmtree(self._folder, ignore_errors=True)
                self._entries, self._usable, self._rebuilt = None, not self._rebuilt, True


class _BytesDisk(diskcache.Disk):  # type: ignore[misc]
    """Never unpickles, whatever the folder holds."""

    def fetch(self, mode: int, filename: str, value: Any, read: bool) -> Any:
        if mode in (diskcache.core.MODE_RAW, diskcache.core.MODE_BINARY):
            return super().fetch(mode, filename, value, read)
        return None


def _check(value: bytes) -> bytes:
    return hashlib.sha256(value).digest()[:_CHECK_BYTES]


@cache
def _code_version(subpackage: str) -> str:
    """Changes with the release, and between releases with the code that fills the entry."""
    package = Path(__file__).parents[1]
    folders = (package / subpackage, package / "text")
    files = sorted(p for f in folders for p in f.rglob("*") if p.suffix in (".py", ".scm"))
    return digest(b"".join([__version__.encode(), *(p.read_bytes() for p in files)]))[:8]
