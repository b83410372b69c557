"""Recently used source files with their facts, for hovers and lenses."""

import threading
from collections import OrderedDict
from pathlib import Path

import msgspec

from cognate import CognateError
from cognate.languages.extraction import extract
from cognate.languages.facts import Facts
from cognate.languages.language import Language
from cognate.languages.limits import SOURCE_BYTES
from cognate.languages.registry import LANGUAGES, language_of
from cognate.languages.source import Source
from cognate.store.cache import Cache
from cognate.store.decoding import decode
from cognate.store.workers import Workers
from cognate.workspace.reading import PARSED_AT_ONCE, content, facts_key

_KEPT_CHARACTERS = 3_000_000
_PATIENCE_SECONDS = 30


class Sources:
    def __init__(self, cache: Cache, parser: Workers | None = None) -> None:
        """`parser` takes the long texts."""
        self.buffers: dict[str, str] = {}
        """The text of open files. It is replaced, never changed, so any thread may read it."""
        self.cache = cache
        self._parser = parser
        self._refused: dict[str, tuple[int, CognateError]] = {}
        self._lock = threading.Lock()
        self._recent: OrderedDict[tuple[str, str], tuple[Source, object]] = OrderedDict()
        self._characters = 0

    def at(self, path: str) -> Source | None:
        """A file as the editor has it, or else as it is on disk."""
        language = language_of(path)
        if language is None:
            return None
        try:
            if (text := self.buffers.get(path)) is not None:
                stale = self.latest(path, language) if len(text) > PARSED_AT_ONCE else None
                return self.known(path, language, text) or stale or self.of(path, language, text)
            status = Path(path).stat()
            stamp = status.st_mtime_ns, status.st_size
            source, known_stamp = self._recent.get((path, language.name), (None, None))
            if source and stamp == known_stamp:
                return source
            return self._keep(self.of(path, language, decode(content(path, SOURCE_BYTES))), stamp)
        except (OSError, CognateError):
            return None

    def of(self, path: str, language: Language, text: str) -> Source:
        """The source of some text, parsed now unless its facts are known."""
        if source := self.known(path, language, text):
            return source
        if self._parser is None or len(text) <= PARSED_AT_ONCE:
            return self._keep(Source(path, language, text), None)
        if (refusal := self._refused.get(path)) and refusal[0] == hash(text):
            raise CognateError(str(refusal[1]))
        try:
            job = self._parser.submit(_parse, language.name, text, timeout=_PATIENCE_SECONDS)
            facts = msgspec.msgpack.decode(job.result(), type=Facts)
        except CognateError as error:
            self._refused[path] = hash(text), error
            raise
        return self._keep(Source(path, language, text, facts), None)

    def known(self, path: str, language: Language, text: str) -> Source | None:
        """The source of some text, if it needs no parsing."""
        if (source := self.latest(path, language)) and source.text == text:
            return source
        facts = self.cache.load(facts_key(language, text), Facts)
        return None if facts is None else self._keep(Source(path, language, text, facts), None)

    def latest(self, path: str, language: Language) -> Source | None:
        """Whatever version of a file was last used."""
        return self._recent.get((path, language.name), (None, None))[0]

    def _keep(self, source: Source, stamp: object) -> Source:
        key = source.path, source.language.name
        with self._lock:
            replaced = self._recent.pop(key, None)
            self._recent[key] = source, stamp
            self._characters += len(source.text) - (len(replaced[0].text) if replaced else 0)
            while len(self._recent) > 1 and self._characters > _KEPT_CHARACTERS:
                self._characters -= len(self._recent.popitem(last=False)[1][0].text)
        return source


def _parse(language: str, text: str) -> bytes:
    return msgspec.msgpack.encode(extract(LANGUAGES[language], text))
