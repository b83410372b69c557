"""Reproduce Cao and Fairbanks (2019) on Epirecipes."""

import shutil
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

import click
import numpy as np

from cognate.analysis.book_comparison import Side, compare_books
from cognate.analysis.code_names import code_paths, names_in_files
from cognate.analysis.graph import book_graph, builder_for
from cognate.concepts.graph.clustering import THEME_RADIUS, find_themes, find_variants, reduce
from cognate.concepts.graph.matching import THRESHOLD, name_text
from cognate.concepts.graph.statements import IN_THEME, SEE_ALSO, STANDS_FOR
from cognate.store.progress import ignore_progress
from cognate.text.encoder import Vectors, embed
from cognate.workspace.workspace import Workspace
from training.graph.corpora import FOLDER, opened
from training.graph.linking import Curve, authors_curves, labelled_curves
from training.graph.plots import plot_clusters, plot_curves

PAPER_CONDUCTANCE = {0.2: 0.0285, 0.3: 0.0114, 0.4: 0.0089, 0.5: 0.0086, 0.6: 0.0085}
PAPER_CONDUCTANCE |= {0.7: 0.0084, 0.8: 0.0084}


class Corpus:
    """A workspace as the paper sees it: subjects, objects, and the bare names of its code."""

    def __init__(self, workspace: Workspace) -> None:
        self.side = Side(workspace, "workspace")
        self.network = book_graph(workspace, "workspace")
        self.subjects, self.objects = _ends(self.side)
        snapshot = workspace.snapshot
        names = names_in_files(snapshot, code_paths(snapshot), ignore_progress)
        vectors = builder_for(workspace, ignore_progress).embed
        self.names = vectors(sorted({name_text(name.name) for name in names} - {""}))
        self.object_vectors = vectors(self.objects)


@click.command()
@click.argument("clones", type=FOLDER)
@click.option(
    "--labels", type=click.Path(exists=True, path_type=Path), help="Labelled identifiers."
)
@click.option("--plots", type=FOLDER, default="docs/images", show_default=True)
def main(clones: Path, labels: Path | None, plots: Path) -> None:
    """CLONES holds, each as OWNER+NAME: epirecipes/epicookbook, jpfairbanks/SemanticModels.jl,
    h-Klok/StatsWithJuliaBook and OpenIntroStat/openintro-statistics."""
    cookbook = clones / "epirecipes+epicookbook"
    epidemics = _corpus(
        cookbook.glob("_chapters/**/intro.md"), cookbook.glob("updatedJulia/*/*.jl")
    )
    statistics = _corpus(
        clones.glob("OpenIntroStat+openintro-statistics/ch_*/TeX/ch_*.tex"),
        clones.glob("h-Klok+StatsWithJuliaBook/*_chapter/*.jl"),
    )
    with opened(cookbook) as workspace:
        whole = Corpus(workspace)
        _counts({"Chapter introductions": epidemics, "Whole repository": whole})
        curves, baselines = authors_curves(
            workspace.snapshot, clones / "jpfairbanks+SemanticModels.jl"
        )
        panels = {"The authors' 126 labels": curves}
        if labels:
            panels["Model-labelled identifiers"] = labelled_curves(
                workspace.snapshot, whole.objects, labels
            )
    _clusters(whole.subjects, plots / "knowledge-graph-clusters.png")
    plot_curves(panels, plots / "knowledge-graph-links.png")
    _links(panels)
    accuracies = baselines | {method: curve.at(-1)[1] for method, curve in curves.items()}
    _table(["On the authors' labels", "Accuracy"], ([k, f"{v:.0%}"] for k, v in accuracies.items()))
    _conductance(epidemics, statistics)


def _corpus(*files: Iterable[Path]) -> Corpus:
    with tempfile.TemporaryDirectory() as scratch:
        for number, file in enumerate(sorted(file for group in files for file in group)):
            shutil.copyfile(file, Path(scratch, f"{number:03}{file.suffix}"))
        with opened(Path(scratch)) as workspace:
            return Corpus(workspace)


def _ends(side: Side) -> tuple[list[str], list[str]]:
    labels = {node.id: node.label for node in side.concepts}
    parsed = [edge for edge in side.edges if edge.label not in (IN_THEME, SEE_ALSO, STANDS_FOR)]
    subjects = sorted({labels[edge.source] for edge in parsed if edge.source in labels})
    return subjects, sorted({labels[edge.target] for edge in parsed if edge.target in labels})


def _edges_above(names: Vectors, objects: Vectors, threshold: float) -> int:
    return int(np.count_nonzero(names @ objects.T >= threshold))


def _counts(corpora: Mapping[str, Corpus]) -> None:
    rows = [["The paper", 93, 115, "", "", "4,000 to 13,000"]]
    for title, corpus in corpora.items():
        links = [_edges_above(corpus.names, corpus.object_vectors, t) for t in (0.8, 0.7, 0.2)]
        themes = sum(node.kind == "theme" for node in corpus.network.nodes)
        sizes = len(corpus.subjects), len(corpus.objects), themes, len(corpus.network.edges)
        rows.append([title, *sizes, " / ".join(f"{count:,}" for count in links)])
    _table(
        ["", "Subjects", "Objects", "Themes", "Text edges", "Code edges at 0.8 / 0.7 / 0.2"], rows
    )


def _clusters(subjects: list[str], file: Path) -> None:
    vectors = embed(subjects)
    clusterings = {
        "DBSCAN alone": find_variants(vectors, THEME_RADIUS),
        "UMAP, then DBSCAN": find_themes(vectors),
    }
    plot_clusters(reduce(vectors), subjects, clusterings, file)
    rows = []
    for title, clusters in clusterings.items():
        examples = ("; ".join(subjects[m] for m in members[:5]) for members in clusters[:3])
        held = f"{sum(map(len, clusters))} of {len(subjects)}"
        rows.append([title, len(clusters), held, "<br>".join(examples)])
    _table(["", "Clusters", "Subjects in one", "Examples"], rows)


def _links(panels: Mapping[str, Mapping[str, Curve]]) -> None:
    thresholds = (0.3, 0.5, THRESHOLD, 0.9)
    rows = (
        [title, method, *("{:.2f} / {:.2f}".format(*curve.at(t)) for t in thresholds)]
        for title, curves in panels.items()
        for method, curve in curves.items()
    )
    _table(["Precision / recall", "", *map(str, thresholds)], rows)


def _conductance(first: Corpus, second: Corpus) -> None:
    comparison = compare_books(first.side, second.side)
    ours = {cut.threshold: cut.conductance[0] for cut in comparison.cuts}
    rows = []
    for threshold, reported in PAPER_CONDUCTANCE.items():
        cut = _edges_above(first.names, second.object_vectors, threshold)
        cut += _edges_above(second.names, first.object_vectors, threshold)
        within = len(first.network.edges) + _edges_above(
            first.names, first.object_vectors, threshold
        )
        rows.append([threshold, reported, f"{cut / (cut + 2 * within):.4f}", ours[threshold]])
    _table(["Threshold", "The paper", "Its rule, here", "`books compare`"], rows)
    click.echo("Shares: " + " and ".join(f"{share.share:.1%}" for share in comparison.shares))
    click.echo("Bridges: " + "; ".join(bridge.concepts[0].label for bridge in comparison.bridges))


def _table(header: list[str], rows: Iterable[Iterable[object]]) -> None:
    lines = [header, ["---"] * len(header), *rows]
    click.echo("".join(f"| {' | '.join(map(str, line))} |\n" for line in lines))


if __name__ == "__main__":
    main()
