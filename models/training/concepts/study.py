"""Real hovers on random identifiers of projects that training never saw, and their lenses."""

from itertools import groupby
from pathlib import Path

from cognate.analysis.buffer import read_buffer
from cognate.analysis.hover import hover
from cognate.analysis.lenses import lenses
from cognate.workspace.batch import index_completely
from cognate.workspace.workspace import Workspace
from training.concepts.corpus import source_files
from training.tables import read_table


def run_study(projects: Path) -> str:
    """A concept that the labels do not list counts as wrong."""
    deserving = answered = shown = right = lines = lens_count = 0
    for project, group in groupby(read_table("concept-study.tsv"), lambda row: row["project"]):
        root, rows = (projects / project).resolve(), list(group)
        buffers = {path: read_buffer(str(root / path)) for path in source_files(root)}
        with Workspace([root]) as workspace:
            hovered = [buffers[path] for path in {row["path"] for row in rows}]
            sources = [source for buffer in hovered for source in buffer.sources(workspace.sources)]
            index_completely(workspace, (), sources)
            for row in rows:
                position = int(row["line"]) - 1, int(row["column"]) - 1
                result = hover(workspace.snapshot, buffers[row["path"]], *position)
                names = [concept.name for concept in result.concepts] if result else []
                deserving += row["deserves"] == "yes"
                answered += row["deserves"] == "yes" and bool(names)
                shown += len(names)
                right += len(set(names) & set(row["terms"].split("; ")))
            lines += sum(len(buffer.lines) for buffer in buffers.values())
            lens_count += sum(len(lenses(workspace.snapshot, b)) for b in buffers.values())
    return (
        f"{answered} of {deserving} deserving identifiers show a concept\n"
        f"{right} of {shown} concepts are right and worth showing\n"
        f"one lens for every {lines / lens_count:.0f} lines"
    )
