"""Files to outlines and documents: from the cache where it has them, otherwise in workers."""

import os
import stat
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache, partial
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from cognate import CognateError
from cognate.books import kinds
from cognate.books.records import Document
from cognate.languages import limits
from cognate.languages.extraction import encode, extract
from cognate.languages.facts import Outline
from cognate.languages.language import Language
from cognate.languages.registry import language_of
from cognate.store.cache import Cache, content_key
from cognate.store.decoding import decode
from cognate.store.workers import Workers

PARSED_AT_ONCE = 40_000
"""More text than this goes to a worker, as the parser holds up the process that runs it."""

_R = TypeVar("_R", Outline, Document)
_Entries = list[tuple[str, bytes]]
_Job = tuple[str, bytes | None]
"""A path, and its content where that is not what is on disk."""


class Rank(IntEnum):
    """The order in which workers take jobs."""

    EDITS = 0
    CODE = 1
    DOCUMENTS = 2
    DEPENDENCIES = 3
    VECTORS = 4


class FileKind(msgspec.Struct, Generic[_R], frozen=True):
    shape: type[_R]
    size_limit: Callable[[str], int]
    key: Callable[[str, bytes], str]
    derive: Callable[[str, bytes], tuple[_R, _Entries]]
    """The record of a file's content, and any further entries for the cache."""
    batch: int
    timeout: float
    in_process_bytes: int
    """Less than this is read sooner than a worker starts."""


class Reader:
    def __init__(self, cache: Cache, workers: Workers) -> None:
        self._cache, self._workers = cache, workers

    def read(
        self, kind: FileKind[_R], paths: Sequence[str], buffers: Mapping[str, str], rank: Rank
    ) -> Iterator[tuple[str, _R | CognateError]]:
        """Each file's record or the reason that it has none. `buffers` stand in for files."""
        missing: list[_Job] = []
        missing_bytes = 0
        for path in paths:
            unsaved = encode(buffers[path]) if path in buffers else None
            try:
                data = content(path, kind.size_limit(path)) if unsaved is None else unsaved
            except CognateError as error:
                yield path, error
                continue
            if (record := self._cache.load(kind.key(path, data), kind.shape)) is not None:
                yield path, record
            else:
                missing.append((path, unsaved))
                missing_bytes += len(data)
        if missing_bytes < kind.in_process_bytes:
            yield from _decoded(
                kind, zip(missing, _derive(kind, self._cache, missing), strict=True)
            )
            return
        job = partial(_derive_in_worker, kind, self._cache.folder)
        batch = min(kind.batch, len(missing) // 8 + 1)
        results = self._workers.map(job, missing, batch=batch, timeout=kind.timeout, rank=rank)
        yield from _decoded(kind, results)


def content(path: str, limit: int) -> bytes:
    try:
        status = os.stat(path)  # noqa: PTH116  # pathlib would double the time of a warm start.
        limits.check_size(status.st_size, limit)
        if not stat.S_ISREG(status.st_mode):
            raise CognateError("it is not a file")
        with open(path, "rb") as file:  # noqa: PTH123
            return file.read()
    except OSError as error:
        raise CognateError(error.strerror or "the file cannot be read") from error


def facts_key(language: Language, text: str) -> str:
    return content_key(f"languages/{language.name}/facts", encode(text))


def _decoded(
    kind: FileKind[_R], results: Iterator[tuple[_Job, bytes | CognateError]]
) -> Iterator[tuple[str, _R | CognateError]]:
    decoder = msgspec.msgpack.Decoder(kind.shape)
    for (path, _), result in results:
        yield path, decoder.decode(result) if isinstance(result, bytes) else result


def _derive(kind: FileKind[_R], cache: Cache, jobs: list[_Job]) -> list[bytes | CognateError]:
    results: list[bytes | CognateError] = []
    entries: _Entries = []
    for path, unsaved in jobs:
        try:
            data = content(path, kind.size_limit(path)) if unsaved is None else unsaved
            derived: tuple[_R, _Entries] = kind.derive(path, data)
        except CognateError as error:
            results.append(error)
            continue
        results.append(encoded := msgspec.msgpack.encode(derived[0]))
        entries += [(kind.key(path, data), encoded), *derived[1]]
    if entries:
        cache.put(entries)
    return results


_worker_cache = cache(Cache)


def _derive_in_worker(
    kind: FileKind[_R], folder: Path, jobs: list[_Job]
) -> list[bytes | CognateError]:
    return _derive(kind, _worker_cache(folder), jobs)


def _source_limit(_path: str) -> int:
    return limits.SOURCE_BYTES


def _outline_key(path: str, data: bytes) -> str:
    return content_key(f"languages/{path.rpartition('.')[2]}/outline", data)


def _outline(path: str, data: bytes) -> tuple[Outline, _Entries]:
    language, text = language_of(path), decode(data)
    assert language
    facts = extract(language, text)
    return facts.outline, [(facts_key(language, text), msgspec.msgpack.encode(facts))]


def _document_key(path: str, data: bytes) -> str:
    return content_key("books/document", encode(path) + b"\0" + data)


def _document(path: str, data: bytes) -> tuple[Document, _Entries]:
    from cognate.books.reading import read_document

    return read_document(Path(path), data), []


SOURCES = FileKind(Outline, _source_limit, _outline_key, _outline, 32, 30, PARSED_AT_ONCE)
DOCUMENTS = FileKind(Document, kinds.size_limit, _document_key, _document, 8, 120, 0)
