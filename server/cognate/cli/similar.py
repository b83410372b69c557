"""`cognate similar`."""

from functools import cache

import click

from cognate.analysis.buffer import read_buffer
from cognate.analysis.similar import SimilarFile, SimilarFiles
from cognate.cli.output import answer_each, json_option, say, short_path, stages
from cognate.cli.session import with_workspace
from cognate.workspace.batch import index_names
from cognate.workspace.discovery import canonical
from cognate.workspace.workspace import Workspace

_Answer = tuple[str, list[SimilarFile]]


@click.command(epilog="Example: cognate similar models/sir.jl")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(min=1), default=5, show_default=True)
@json_option
@with_workspace
def similar(workspace: Workspace, files: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Find the files and notebooks that implement the most similar model, in any language."""

    @cache
    def collection() -> SimilarFiles:
        index_names(workspace)
        with stages() as report:
            return SimilarFiles(workspace, report)

    def answer(file: str) -> _Answer:
        buffer = read_buffer(canonical(file))
        return file, collection().like(buffer, limit)

    answer_each(files, "file", answer, _to_json if as_json else None, _show)


def _to_json(answer: _Answer) -> object:
    file, found = answer
    fields = ("score", "shared", "only_here", "only_there")
    records = [{"file": each.path} | {f: getattr(each, f) for f in fields} for each in found]
    return {"file": file, "similar": records}


def _show(answer: _Answer) -> None:
    file, found = answer
    say((f"Similar to {file}" if found else f"No file here is similar to {file}.", "bold"))
    for each in found:
        say((f"{each.score:.2f}  ", "dim"), (short_path(each.path), "cyan"), indent=2)
        rows = {"shares": each.shared, "adds": each.only_there, "lacks": each.only_here}
        for label, concepts in rows.items():
            if concepts:
                say((f"{label:<7}", "dim"), "; ".join(concepts), indent=8)
