"""`python -m training.concepts`: each step writes one of the concept model's files."""

from pathlib import Path

import click
import msgspec
import numpy as np

from cognate.books.handbook import load_handbook
from cognate.concepts.lexicon import Lexicon
from cognate.concepts.meanings import (
    HANDBOOK_VECTORS_FILE,
    StoredVectors,
    identifier_text,
    text_key,
)
from cognate.concepts.scorer import SCORER_FILE
from cognate.concepts.vocabulary import SETTINGS_FILE, VOCABULARY_FILE
from cognate.text.encoder import embed, quantise
from training.concepts.corpus import sample_project
from training.concepts.labels import read_examples, read_grades
from training.concepts.scorer import candidate_rows, fit, held_out_scores, report, term_biases
from training.concepts.settings import train_settings
from training.concepts.study import run_study
from training.concepts.words import train_words
from training.tables import read_table

_projects = click.argument("projects", type=click.Path(True, file_okay=False, path_type=Path))


@click.group()
def main() -> None:
    """PROJECTS holds one folder of source code for each project that the model card lists."""


@main.command()
@_projects
def words(projects: Path) -> None:
    """Count words across the projects and learn their topics, and the settings of terms."""
    table = read_table("concept-projects.tsv")
    folders = sorted(row["folder"] for row in table if row["use"] == "training")
    samples = {folder: sample_project(projects / folder) for folder in folders}
    VOCABULARY_FILE.write_bytes(msgspec.msgpack.encode(train_words(samples, load_handbook())))
    lexicon = Lexicon(load_handbook())
    np.save(SETTINGS_FILE, train_settings(list(samples.values()), lexicon, read_grades()))


@main.command()
def vectors() -> None:
    """Embed the handbook. Run it after editing an entry or changing the encoder."""
    texts = [entry.text for entry in Lexicon(load_handbook()).entries]
    stored = StoredVectors(list(map(text_key, texts)), quantise(embed(texts)))
    HANDBOOK_VECTORS_FILE.write_bytes(msgspec.msgpack.encode(stored))


@main.command()
@_projects
def scorer(projects: Path) -> None:
    """Fit the scorer to the labels, and print how it does on held-out projects."""
    examples, grades = list(read_examples(projects)), read_grades()
    texts = [text for example in examples if (text := identifier_text(example.identifier))]
    embedded = dict(zip(texts, embed(texts), strict=True))
    rows = candidate_rows(examples, Lexicon(load_handbook()), grades, embedded)
    scores = held_out_scores(rows)
    SCORER_FILE.write_bytes(msgspec.msgpack.encode(fit(rows, grades, term_biases(rows, scores))))
    deserving = sum(bool(example.terms) for example in examples)
    click.echo(f"{len(examples)} identifiers, of which {deserving} deserve a concept")
    click.echo(report(rows, scores, deserving))


@main.command()
@_projects
def study(projects: Path) -> None:
    """Score hovers and lenses. Here PROJECTS holds the three projects of the study."""
    click.echo(run_study(projects))


main()
