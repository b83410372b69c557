"""Sources that Cognate refuses to parse. Real projects stay far below each limit."""

import re
from itertools import accumulate

from cognate import CognateError

SOURCE_BYTES = 4_000_000
LINE_BYTES = 200_000
NESTING = 2_000

_QUOTED = re.compile(rb"'[^'\n]*+'|\"[^\"\n]*+\"")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"([{)]}"))
_DEPTH_STEPS = bytes.maketrans(b"([{)]}", b"\x01\x01\x01\xff\xff\xff")


def check_size(size: int, limit: int = SOURCE_BYTES) -> None:
    if size > limit:
        raise CognateError(f"the file is larger than {limit // 1_000_000} MB")


def check_source(data: bytes) -> None:
    check_size(len(data))
    if len(data) > LINE_BYTES and max(map(len, data.split(b"\n"))) > LINE_BYTES:
        raise CognateError(f"a line is longer than {LINE_BYTES:,} bytes")
    if _is_too_deep(data) and _is_too_deep(_QUOTED.sub(b"", data)):
        raise CognateError(f"brackets are nested more than {NESTING:,} deep")


def _is_too_deep(data: bytes) -> bool:
    steps = data.translate(_DEPTH_STEPS, _NOT_BRACKETS)
    return len(steps) > NESTING and max(accumulate(memoryview(steps).cast("b"))) > NESTING
