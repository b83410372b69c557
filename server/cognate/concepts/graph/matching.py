"""Which concept of a graph a name stands for."""

import numpy as np
from numpy.typing import NDArray

from cognate.concepts.phrases import phrase_words
from cognate.text.encoder import Vectors
from cognate.text.spelling import GREEK

THRESHOLD = 0.7
"""The least similarity of a link. The paper chose it, and it suits our encoder too."""

_BLOCK = 512
_LETTER_NAMES = {letter: name for name, letter in reversed(GREEK.items()) if name.islower()}


def name_text(name: str) -> str:
    """An identifier as words to embed, with Greek letters spelt out."""
    spelt = "".join(f" {_LETTER_NAMES[c]} " if c in _LETTER_NAMES else c for c in name)
    return " ".join(phrase_words(spelt))


def nearest(queries: Vectors, targets: Vectors) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """For each query, the most similar target and the similarity, which is -1 with no targets."""
    best = np.zeros(len(queries), np.intp)
    similarity = np.full(len(queries), -1, np.float32)
    for start in range(0, len(queries) if len(targets) else 0, _BLOCK):
        block = queries[start : start + _BLOCK] @ targets.T
        best[start : start + _BLOCK] = block.argmax(axis=1)
        similarity[start : start + _BLOCK] = block.max(axis=1)
    return best, similarity
