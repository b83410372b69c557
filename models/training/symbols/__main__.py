"""python -m training.symbols BOOKS SYMLINK [--teacher en_core_web_md]"""

import json
from pathlib import Path

import click
import msgspec

from cognate.books.handbook import load_handbook
from cognate.books.reading import read_document
from cognate.books.symbols.scoring import READING_WEIGHTS
from cognate.books.symbols.tagging import LEXICON, lexicon
from cognate.concepts.symbols.naming import TOPIC_WEIGHTS
from training.symbols.labels import labelled_readings, labelled_topics
from training.symbols.lexicon import count, sample_sentences, teach
from training.symbols.scorer import fit, report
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
    models = ((READING_WEIGHTS, labelled_readings, linked), (TOPIC_WEIGHTS, labelled_topics, []))
    for file, labelled, borrowed in models:
        examples = {name: list(labelled(documents)) for name, documents in shelves.items()}
        click.echo(file.name)
        report(borrowed, examples)
        weights = fit(borrowed, [example for book in examples.values() for example in book])
        file.write_text(json.dumps(weights, indent=0, ensure_ascii=False) + "\n", "utf-8")


main()
