"""Vectors of texts, made by workers and kept in the cache."""

import logging
import os
import time
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from cognate import CognateError
from cognate.store.cache import Cache, digest
from cognate.store.progress import Report, unreported
from cognate.store.workers import Workers
from cognate.text import encoder

_BATCH = 64
_DOWNLOAD_SECONDS = _RETRY_SECONDS = 600
_UNREMARKABLE = 300
"""So few texts take less time than a progress bar is worth."""
_log = logging.getLogger(__name__)


class Embedder:
    def __init__(self, cache: Cache, workers: Workers, folder: str = "") -> None:
        """`folder` holds the model; without one it is fetched when it is first needed."""
        self._cache, self._workers = cache, workers
        self._folder = Path(os.path.expanduser(folder)) if folder else None  # noqa: PTH111
        self._retry_at = 0.0
        self.failure = ""
        """Why the encoder does not run. Everything else answers without it."""

    def embed(self, texts: Iterable[str], rank: int, report: Report) -> dict[str, bytes]:
        """Each text's quantised vector; some are missing if the encoder does not run."""
        vectors, missing = {}, []
        for text in dict.fromkeys(texts):
            if (vector := self._cache.get(_key(text))) is not None:
                vectors[text] = vector
            else:
                missing.append(text)
        if missing and time.monotonic() >= self._retry_at:
            try:
                vectors.update(self._run(missing, rank, report))
                self.failure = ""
            except CognateError as error:
                self.failure, self._retry_at = str(error), time.monotonic() + _RETRY_SECONDS
                _log.warning("Answering without the sentence encoder. %s", error)
        return vectors

    def _run(self, texts: list[str], rank: int, report: Report) -> Iterator[tuple[str, bytes]]:
        report = report if len(texts) > _UNREMARKABLE else unreported
        report(0, len(texts))
        if self._folder is None:
            job = self._workers.submit(encoder.fetch_encoder, timeout=_DOWNLOAD_SECONDS, rank=rank)
            self._folder = job.result()
        batches = [texts[first : first + _BATCH] for first in range(0, len(texts), _BATCH)]
        results = self._workers.map(partial(_embed_batches, self._folder), batches, rank=rank)
        for done, (batch, rows) in enumerate(results, 1):
            if isinstance(rows, CognateError):
                raise rows
            self._cache.put(zip(map(_key, batch), rows, strict=True))
            yield from zip(batch, rows, strict=True)
            report(min(done * _BATCH, len(texts)), len(texts))


def _key(text: str) -> str:
    return f"vector:{encoder.ENCODER_ID}:{digest(text.encode(errors='replace'))}"


def _embed_batches(folder: Path, batches: list[list[str]]) -> list[list[bytes]]:
    return [[encoder.quantise(row) for row in encoder.embed(batch, folder)] for batch in batches]
