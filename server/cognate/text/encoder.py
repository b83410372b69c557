"""The sentence encoder. Only worker processes and training run it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

DIMENSIONS = 384
ENCODER_ID = "all-MiniLM-L6-v2-int8"
"""Part of the key of every cached vector."""

Vectors = NDArray[np.float32]

_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_MODEL, _TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
_LONGEST_TOKENS = 64


def embed(texts: Sequence[str], folder: Path | None = None) -> Vectors:
    """One unit vector for each text, from the model in `folder` or else the fetched one."""
    encoder = _encoder(folder or fetch_encoder())
    return np.array([encoder.embed(text) for text in texts], np.float32).reshape(-1, DIMENSIONS)


@cache
def fetch_encoder() -> Path:
    """The model's folder in the Hugging Face cache. Only the first call on a machine downloads."""
    import huggingface_hub as hub

    cached = [hub.try_to_load_from_cache(_REPOSITORY, name) for name in (_TOKENIZER, _MODEL)]
    if not all(isinstance(path, str) for path in cached):
        # With no network this fails at once, where a download would retry for half a minute.
        hub.get_hf_file_metadata(hub.hf_hub_url(_REPOSITORY, _MODEL))
        cached = [hub.hf_hub_download(_REPOSITORY, name) for name in (_TOKENIZER, _MODEL)]
    return Path(str(cached[0])).parent


def quantise(vectors: Vectors) -> bytes:
    """One byte a dimension. Each row is scaled to its own peak, as only its direction matters."""
    peaks = np.maximum(np.abs(vectors).max(axis=-1, keepdims=True), 1e-9)
    return bytes(np.rint(vectors / peaks * 127).astype(np.int8).tobytes())


def dequantise(data: bytes) -> Vectors:
    """Unit rows again; a row of zeros stays zero."""
    vectors = np.frombuffer(data, np.int8).reshape(-1, DIMENSIONS).astype(np.float32)
    vectors /= np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1)[:, None]
    return vectors


class _Encoder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        import tokenizers

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            folder / _MODEL, options, ["CPUExecutionProvider"]
        )
        editable = tokenizers.Tokenizer.from_file(str(folder / _TOKENIZER))
        editable.padding = None
        editable.truncation = tokenizers.Truncation(max_length=_LONGEST_TOKENS)
        self._tokenizer = editable.compile()

    def embed(self, text: str) -> Vectors:
        """One text a run: int8 scales are set per run, so a batch would blur repeatability."""
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean: Vectors = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)


_encoder = cache(_Encoder)
