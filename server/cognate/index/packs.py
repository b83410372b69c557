"""The shipped standard libraries: names, counts and vectors in one compressed record."""

import zlib
from functools import cache

import msgspec

from cognate.index.library import Library
from cognate.store.models import MODELS
from cognate.text.encoder import Vectors, dequantise


class Pack(msgspec.Struct, frozen=True):
    library: Library
    vectors: bytes
    """One row for each class, from `encoder.quantise`."""


def encode_pack(pack: Pack) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(pack), 9)


@cache
def load_pack(language: str) -> tuple[Library, Vectors] | None:
    """The standard library of a language, where one is shipped."""
    path = MODELS / "packs" / f"{language}.pack"
    if not path.is_file():
        return None
    pack = msgspec.msgpack.decode(zlib.decompress(path.read_bytes()), type=Pack)
    return pack.library, dequantise(pack.vectors)
