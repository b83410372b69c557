"""`cognate hover`."""

import contextlib
import re
from concurrent.futures import wait
from functools import cache

import click

from cognate import CognateError
from cognate.analysis.buffer import Buffer, position_in_code, read_buffer
from cognate.analysis.hover import Hover, hover
from cognate.cli.classes import related_json
from cognate.cli.output import answer_each, json_option, place, say
from cognate.cli.session import with_workspace
from cognate.concepts.concept import Concept
from cognate.languages.registry import language_of
from cognate.workspace.batch import index_completely
from cognate.workspace.discovery import canonical
from cognate.workspace.workspace import Workspace

_POSITION = re.compile(r"(.+):(\d{1,9}):(\d{1,9})", re.S)


@click.command("hover", epilog="Example: cognate hover src/model.py:12:5")
@click.argument("positions", metavar="FILE:LINE:COLUMN...", nargs=-1, required=True)
@json_option
@with_workspace
def hover_command(workspace: Workspace, positions: tuple[str, ...], as_json: bool) -> None:
    """Show what an editor shows at each position. Lines and columns count from 1."""
    buffer_at = cache(read_buffer)
    buffers: dict[str, Buffer] = {}
    sources = []
    for position in positions:
        with contextlib.suppress(CognateError):
            if (path := parse_position(position)[0]) not in buffers:
                sources += buffer_at(path).sources(workspace.sources)
                buffers[path] = buffer_at(path)
    if buffers:
        pages = [path for path in buffers if not language_of(path)]
        index_completely(workspace, (), sources, pages)

    def answer(position: str) -> Hover | None:
        path, line, column = parse_position(position)
        buffer = buffer_at(path)
        line, column = position_in_code(buffer, line, column)
        result = hover(workspace.snapshot, buffer, line, column)
        if result and result.pending:
            wait([result.pending])
            result = hover(workspace.snapshot, buffer, line, column)
        return result

    answer_each(positions, "position", answer, _to_json if as_json else None, _show)


def parse_position(position: str) -> tuple[str, int, int]:
    """The file, and the line and column from 0."""
    match = _POSITION.fullmatch(position)
    if not match or int(match[2]) < 1 or int(match[3]) < 1:
        raise CognateError("give a position as FILE:LINE:COLUMN, counting from 1")
    return canonical(match[1]), int(match[2]) - 1, int(match[3]) - 1


def concept_json(concept: Concept) -> dict[str, object]:
    return {
        "name": concept.name,
        "definition": concept.definition,
        "source": concept.source,
        "location": place(concept.location),
        "score": round(concept.score, 4),
    }


def show_concept(concept: Concept) -> None:
    title = f"{concept.symbol}: {concept.name}" if concept.symbol else concept.name
    say((title, "bold green"), (f" ({concept.source})", "dim"), indent=2)
    say(f"“{concept.definition}”" if concept.quoted else concept.definition, indent=4)


def _to_json(result: Hover | None) -> object:
    return {
        "identifier": result.identifier if result else None,
        "class": result.subject.name if result and result.subject else None,
        "related": related_json(result.related if result else ()),
        "concepts": [concept_json(concept) for concept in result.concepts] if result else [],
    }


def _show(result: Hover | None) -> None:
    if result is None or result.is_silent:
        say((f"{result.identifier}: nothing to show" if result else "No name is there.", "dim"))
        return
    say((result.identifier, "bold"))
    if result.subject and result.related:
        say(f"Related to {result.subject.short_name}", indent=2)
        for other in result.related:
            say((other.label, "cyan"), *(f" · {reason}" for reason in other.reasons), indent=4)
    for concept in result.concepts:
        show_concept(concept)
