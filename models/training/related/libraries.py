"""The libraries of data/libraries.tsv, laid out and indexed inside a data folder."""

import io
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import msgspec
import numpy as np
from msgspec.structs import replace

from cognate.index.classpath import Classpath
from cognate.index.library import Library
from cognate.text.encoder import ENCODER_ID, dequantise, embed, quantise
from training.sources import pack_classpath, read_library
from training.tables import read_table


class Source(msgspec.Struct, frozen=True):
    name: str
    language: str
    use: str
    """What learns from it: the `ranker`, the `encoder`, both, or nothing, in the `study`."""
    source: str
    """A wheel, `NAME==VERSION`, or `OWNER/NAME@COMMIT`, cloned as repositories/OWNER+NAME."""
    code: str
    manual: str
    """Paths in the repository, with spaces between."""


def sources(use: str) -> list[Source]:
    return [Source(**row) for row in read_table("libraries.tsv") if use in row["use"].split()]


def unpacked(data: Path, source: Source) -> Path:
    """A folder that holds code/ and, where there is one, manual/."""
    target = data / "libraries" / source.name
    if not target.is_dir():
        with tempfile.TemporaryDirectory(dir=data) as scratch:
            tree = Path(scratch, "tree")
            if "==" in source.source:
                pip = [sys.executable, "-m", "pip", "download", "-q", "--only-binary=:all:"]
                subprocess.run([*pip, "--no-deps", "-d", scratch, source.source], check=True)
                zipfile.ZipFile(next(Path(scratch).glob("*.whl"))).extractall(tree / "code")
            else:
                _export(data, source.source, source.code.split(), tree / "code")
                if source.manual:
                    _export(data, source.source, [f"{source.manual}/*.rst"], tree / "manual")
            target.parent.mkdir(exist_ok=True)
            tree.rename(target)
    return target


def indexed(data: Path, source: Source) -> Library:
    folder = unpacked(data, source)
    saved = folder / "library.msgpack"
    if not saved.exists():
        packs = pack_classpath(source.language).libraries
        library = read_library(source.name, source.language, folder / "code", packs)
        saved.write_bytes(msgspec.msgpack.encode(library))
    return msgspec.msgpack.decode(saved.read_bytes(), type=Library)


def classpath_of(data: Path, source: Source) -> Classpath:
    """The library as a user who opened it would have it: embedded, and before the pack."""
    return _embedded(indexed(data, source), unpacked(data, source) / f"{ENCODER_ID}.npy")


def bare_classpath_of(data: Path, source: Source) -> Classpath:
    """The library as a binary jar would give it: no documentation and no parameter names."""
    library = indexed(data, source)
    classes = [
        replace(found, summary="", references=(), see_also=(), parameters=())
        for found in library.classes
    ]
    bare = replace(library, classes=classes, uses={})
    return _embedded(bare, unpacked(data, source) / f"{ENCODER_ID}-bare.npy")


def _embedded(library: Library, saved: Path) -> Classpath:
    if not saved.exists():
        np.save(saved, quantise(embed([found.text for found in library.classes])))
    pack = pack_classpath(library.language)
    vectors = {library: dequantise(np.load(saved).tobytes()), **pack.vectors}
    return Classpath(library.language, list(vectors), vectors)


def _export(data: Path, source: str, paths: list[str], target: Path) -> None:
    repository, commit = source.split("@")
    clone = data / "repositories" / repository.replace("/", "+")
    command = ["git", "-C", str(clone), "archive", "-0", "--format=zip", commit, "--", *paths]
    zipfile.ZipFile(io.BytesIO(subprocess.check_output(command))).extractall(target)
