"""Identifiers and terms as the sentence encoder sees them. The handbook's vectors ship."""

import zlib
from collections.abc import Mapping
from functools import lru_cache

import msgspec
import numpy as np
from msgspec import Struct

from cognate.books.records import Origin
from cognate.concepts.lexicon import Lexicon
from cognate.languages.documentation import summarise
from cognate.languages.facts import Kind
from cognate.languages.identifier import Identifier
from cognate.store.models import MODELS
from cognate.text.encoder import DIMENSIONS, ENCODER_ID, Vectors, dequantise
from cognate.text.words import split_identifier

HANDBOOK_VECTORS_FILE = MODELS / "handbook-vectors.msgpack"


class StoredVectors(Struct):
    keys: list[int]
    """The `text_key` of each row, so that an edited entry merely has no vector."""
    rows: bytes


def identifier_text(identifier: Identifier) -> str | None:
    """What to embed for a definition; None where a vector would not help."""
    if identifier.kind > Kind.FUNCTION or not (doc := summarise(identifier.doc, identifier.name)):
        return None
    return f"{' '.join(split_identifier(identifier.name))}: {doc}"


def term_vectors(lexicon: Lexicon, vectors: Mapping[str, Vectors]) -> Vectors:
    """One row for each of a book's terms; zero where its vector is not known."""
    if lexicon.book.origin is Origin.HANDBOOK:
        return _shipped_vectors(lexicon)
    unknown = np.zeros(DIMENSIONS, np.float32)
    rows = [vectors.get(entry.text, unknown) for entry in lexicon.entries]
    return np.array(rows, np.float32).reshape(-1, DIMENSIONS)


def text_key(text: str) -> int:
    return zlib.crc32(f"{ENCODER_ID}:{text}".encode())


@lru_cache(maxsize=1)
def _shipped_vectors(lexicon: Lexicon) -> Vectors:
    stored = msgspec.msgpack.decode(HANDBOOK_VECTORS_FILE.read_bytes(), type=StoredVectors)
    places = {key: row for row, key in enumerate(stored.keys)}
    with_unknown = dequantise(stored.rows + bytes(DIMENSIONS))
    return with_unknown[[places.get(text_key(entry.text), -1) for entry in lexicon.entries]]
