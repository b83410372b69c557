"""Measure `cognate similar` on files that implement one model in two languages."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import click
import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from cognate.analysis.buffer import read_buffer
from cognate.analysis.similar import SimilarFiles
from cognate.text.words import split_identifier
from training.graph.corpora import FOLDER, opened
from training.tables import read_table

Ranking = Callable[[str], list[str]]


@click.command()
@click.argument("clones", type=FOLDER)
def main(clones: Path) -> None:
    """CLONES holds the repositories of data/similar-files.tsv, each as OWNER+NAME."""
    rows = read_table("similar-files.tsv")
    listed = sorted({row[column] for row in rows for column in ("file", "partner")} - {"-"})
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        hidden = {name: _hide(clones / name.replace("/", "+", 1), name, folder) for name in listed}
        with opened(folder) as workspace:
            files = SimilarFiles(workspace)
            rankings: dict[str, Ranking] = {
                "TF-IDF": _tf_idf(sorted(hidden.values())),
                "Cognate": lambda path: [found.path for found in files.like(read_buffer(path), 3)],
            }
            click.echo(f"{len(listed)} files")
            for part in ("tuning", "test"):
                pairs = [(row["file"], row["partner"]) for row in rows if row["set"] == part]
                queries = [*pairs, *(pair[::-1] for pair in pairs)]
                for method, rank in rankings.items():
                    tops = [(query, hidden[want], rank(hidden[query])) for query, want in queries]
                    first = np.mean([top[:1] == [want] for _, want, top in tops])
                    missed = [query for query, want, top in tops if want not in top]
                    click.echo(
                        f"{part}, {len(pairs)} pairs, {method}: first {first:.1%}, "
                        f"top three {1 - len(missed) / len(tops):.1%}"
                    )
                click.echo("".join(f"  missed: {query}\n" for query in missed), nl=False)


def _hide(file: Path, name: str, folder: Path) -> str:
    hidden = folder / f"{hashlib.sha256(name.encode()).hexdigest()[:10]}{file.suffix}"
    return str(shutil.copyfile(file, hidden))


def _tf_idf(paths: Sequence[str]) -> Ranking:
    """The baseline: identifiers split into words, with sublinear counts."""
    vectoriser = TfidfVectorizer(analyzer=split_identifier, sublinear_tf=True)
    matrix = vectoriser.fit_transform([read_buffer(path).text for path in paths])

    def rank(path: str) -> list[str]:
        scores = (matrix @ matrix[paths.index(path)].T).toarray().ravel()
        return [paths[index] for index in np.argsort(-scores)[:4] if paths[index] != path][:3]

    return rank


if __name__ == "__main__":
    main()
