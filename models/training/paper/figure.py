"""Figure 3: how many of each classifier's top 1,000 pairs are true, by a labelled sample."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from zlib import crc32

from matplotlib.figure import Figure

from training.paper.tables import markdown
from training.paper.terms import Pair

TOP = 1_000
LABELS = Path(__file__).with_name("labels.tsv")

Rankings = Mapping[str, Sequence[Pair]]
Labels = Mapping[Pair, str]
"""Each pair is a `sibling`, a `collaborator` or `none`."""

_RELATED = ("sibling", "collaborator")
"""The paper's standard: its Table 4 calls KeyEvent and KeyListener a true pair."""
_ONE_IN = 8
_PUBLISHED = {"Code & Corpus": "86", "Code Dist. Sim.": "56", "Corpus Dist. Sim.": "28"}
_RANKS = (100, 200, 500, TOP)


def read_labels() -> Labels:
    with LABELS.open(encoding="utf-8") as lines:
        rows = csv.DictReader(lines, delimiter="\t")
        return {(row["first"], row["second"]): row["relation"] for row in rows}


def unlabelled(rankings: Rankings, labels: Labels) -> list[Pair]:
    """The sample's pairs that lack a label, in an order that hides their classifier and rank."""
    sample = {pair for ranking in rankings.values() for pair in _sample(ranking, TOP)}
    return sorted(sample - labels.keys(), key=_digest)


def figure_table(rankings: Rankings, labels: Labels) -> str:
    """Precision at each rank. F1 takes recall as 1, which it is within a list of predictions."""
    rows = []
    for method, ranking in rankings.items():
        precisions = [_precision(ranking, rank, labels, _RELATED) for rank in _RANKS]
        f1 = 200 * precisions[-1] / (100 + precisions[-1])
        strict = _precision(ranking, TOP, labels, ["sibling"])
        size = sum(pair in labels for pair in _sample(ranking, TOP))
        figures = (f"{value:.0f}" for value in (size, *precisions, strict, f1))
        rows.append((method, *figures, _PUBLISHED.get(method, "")))
    ranks = (f"P@{rank}" for rank in _RANKS)
    return markdown(("Classifier", "Labelled", *ranks, "Siblings only", "F1", "paper"), rows)


def plot(rankings: Rankings, labels: Labels, path: Path) -> None:
    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    ranks = range(_RANKS[0], TOP + 1, 50)
    for method, ranking in rankings.items():
        axes.plot(
            ranks, [_precision(ranking, rank, labels, _RELATED) for rank in ranks], label=method
        )
    axes.set(xlabel="Rank", ylabel="Precision of the sample, %", ylim=(0, 102))
    axes.legend(frameon=False, loc="center left")
    figure.savefig(path, dpi=110)


def _precision(ranking: Sequence[Pair], rank: int, labels: Labels, true: Sequence[str]) -> float:
    judged = [labels[pair] in true for pair in _sample(ranking, rank) if pair in labels]
    return 100 * fmean(judged) if judged else float("nan")


def _sample(ranking: Sequence[Pair], rank: int) -> list[Pair]:
    """Chosen by a hash of the pair, so that labels stay of use when a ranking shifts."""
    return [pair for pair in ranking[:rank] if _digest(pair) % _ONE_IN == 0]


def _digest(pair: Pair) -> int:
    return crc32(" ".join(pair).encode())
