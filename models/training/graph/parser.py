"""Train the shipped spaCy pipeline on technical prose that an official pipeline has parsed."""

import random
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click
import spacy
from spacy.cli.init_config import init_config
from spacy.cli.train import train
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from cognate.books.records import Book
from cognate.concepts.graph.cleaning import SPAN, sentences_of
from cognate.concepts.graph.parsing import tokenise
from cognate.store.models import MODELS
from training.graph.corpora import FOLDER, read_book

SENTENCES_PER_BOOK = 14_000
DEVELOPMENT_SENTENCES = 500
HELD_OUT_SENTENCES = 3_000
SETTINGS = {
    "training.max_steps": 3600,
    "training.eval_frequency": 600,
    "training.patience": 0,
    "training.dropout": 0.05,
    "training.optimizer.use_averages": True,
    "training.batcher.size.start": 300,
    "training.batcher.size.stop": 1200,
}


_MARKUP = re.compile(r"[\\{}|=<>#`$]")
_WHOLE = re.compile(r"[A-Z$`].*[.:?!)]")


@click.command()
@click.argument("held_out", type=FOLDER)
@click.argument("books", type=FOLDER, nargs=-1)
@click.option("--teacher", "teacher_name", default="en_core_web_md", show_default=True)
def main(held_out: Path, books: tuple[Path, ...], teacher_name: str) -> None:
    """Train on BOOKS, if any are given, and measure agreement with the teacher on HELD_OUT."""
    teacher = spacy.load(teacher_name, exclude=["ner", "lemmatizer"])
    if books:
        distil(teacher, [_prose(read_book(folder)) for folder in books])
    report_agreement(teacher, spacy.load(MODELS / "parser"), _prose(read_book(held_out)))


def distil(teacher: Language, books: Iterable[Sequence[str]]) -> None:
    sentences = _sample([s for book in books for s in _sample(book, SENTENCES_PER_BOOK)], None)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        parts = {
            "dev": sentences[:DEVELOPMENT_SENTENCES],
            "train": sentences[DEVELOPMENT_SENTENCES:],
        }
        for name, part in parts.items():
            parsed = DocBin(["ORTH", "TAG", "HEAD", "DEP"], docs=_parse(teacher, part))
            parsed.to_disk(folder / f"{name}.spacy")
            click.echo(f"{name}: {len(part)} sentences, {sum(map(len, parsed.tokens))} tokens")
        config = init_config(pipeline=["tagger", "parser"], optimize="efficiency", silent=True)
        config["training"]["optimizer"]["learn_rate"] = {
            "@schedules": "warmup_linear.v1",
            "initial_rate": 0.003,
            "warmup_steps": 200,
            "total_steps": 4200,
        }
        config.to_disk(folder / "config.cfg")
        paths = {f"paths.{name}": str(folder / f"{name}.spacy") for name in parts}
        train(folder / "config.cfg", folder, overrides=SETTINGS | paths)
        student = spacy.load(folder / "model-last")
    _save(student, MODELS / "parser")


def report_agreement(teacher: Language, student: Language, held_out: Sequence[str]) -> None:
    sentences = _sample(held_out, HELD_OUT_SENTENCES)
    pairs = zip(_parse(student, sentences), _parse(teacher, sentences), strict=True)
    scores = spacy.scorer.Scorer(student).score([Example(*pair) for pair in pairs])
    for measure in ("tag_acc", "dep_uas", "dep_las"):
        click.echo(f"{measure}: {scores[measure]:.3f}")
    for relation in ("root", "nsubj", "nsubjpass", "dobj", "pobj"):
        click.echo(f"{relation} F1: {scores['dep_las_per_type'][relation]['f']:.3f}")


def _prose(book: Book) -> list[str]:
    """The whole sentences that are free of stray markup."""
    passages = (passage for document in book.documents for passage in document.passages)
    sentences = (sentence for passage in passages for sentence in sentences_of(passage))
    return [s for s in sentences if _WHOLE.fullmatch(s) and not _MARKUP.search(SPAN.sub("", s))]


def _sample(sentences: Sequence[str], count: int | None) -> list[str]:
    distinct = list(dict.fromkeys(sentences))
    random.Random(0).shuffle(distinct)
    return distinct[:count]


def _parse(pipeline: Language, sentences: Iterable[str]) -> Iterator[Doc]:
    return pipeline.pipe((tokenise(pipeline, sentence) for sentence in sentences), batch_size=128)


def _save(student: Language, folder: Path) -> None:
    """Keep the weights, and drop the training text's words and the scratch paths."""
    student.config["paths"].update(train=None, dev=None)
    shutil.rmtree(folder, ignore_errors=True)
    student.to_disk(folder, exclude=["strings"])
    labels = [label for labels in student.pipe_labels.values() for label in labels]
    spacy.strings.StringStore(labels).to_disk(folder / "vocab" / "strings.json")


if __name__ == "__main__":
    main()
