"""Train models/ranker.npz."""

from pathlib import Path

import click
import numpy as np
from msgspec.structs import asdict, replace

from cognate.coordinates.evidence import FEATURES
from cognate.coordinates.model import MODEL_FILE
from training.related import fitting, measures
from training.related.everyday import everyday_classes
from training.related.examples import Condition, Example, examples
from training.related.questions import Origin, lessons

_NETWORKS = 12
_ABLATIONS = {
    "names": ("name.",),
    "ancestry": ("ancestors.", "parents."),
    "members": ("methods.", "fields.", "parameters."),
    "packages": ("package.",),
    "text and vectors": ("text.", "vector.", "references."),
    "standing": ("standing.",),
}
_COLUMNS = (*Origin, "shown that are right", "hovers that show one")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--ablation", is_flag=True, help="Also retrain without each group of features.")
def main(data: Path, ablation: bool) -> None:
    """Train the ranker, and print how it does on libraries held out in turn.

    DATA holds stackoverflow/, and in repositories/ a clone of each repository of
    data/libraries.tsv, as OWNER+NAME. Wheels are downloaded.
    """
    every = [example for lesson in lessons(data) for example in examples(lesson)]
    verdicts = fitting.held_out_verdicts(every)
    weights = fitting.calibration(every, verdicts)
    model = fitting.fit(every, _NETWORKS)
    model = replace(model, calibration_weights=weights, everyday=np.array(everyday_classes(data)))
    np.savez_compressed(MODEL_FILE, **asdict(model))
    full = [example for example in every if example.condition is Condition.FULL]
    click.echo(f"Calibration: {weights.round(2)}\n\n| | {' | '.join(_COLUMNS)} |")
    click.echo("|---" * (len(_COLUMNS) + 1) + "|")
    counts = (str(sum(example.origin is origin for example in full)) for origin in Origin)
    click.echo(f"| Classes | {' | '.join(counts)} | | |")
    scored = list(zip(every, verdicts, strict=True))
    for condition in Condition:
        quality = measures.hover_quality(scored, weights, condition)
        _row(condition, measures.recalls(scored, condition) + quality)
    for name in "name", "ancestors", "vector", "rough":
        column = FEATURES.index(f"{name}.cosine")
        alone = [(example, example.evidence[:, column]) for example in full]
        _row(f"Only {name}", measures.recalls(alone))
    for name, groups in _ABLATIONS.items() if ablation else ():
        _row(f"Without {name}", _without(every, (*groups, "rough.")))


def _without(every: list[Example], groups: tuple[str, ...]) -> list[float]:
    hidden = [index for index, name in enumerate(FEATURES) if name.startswith(groups)]
    verdicts = fitting.held_out_verdicts(every, hidden)
    scored = list(zip(every, verdicts, strict=True))
    weights = fitting.calibration(every, verdicts)
    return measures.recalls(scored) + measures.hover_quality(scored, weights)


def _row(name: str, figures: list[float]) -> None:
    cells = [f"{figure:.2f}".replace("nan", "") for figure in figures] + [""] * (
        len(_COLUMNS) - len(figures)
    )
    click.echo(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
