"""What hovers show for 100 random public classes of libraries that nothing was trained on."""

import random
from collections import Counter
from pathlib import Path

import click

from cognate.coordinates.profiles import public_package
from cognate.coordinates.ranker import Ranker
from cognate.index.library import Class, Library
from cognate.languages.facts import HIDDEN
from training.related.libraries import Source, classpath_of, sources
from training.related.questions import labelled

_CLASSES = 100
_SHOWN = 5


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """Score hovers against data/related-study.tsv. A pair that it lacks is listed, and is wrong."""
    _report(data, sources("study"))


def sample(library: Library, count: int) -> list[Class]:
    public = [
        found
        for found in library.classes
        if not found.traits & HIDDEN and "._" not in public_package(found, library)
    ]
    return random.Random(0).sample(public, count)


def _report(data: Path, studied: list[Source]) -> None:
    rows: dict[str, Counter[str]] = {}
    for index, source in enumerate(studied):
        classpath = classpath_of(data, source)
        ranker, counts = Ranker(classpath, {}), Counter[str]()
        grades = {q.subject: q.grades for q in labelled("related-study", source.name)}
        for found in sample(classpath.libraries[0], len(range(index, _CLASSES, len(studied)))):
            shown = [other.name for other in ranker.shown(found, _SHOWN)]
            judged = grades.get(found.name, {})
            right = sum(judged.get(name, 0) > 0 for name in shown)
            counts.update(classes=1, speaks=bool(shown), shown=len(shown), right=right)
            if unjudged := [name for name in shown if name not in judged]:
                click.echo(f"Not judged for {found.name}: {' '.join(unjudged)}", err=True)
        rows[source.name] = counts
    rows["All"] = sum(rows.values(), Counter())
    click.echo("\n| Library | Classes | Hovers that show one | Classes shown | True siblings |")
    click.echo("|---" * 5 + "|")
    for name, counts in rows.items():
        speaks, true = counts["speaks"] / counts["classes"], counts["right"] / counts["shown"]
        click.echo(
            f"| {name} | {counts['classes']} | {speaks:.0%} | {counts['shown']} | {true:.1%} |"
        )


if __name__ == "__main__":
    main()
