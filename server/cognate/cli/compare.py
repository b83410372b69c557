"""`cognate compare`."""

import click
from msgspec.structs import asdict

from cognate.analysis import compare as analysis
from cognate.cli.output import answer_each, json_option, place, say, short_path
from cognate.cli.session import with_workspace
from cognate.languages.registry import LANGUAGES
from cognate.workspace.batch import index_completely
from cognate.workspace.workspace import Workspace

_MOST_PLACES = 5


@click.command(epilog="Example: cognate compare ArrayList LinkedList")
@click.argument("first", metavar="CLASS")
@click.argument("second", metavar="OTHER")
@json_option
@with_workspace
def compare(workspace: Workspace, first: str, second: str, as_json: bool) -> None:
    """Show what two classes share, how they differ, and where the workspace uses each."""
    index_completely(workspace, LANGUAGES)

    def answer(names: str) -> analysis.Comparison:
        return analysis.compare(workspace.snapshot, first, second)

    answer_each([f"{first} {second}"], "classes", answer, _to_json if as_json else None, _show)


def _to_json(comparison: analysis.Comparison) -> object:
    sides = {"first": comparison.first, "second": comparison.second}
    described = {
        key: asdict(side) | {"location": place(side.location)} for key, side in sides.items()
    }
    return {**described, **comparison.overlaps}


def _show(comparison: analysis.Comparison) -> None:
    first, second = sides = comparison.first, comparison.second
    for side in sides:
        say((side.name, "bold cyan"), (f"  {', '.join(side.traits)}", "yellow"))
        if side.summary:
            say(side.summary, indent=2)
    for aspect, overlap in comparison.overlaps.items():
        _heading(aspect.title())
        _listed("Both", overlap.shared)
        _listed(f"Only {first.label}", overlap.only_first)
        _listed(f"Only {second.label}", overlap.only_second)
    _heading("In this workspace")
    for side in sides:
        total = sum(use.count for use in side.uses)
        say(
            (side.label, "cyan"),
            f": used {total}×" if total else ": no variable has this type",
            indent=2,
        )
        for line in _few([f"{short_path(use.path)} ({use.count})" for use in side.uses]):
            say((line, "dim"), indent=4)
        if side.subclasses:
            say("extended by ", ", ".join(_few(list(side.subclasses))), indent=4)


def _heading(title: str) -> None:
    say()
    say((title, "bold"))


def _listed(title: str, names: tuple[str, ...]) -> None:
    if names:
        say((title, "cyan"), (f" ({len(names)})", "dim"), indent=2)
        say(", ".join(names), indent=4)


def _few(items: list[str]) -> list[str]:
    hidden = len(items) - _MOST_PLACES
    return [*items[:_MOST_PLACES], f"and {hidden} more"] if hidden > 1 else items
