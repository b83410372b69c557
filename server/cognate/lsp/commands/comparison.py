"""The page that compares two classes."""

from collections.abc import Iterable, Iterator

from cognate.analysis import classes
from cognate.analysis.compare import Comparison, Side, compare
from cognate.lsp.commands.classes import LISTED, class_choice
from cognate.lsp.commands.messages import Choices, Page, call
from cognate.lsp.commands.request import Request
from cognate.text.location import Location

_MOST_FILES = 8


def show_comparison(request: Request) -> Page | Choices:
    """Without a second class, it offers those related to the first."""
    first, second = request.argument.first, request.argument.second
    if not second:
        found = classes.related(request.snapshot, first, LISTED)
        pairs = (
            (other, call("compare", first=first, second=other.name)) for other in found.related
        )
        choices = [class_choice(*pair) for pair in pairs]
        return Choices(f"Compare {found.subject.label} with", choices, "no class is like it")
    comparison = compare(request.snapshot, first, second)
    title = f"{comparison.first.label} and {comparison.second.label}"
    lines = [f"# {request.markup.text(title)}", "", *_lines(comparison, request)]
    return Page(title, "\n".join(lines) + "\n")


def _lines(comparison: Comparison, request: Request) -> Iterator[str]:
    markup, sides = request.markup, (comparison.first, comparison.second)

    def listed(names: Iterable[str]) -> str:
        return markup.text(", ".join(names))

    rows = {
        "Full name": [markup.text(side.name) for side in sides],
        "Summary": [markup.text(side.summary) for side in sides],
        "Traits": [listed(side.traits) for side in sides],
        **{
            f"Own {aspect}": [listed(overlap.only_first), listed(overlap.only_second)]
            for aspect, overlap in comparison.overlaps.items()
        },
        "Used here": [_uses(side, request) for side in sides],
        "Extended by": [listed(side.subclasses) for side in sides],
    }
    yield f"| | {' | '.join(markup.place(side.label, side.location) for side in sides)} |"
    yield "|---|---|---|"
    for heading, cells in rows.items():
        if any(cells):
            yield f"| {heading} | {' | '.join(cell or '–' for cell in cells)} |"
    for aspect, overlap in comparison.overlaps.items():
        if overlap.shared:
            yield f"\n## Shared {aspect} ({len(overlap.shared)})\n\n{listed(overlap.shared)}"


def _uses(side: Side, request: Request) -> str:
    files = [
        f"{request.markup.place(request.relative(use.path), Location(use.path))} ({use.count}×)"
        for use in side.uses[:_MOST_FILES]
    ]
    more = [f"and {len(side.uses) - _MOST_FILES} more"] if side.uses[_MOST_FILES:] else []
    return ", ".join([*files, *more])
