"""Reading jars. These functions run in workers."""

import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cognate import CognateError
from cognate.languages.class_file import read_class_file
from cognate.languages.facts import Outline
from cognate.languages.limits import SOURCE_BYTES
from cognate.store.cache import digest

UNPACKED_BYTES = 500_000_000
MOST_ENTRIES = 100_000

_KEPT_SOURCE_FOLDERS = 200
_NAMED_CLASS = re.compile(r"(?!META-INF/)(?:\w+/)*\w+(?:\$[^\W\d]\w*)*\.(?:class|java)")


def packages_in(jars: list[Path]) -> list[set[str]]:
    packages = []
    for jar in jars:
        with _entries(jar) as (_, entries):
            packages.append({e.filename.rpartition("/")[0].replace("/", ".") for e in entries})
    return packages


def compiled_outlines(jar: Path) -> dict[str, Outline]:
    """By the path of each class's API page."""
    with _entries(jar) as (archive, entries):
        return {
            entry.filename.removesuffix("class").replace("$", ".") + "html": read_class_file(
                archive.read(entry)
            )
            for entry in entries
            if entry.filename.endswith(".class")
        }


def sources_folder(jar: Path, cache_folder: Path) -> Path:
    """Where a sources jar is unpacked, so that an editor can open its classes."""
    status = jar.stat()
    stamp = digest(repr((str(jar), status.st_mtime_ns, status.st_size)).encode())
    return cache_folder / "sources" / f"{jar.stem}-{stamp[:8]}"


def unpack_sources(jar: Path, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch, _entries(jar) as opened:
        archive, entries = opened
        (whole := Path(scratch, "whole")).mkdir()
        archive.extractall(whole, [entry for entry in entries if entry.filename.endswith(".java")])
        with suppress(OSError):  # Another window got there first.
            whole.rename(folder)
    oldest_first = sorted(folder.parent.iterdir(), key=lambda other: other.stat().st_mtime)
    for unused in oldest_first[:-_KEPT_SOURCE_FOLDERS]:
        shutil.rmtree(unused, ignore_errors=True)


@contextmanager
def _entries(jar: Path) -> Iterator[tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]]:
    try:
        with zipfile.ZipFile(jar) as archive:
            entries = [e for e in archive.infolist() if _NAMED_CLASS.fullmatch(e.filename)]
            if len(entries) > MOST_ENTRIES or sum(e.file_size for e in entries) > UNPACKED_BYTES:
                limits = f"{MOST_ENTRIES:,} classes or {UNPACKED_BYTES // 1_000_000} MB"
                raise CognateError(f"it holds more than {limits}")
            yield archive, [entry for entry in entries if entry.file_size <= SOURCE_BYTES]
    except zipfile.BadZipFile as error:
        raise CognateError("it is damaged, or not a jar") from error
