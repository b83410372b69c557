"""Compare our encoder with int8 MiniLM, on libraries that neither was tuned on."""

import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import click
import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from cognate.text import encoder
from cognate.text.encoder import Vectors
from training.encoder import texts
from training.related.libraries import indexed, sources, unpacked
from training.related.questions import labelled

Embed = Callable[[Sequence[str]], Vectors]

_LIBRARIES = (
    *("agrona", "commons-codec", "commons-text", "jgrapht", "httpcore", "smile"),
    *("aiohttp", "arch", "gpytorch", "linearmodels", "optuna", "peewee", "urwid", "werkzeug"),
)
_MOST_QUERIES = 1000
_MOST_OF_A_CONCEPT = 3


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("trained", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path, trained: Path) -> None:
    """TRAINED is the folder that fit.py wrote."""
    held_out = [source for source in sources("ranker") if source.name in _LIBRARIES]
    documented = [pair for s in held_out for pair in texts.documented(unpacked(data, s) / "code")]
    random.Random(0).shuffle(documented)
    seen: Counter[str] = Counter()
    implied = []
    for _, text, term in texts.named_concepts(documented):
        seen[term.name] += 1
        implied += [(text, term)] * (seen[term.name] <= _MOST_OF_A_CONCEPT)
    terms = [term for chapter in texts.chapters() for term in chapter]
    names, summaries = zip(*documented[:_MOST_QUERIES], strict=True)
    click.echo("| Encoder | Siblings | Implied concept | Summary of a name | ms a text |")
    click.echo("|---" * 5 + "|")
    for title, embed in ("MiniLM, int8", encoder.embed), ("Ours", _trained(trained)):
        recalls = []
        for source in held_out:
            library = indexed(data, source)
            vectors = embed([found.text for found in library.classes])
            for question in labelled("related-labels", source.name):
                closest = [n for n, grade in question.grades.items() if grade == 2]
                if wanted := {library.rows[name] for name in closest if name in library.rows}:
                    nearest = np.argsort(-(vectors @ vectors[library.rows[question.subject]]))[1:6]
                    recalls.append(len(wanted.intersection(nearest)) / min(5, len(wanted)))
        concepts = _found(
            embed([text for text, _ in implied]),
            embed([texts.concept_text(term) for term in terms]),
            [terms.index(term) for _, term in implied],
        )
        started = time.process_time()
        described = embed(summaries)
        cost = (time.process_time() - started) * 1000 / len(summaries)
        matched = _found(embed(names), described, range(len(names)))
        click.echo(
            f"| {title} | {np.mean(recalls):.3f} | {concepts:.3f} | {matched:.3f} | {cost:.2f} |"
        )
    click.echo(f"| Questions | {len(recalls)} | {len(implied)} | {len(names)} | |")


def _found(queries: Vectors, documents: Vectors, answers: Sequence[int]) -> float:
    """Recall@5 of each query's one answer."""
    nearest = np.argsort(-(queries @ documents.T))[:, :5]
    return float(np.mean((nearest == np.array(answers)[:, None]).any(axis=1)))


def _trained(folder: Path) -> Embed:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(folder / "model.onnx", options)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()

    def embed(text: str) -> Vectors:
        tokens = np.array(tokenizer.encode(text).ids, np.int64)
        return np.asarray(session.run(None, {"tokens": tokens})[0])

    return lambda texts: np.array([embed(text) for text in texts])


if __name__ == "__main__":
    main()
