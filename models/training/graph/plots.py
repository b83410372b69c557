"""The figures of the reproduction."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from cognate.concepts.graph.matching import THRESHOLD
from cognate.text.encoder import Vectors
from training.graph.linking import Curve


def plot_clusters(
    points: Vectors,
    labels: Sequence[str],
    clusterings: Mapping[str, list[list[int]]],
    file: Path,
) -> None:
    """Every panel places the phrases alike, so that only the clusters differ."""
    figure = Figure(figsize=(11, 4.6), layout="constrained")
    for axes, (title, clusters) in zip(figure.subplots(1, 2), clusterings.items(), strict=True):
        axes.scatter(*points.T, s=10, color="lightgrey")
        named: list[Vectors] = []
        room = np.ptp(points, axis=0) * (0.25, 0.07)
        for members in sorted(clusters, key=len, reverse=True):
            axes.scatter(*points[members].T, s=22)
            name = min((labels[member] for member in members), key=lambda text: abs(len(text) - 14))
            centre = points[members].mean(axis=0)
            if any((abs(centre - other) < room).all() for other in named):
                continue
            named.append(centre)
            axes.annotate(
                name[:28], tuple(centre), (0, 7), textcoords="offset points", ha="center", size=8
            )
        axes.margins(0.12)
        axes.set(title=f"{title}: {len(clusters)} clusters", xticks=[], yticks=[])
    figure.savefig(file, dpi=90)


def plot_curves(panels: Mapping[str, Mapping[str, Curve]], file: Path) -> None:
    figure = Figure(figsize=(5.5 * len(panels), 4), layout="constrained")
    thresholds = np.arange(0.2, 0.96, 0.025)
    row = figure.subplots(1, len(panels), squeeze=False)[0]
    for axes, (title, curves) in zip(row, panels.items(), strict=True):
        for colour, (method, curve) in zip(("C1", "C0"), curves.items(), strict=True):
            precision, recall = np.array([curve.at(threshold) for threshold in thresholds]).T
            axes.plot(thresholds, precision, color=colour, label=f"{method}: precision")
            axes.plot(thresholds, recall, "--", color=colour, label=f"{method}: recall")
        axes.axvline(THRESHOLD, color="lightgrey", zorder=0)
        axes.set(title=title, xlabel="Threshold", ylim=(0, 1.02))
    figure.legend(*row[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    figure.savefig(file, dpi=90)
