"""Where a workspace's code stands for some concepts.

Only the files with the most of the concepts' words are explained, and in them only the names
near such a word, so the cost beyond one read of each file does not grow with the workspace.
"""

import contextlib
import heapq
import string
from collections.abc import Iterable, Iterator

from msgspec import Struct

from cognate import CognateError
from cognate.analysis.buffer import Buffer, read_buffer
from cognate.analysis.code_names import code_paths
from cognate.analysis.suggestions import best_concepts, is_ignored
from cognate.concepts.concept import Concept
from cognate.concepts.phrases import name_words, stem
from cognate.index.layout import is_test
from cognate.languages.facts import Kind
from cognate.languages.limits import SOURCE_BYTES
from cognate.languages.registry import language_of
from cognate.languages.source import Source
from cognate.text.location import Location
from cognate.text.spelling import GREEK, spell
from cognate.workspace.reading import content
from cognate.workspace.snapshot import Snapshot

_FILES_OF_A_TRAIL = 30
_DOC_LENGTH = 1000
_SHORTEST_JOINED = 5
_SEPARATORS = bytes.maketrans(b"\t\n_.,([\"'", b" " * 9)
_FOLD = bytes.maketrans(
    f"{string.ascii_uppercase}z".encode(), f"{string.ascii_lowercase[:-1]}ss".encode()
)
"""To lower case, with z as s so that British and American spellings meet."""


class Use(Struct, frozen=True):
    name: str
    kind: Kind
    location: Location
    statement: str
    concept: Concept


class Trail:
    """The traces that a concept leaves in the text of code."""

    def __init__(self, phrases: Iterable[str], symbols: Iterable[str] = ()) -> None:
        stems = {stem("".join(name_words(p.partition(" (")[0]))).removesuffix("i") for p in phrases}
        self._joined = {_squeezed(s.encode()) for s in stems if len(s) >= _SHORTEST_JOINED}
        self._symbols = set(filter(None, map(spell, symbols)))
        words = {s for s in stems if 0 < len(s) < _SHORTEST_JOINED} | self._symbols
        letters = {symbol[0] for symbol in self._symbols}
        words |= {name for name, letter in GREEK.items() if letter in letters}
        forms = ((f" {w}", w.title(), w.upper()) for w in words)
        self._short = {form.encode() for group in forms for form in group}

    def strength(self, spaced: bytes, squeezed: bytes) -> int:
        """A long phrase says more than a short word, and a few mentions as much as many."""
        joined = sum(len(word) * min(squeezed.count(word), 6) for word in self._joined)
        return joined + sum(2 * min(spaced.count(word), 6) for word in self._short)

    def touches(self, name: str, text: str) -> bool:
        data = f"{name} {text}".encode(errors="replace")
        return spell(name) in self._symbols or self.strength(_spaced(data), _squeezed(data)) > 0


def find_uses(snapshot: Snapshot, trails: list[Trail]) -> list[Use]:
    """The definitions on these trails with every concept of their hovers.

    Tests come last. Before that, classes and functions come first, and then the surest.
    """
    uses: list[Use] = []
    for path in _likely_files(snapshot, trails):
        with contextlib.suppress(CognateError):
            buffer = _buffer(snapshot, path)
            for source in buffer.sources(snapshot.sources):
                uses += _uses_in(snapshot, buffer, source, trails)
    uses.sort(key=lambda use: (min(use.kind, Kind.FIELD), -use.concept.score))
    return sorted(uses, key=lambda use: is_test(use.location.path, snapshot.roots))


def _likely_files(snapshot: Snapshot, trails: list[Trail]) -> list[str]:
    strengths: list[dict[str, tuple[bool, int]]] = [{} for _ in trails]
    for path in code_paths(snapshot):
        with contextlib.suppress(CognateError):
            unsaved = snapshot.sources.buffers.get(path)
            is_plain = unsaved is None and language_of(path)
            text = content(path, SOURCE_BYTES) if is_plain else b""
            if not text or b"\0" in text[:4]:
                text = _buffer(snapshot, path).text.encode(errors="replace")
            spaced, squeezed = _spaced(text), _squeezed(text)
            for found, trail in zip(strengths, trails, strict=True):
                if strength := trail.strength(spaced, squeezed):
                    found[path] = (not is_test(path, snapshot.roots), strength)
    best = (heapq.nlargest(_FILES_OF_A_TRAIL, found, key=found.__getitem__) for found in strengths)
    return sorted({path for paths in best for path in paths})


def _uses_in(
    snapshot: Snapshot, buffer: Buffer, source: Source, trails: list[Trail]
) -> Iterator[Use]:
    """Each name once a file, where it is first explained."""
    explained: set[str] = set()
    for definition in source.definitions:
        name = definition.name
        if not name or name in explained or is_ignored(snapshot.settings, name):
            continue
        is_scope = definition.kind <= Kind.FUNCTION
        comments = source.comments
        text = source.doc(definition) if is_scope else comments.trailing(definition.offset)
        if any(trail.touches(name, f"{definition.type} {text[:_DOC_LENGTH]}") for trail in trails):
            identifier = source.describe(definition)
            location = buffer.location(*source.position(definition.offset))
            for concept in best_concepts(snapshot, [identifier]):
                explained.add(name)
                yield Use(name, definition.kind, location, identifier.statement, concept)


def _buffer(snapshot: Snapshot, path: str) -> Buffer:
    text, language = snapshot.sources.buffers.get(path), language_of(path)
    return Buffer(path, text, language) if text is not None and language else read_buffer(path)


def _spaced(text: bytes) -> bytes:
    return b" " + text.translate(_SEPARATORS)


def _squeezed(text: bytes) -> bytes:
    return text.translate(_FOLD, b" \t\r\n_-*#'")
