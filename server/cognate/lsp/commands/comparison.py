"""The page that compares two classes."""

from collections.abc import Iterator, Sequence

from cognate.analysis.classes import worth_listing
from cognate.analysis.compare import Comparison, Side, compare
from cognate.lsp.commands.classes import class_choice
from cognate.lsp.commands.messages import Choices, Page, call
from cognate.lsp.commands.request import Request
from cognate.lsp.markup import short_name
from cognate.text.location import Location

_MOST_FILES = 8


def show_comparison(request: Request) -> Page | Choices:
    """Without a second class, it offers those related to the first."""
    first, second = request.argument.first, request.argument.second
    if not second:
        found = worth_listing(request.snapshot, first)
        pairs = (
            (other, call("compare", first=first, second=other.name)) for other in found.related
        )
        choices = [class_choice(*pair) for pair in pairs]
        return Choices(f"Compare {found.subject.label} with", choices, "no class is like it")
    comparison = compare(request.snapshot, first, second)
    title = f"{comparison.first.label} and {comparison.second.label}"
    return Page(title, request.markup.page(title, _blocks(comparison, request)))


def _blocks(comparison: Comparison, request: Request) -> Iterator[str]:
    """One class after the other, not a table: the page opens in half a window."""
    markup, overlaps = request.markup, comparison.overlaps

    def listed(rows: dict[str, Sequence[str]]) -> str:
        filled = (
            (title, ", ".join(map(short_name, names))) for title, names in rows.items() if names
        )
        return "\n".join(f"- **{title}:** {markup.text(names)}" for title, names in filled)

    for side, own in (
        (comparison.first, {aspect: overlap.only_first for aspect, overlap in overlaps.items()}),
        (comparison.second, {aspect: overlap.only_second for aspect, overlap in overlaps.items()}),
    ):
        yield f"## {markup.place(side.label, side.location)}"
        yield markup.text(" · ".join(filter(None, (side.name, *side.traits, side.summary))))
        rows = {f"Own {aspect}": names for aspect, names in own.items()}
        yield listed({**rows, "Extended here by": side.subclasses})
        if side.uses:
            yield f"Used in {_uses(side, request)}"
    if shared := listed({aspect.title(): overlap.shared for aspect, overlap in overlaps.items()}):
        yield from ("## In common", shared)


def _uses(side: Side, request: Request) -> str:
    files = [
        f"{request.markup.place(request.short_path(use.path), Location(use.path))} ({use.count}×)"
        for use in side.uses[:_MOST_FILES]
    ]
    more = [f"and {len(side.uses) - _MOST_FILES} more"] if side.uses[_MOST_FILES:] else []
    return ", ".join([*files, *more])
