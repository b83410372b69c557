"""`cognate books compare`."""

from pathlib import Path

from cognate.analysis.book_comparison import BookComparison, Side, compare_books
from cognate.books.shelf import list_books
from cognate.cli.output import print_json, say, stages
from cognate.cli.session import Terminal
from cognate.workspace.batch import index_names
from cognate.workspace.graphs import require_graph_extra
from cognate.workspace.workspace import Workspace


def compare_two(first: str, second: str, as_json: bool) -> None:
    require_graph_extra()
    comparison = compare_books(_side(first), _side(second))
    if as_json:
        print_json(comparison)
    else:
        _show(comparison)


def _side(book: str) -> Side:
    is_folder = Path(book).is_dir() and book not in {entry.name for entry in list_books()}
    folders = [book] if is_folder else ["."] if book == "workspace" else []
    with Workspace(folders, Terminal()) as workspace:
        index_names(workspace)
        with stages() as report:
            return Side(workspace, "workspace" if is_folder else book, report)


def _show(comparison: BookComparison) -> None:
    say(("Share of the graph", "bold"))
    for letter, share in zip("AB", comparison.shares, strict=True):
        say(
            f"{letter}  {share.share:6.1%}  {share.nodes:>7,} nodes  ",
            (share.title, "cyan"),
            indent=2,
        )
    say()
    say(("Conductance", "bold"))
    say(("threshold  edges between  from A  from B", "dim"), indent=2)
    for cut in comparison.cuts:
        sides = "  ".join(f"{value:.4f}" for value in cut.conductance)
        say(f"{cut.threshold:9.2f}  {cut.edges:13,}  {sides}", indent=2)
    say()
    say(("Bridges" if comparison.bridges else "No concept bridges the two books.", "bold"))
    for bridge in comparison.bridges:
        labels = {node.label.casefold(): node.label for node in bridge.concepts}.values()
        say((f"{bridge.similarity:.2f}  ", "dim"), " ↔ ".join(labels), indent=2)
