"""Build models/packs/java.pack and python.pack."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click
from msgspec.structs import replace

from cognate.index.library import Library
from cognate.index.packs import Pack, encode_pack
from cognate.store.models import MODELS
from cognate.text.encoder import embed, quantise
from cognate.text.location import Location
from training.packs.concepts import link_concepts
from training.packs.java import java_library
from training.packs.python import python_library

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.option("--jdk", type=_FOLDER, help="JDK 17's src.zip, unpacked.")
@click.option("--python-docs", type=_FOLDER, help="This Python's documentation, as HTML.")
def main(jdk: Path | None, python_docs: Path | None) -> None:
    """Build the pack of each language whose source is given."""
    if python_docs:
        with TemporaryDirectory() as scratch:
            _write(python_library(python_docs, Path(scratch)))
    if jdk:
        _write(java_library(jdk))


def _write(library: Library) -> None:
    vectors = quantise(embed([found.text for found in library.classes]))
    classes = [
        replace(c, summary="", location=Location(url=c.location.url)) for c in library.classes
    ]
    wordless = replace(library, classes=classes, concepts=link_concepts(library))
    path = MODELS / "packs" / f"{library.language}.pack"
    path.parent.mkdir(exist_ok=True)
    scratch = path.with_suffix(".part")
    size = scratch.write_bytes(encode_pack(Pack(wordless, vectors)))
    scratch.replace(path)
    click.echo(f"{path.name}: {len(classes):,} classes, {size:,} bytes")


if __name__ == "__main__":
    main()
