"""`cognate concept`."""

import click

from cognate import CognateError
from cognate.analysis.concept import ConceptPage, embed_idea, find_concepts
from cognate.cli.hover import concept_json, show_concept
from cognate.cli.output import answer_each, json_option, place, say, short_place
from cognate.cli.session import with_workspace
from cognate.workspace.batch import index_names
from cognate.workspace.workspace import Workspace

_USES_OF_BEST, _USES_OF_OTHERS = 12, 3


@click.command(epilog='Example: cognate concept "bloom filter" "wait longer after each failure"')
@click.argument("ideas", metavar="IDEA...", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1, 20), default=3, show_default=True)
@json_option
@with_workspace
def concept(workspace: Workspace, ideas: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Find the concepts that each IDEA describes, and the code that uses them."""
    index_names(workspace)

    def answer(idea: str) -> tuple[str, list[ConceptPage]]:
        idea = idea.encode(errors="replace").decode()
        if pages := find_concepts(workspace.snapshot, idea, embed_idea(workspace, idea), limit):
            return idea, pages
        raise CognateError("no concept matches those words")

    answer_each(ideas, "idea", answer, _to_json if as_json else None, _show)


def _to_json(answer: tuple[str, list[ConceptPage]]) -> object:
    idea, pages = answer
    concepts = [
        {
            **concept_json(page.concept),
            "passage": page.passage,
            "licence": page.concept.licence,
            "related": [other.name for other in page.related],
            "uses": [{"name": use.name, "location": place(use.location)} for use in page.uses],
        }
        for page in pages
    ]
    return {"idea": idea, "concepts": concepts}


def _show(answer: tuple[str, list[ConceptPage]]) -> None:
    idea, pages = answer
    say((idea, "bold"))
    for page in pages:
        show_concept(page.concept)
        notes = {"Licence": page.concept.licence}
        if is_best := page is pages[0]:
            notes["Passage"] = page.passage
            notes["Read more"] = " ".join(page.concept.read_more or ())
            notes["Theme"] = page.concept.theme
            notes["See also"] = ", ".join(other.name for other in page.related)
        for label, text in notes.items():
            if text:
                say((f"{label}: {text}", "dim"), indent=4)
        for use in page.uses[: _USES_OF_BEST if is_best else _USES_OF_OTHERS]:
            say((use.name, "cyan"), "  ", (short_place(use.location), "dim"), indent=6)
