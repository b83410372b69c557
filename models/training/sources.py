"""Libraries for training, read by the server's own indexer."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from cognate import CognateError
from cognate.index.builder import LibraryBuilder
from cognate.index.classpath import Classpath
from cognate.index.layout import place
from cognate.index.library import Library, Role
from cognate.index.packs import load_pack
from cognate.languages.extraction import extract
from cognate.languages.registry import LANGUAGES, language_of
from cognate.store.decoding import decode


def read_library(name: str, language: str, root: Path, others: Sequence[Library] = ()) -> Library:
    """Index the files of one language below `root`, as a workspace would be."""
    outlines = {}
    for path in root.rglob("*"):
        if language_of(path.name) is LANGUAGES[language] and path.is_file():
            if path.suffix == ".pyi" and path.with_suffix(".py").exists():
                continue
            with contextlib.suppress(CognateError):
                text = decode(path.read_bytes())
                outlines[str(path)] = extract(LANGUAGES[language], text).outline
    roots = (str(root),)
    builder = LibraryBuilder(name, language, Role.WORKSPACE, roots)
    return builder.build(place(language, roots, outlines), others)


def pack_classpath(language: str) -> Classpath:
    """A language's shipped standard library alone."""
    pack = load_pack(language)
    if pack is None:
        raise CognateError(f"build the {language} pack first: python -m training.packs")
    return Classpath(language, [pack[0]], dict([pack]))
