"""Identifiers of many projects, described as a hover describes them."""

import contextlib
import zlib
from collections.abc import Iterator
from pathlib import Path

from cognate import CognateError
from cognate.index.layout import is_test
from cognate.languages.identifier import Identifier
from cognate.languages.registry import language_of
from cognate.languages.source import Source
from cognate.store.decoding import decode

_FILES_PER_PROJECT = 150
_NAMES_PER_FILE = 120


def sample_project(root: Path) -> list[Identifier]:
    """A fixed sample of a project's definitions, so that a large one does not drown the rest."""
    files = sorted(source_files(root), key=lambda path: zlib.crc32(path.encode()))
    sample: list[Identifier] = []
    for path in files[:_FILES_PER_PROJECT]:
        with contextlib.suppress(CognateError):
            source = read_source(root, path)
            first = {(d.name, d.kind): d for d in reversed(source.definitions) if d.name}
            shuffled = sorted(first.values(), key=lambda d: zlib.crc32(f"{path}{d.name}".encode()))
            sample += map(source.describe, shuffled[:_NAMES_PER_FILE])
    return sample


def source_files(root: Path) -> Iterator[str]:
    """Paths below `root` of its source files, apart from tests."""
    for path in root.rglob("*"):
        if language_of(path.name) and path.is_file() and not is_test(str(path), (str(root),)):
            yield path.relative_to(root).as_posix()


def read_source(root: Path, path: str) -> Source:
    if (language := language_of(path)) is None:
        raise CognateError(f"{path} is not source code.")
    return Source(f"{root.name}/{path}", language, decode((root / path).read_bytes()))
