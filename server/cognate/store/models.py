"""Where the trained files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

MODELS = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parents[1] / "models"
"""The wheel carries models/ inside the package; a checkout keeps it at the top."""

REQUIRED_MODELS = (
    "concept-scorer.msgpack",
    "concept-settings.npy",
    "concept-words.msgpack",
    "handbook",
    "handbook-graph",
    "handbook-vectors.msgpack",
    "linker.json",
    "packs/java.pack",
    "packs/python.pack",
    "parser",
    "ranker.npz",
    "symbols",
)
