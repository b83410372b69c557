"""Vectors of texts, made by workers and kept in the cache."""

import logging
from collections.abc import Callable, Iterable

from cognate import CognateError
from cognate.store.cache import Cache, digest
from cognate.store.workers import Workers
from cognate.text import encoder
from cognate.workspace.events import unreported

_BATCH = 64
_UNREMARKABLE = 300
"""So few texts take less time than a progress bar is worth."""
_log = logging.getLogger(__name__)


class Embedder:
    def __init__(self, cache: Cache, workers: Workers) -> None:
        self._cache, self._workers = cache, workers
        self.failure = ""
        """Why the encoder does not run. Everything else answers without it."""

    def embed(
        self, texts: Iterable[str], rank: int, report: Callable[[int, int], None]
    ) -> dict[str, bytes]:
        """Each text's quantised vector."""
        vectors, missing = {}, []
        for text in dict.fromkeys(texts):
            if (vector := self._cache.get(_key(text))) is not None:
                vectors[text] = vector
            else:
                missing.append(text)
        batches = [missing[first : first + _BATCH] for first in range(0, len(missing), _BATCH)]
        if self.failure or not batches:
            return vectors
        report = report if len(missing) > _UNREMARKABLE else unreported
        report(0, len(missing))
        results = self._workers.map(_embed_batches, batches, rank=rank)
        for done, (batch, rows) in enumerate(results, 1):
            if isinstance(rows, CognateError):
                self.failure = str(rows)
                _log.warning("The sentence encoder does not run: %s", rows)
                break
            vectors.update(zip(batch, rows, strict=True))
            self._cache.put(zip(map(_key, batch), rows, strict=True))
            report(min(done * _BATCH, len(missing)), len(missing))
        return vectors


def _key(text: str) -> str:
    return f"vector:{encoder.ENCODER_ID}:{digest(text.encode(errors='replace'))}"


def _embed_batches(batches: list[list[str]]) -> list[list[bytes]]:
    return [[encoder.quantise(row) for row in encoder.embed(batch)] for batch in batches]
