"""python -m training.symbols BOOKS SYMLINK [--teacher en_core_web_md]"""

from pathlib import Path

import click
import msgspec

from cognate.books.handbook import load_handbook
from cognate.books.reading import read_document
from cognate.books.symbols.scoring import READING_WEIGHTS
from cognate.books.symbols.tagging import LEXICON, lexicon
from cognate.concepts.symbols.naming import TOPIC_WEIGHTS
from training.symbols.labels import labelled_readings, labelled_topics, written_examples
from training.symbols.lexicon import count, sample_sentences, teach
from training.symbols.scorer import train
from training.symbols.symlink import symlink_examples

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("books", type=_FOLDER)
@click.argument("symlink", type=_FOLDER)
@click.option("--teacher", help="A spaCy pipeline. Without one the lexicon is kept as it is.")
def main(books: Path, symlink: Path, teacher: str | None) -> None:
    """BOOKS holds a folder for each book of the model card; SYMLINK holds Symlink's JSON files."""
    shelves = {
        book.name: [
            read_document(path, path.read_bytes())
            for path in sorted(book.rglob("*"))
            if path.suffix in (".md", ".ipynb")
        ]
        for book in sorted(books.iterdir())
    }
    if teacher:
        texts = (*shelves.values(), load_handbook().documents)
        tagged = [pair for text in texts for pair in teach(teacher, sample_sentences(text))]
        LEXICON.write_bytes(msgspec.json.encode(count(tagged)))
        lexicon.cache_clear()
        click.echo(f"{len(tagged)} sentences, {len(lexicon().words)} words and endings")
    linked = [e for file in sorted(symlink.glob("*.json")) for e in symlink_examples(file)]
    readings = {name: list(labelled_readings(documents)) for name, documents in shelves.items()}
    topics = {name: list(labelled_topics(documents)) for name, documents in shelves.items()}
    train(READING_WEIGHTS, readings, list(written_examples()), linked)
    train(TOPIC_WEIGHTS, topics, [], [])


main()
