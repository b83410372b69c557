"""A concept's page, and Find Concept."""

from collections.abc import Iterator

from cognate import CognateError
from cognate.analysis.concept import ConceptPage, concept_page, embed_idea, find_concepts
from cognate.concepts.concept import Concept
from cognate.lsp.commands.messages import PREFIX, Choice, Choices, Page, call
from cognate.lsp.commands.request import Request
from cognate.lsp.hover_text import concept_credits, concept_title, restates_name

_USES_LISTED = 3
_HINT = "Describe an idea, such as “how different two strings are”"


def show_concept(request: Request) -> Page:
    page = concept_page(request.snapshot, _concept(request))
    title = concept_title(page.concept)
    return Page(title, request.markup.page(title, _blocks(page, request)))


def find_concept(request: Request) -> Choices:
    """Each concept, and under it the code that stands for it."""
    choices, idea = [], request.argument.query.strip()
    if idea:
        vector = embed_idea(request.workspace, idea)
        request.stop_if_cancelled()  # The user has typed on, and the search reads files.
        for page in find_concepts(request.snapshot, idea, vector):
            found = page.concept
            opened = call("concept", concept=found)
            choices.append(Choice(concept_title(found), opened, found.source, found.definition))
            choices += (
                Choice(f"→ {u.name}", call("open", location=u.location), request.place(u.location))
                for u in page.uses[:_USES_LISTED]
            )
    hint = "No concept matches" if idea and not choices else _HINT
    return Choices("Find Concept", choices, hint, f"{PREFIX}findConcept")


def _concept(request: Request) -> Concept:
    """A symbol's meaning depends on where it stands, so the cursor is asked before the books."""
    if given := request.argument.concept:
        return given
    name, hover = request.argument.name or request.argument.query, request.hover()
    here = (found for found in (hover.concepts if hover else ()) if name in (found.name, ""))
    if found := next(here, None) or request.snapshot.explainer.named(name, 1):
        return found
    raise CognateError(f'No concept is called "{name}".' if name else "There is no concept here.")


def _blocks(page: ConceptPage, request: Request) -> Iterator[str]:
    concept, markup = page.concept, request.markup
    if not restates_name(concept) and not (page.passage and concept.quoted):
        yield f"{'> ' if concept.quoted else ''}{markup.text(concept.definition)}"
    if page.passage:
        yield f"> {markup.text(page.passage)}"
    yield " · ".join(concept_credits(concept, markup, with_licence=True))
    if page.uses:
        yield "## In this workspace"
        yield "\n".join(
            f"- {markup.place(use.name, use.location)} · {markup.text(request.place(use.location))}"
            for use in page.uses
        )
    if page.related:
        yield "## Related concepts"
        yield "\n".join(
            f"- {markup.command(other.name, call('concept', name=other.name), 'Open its page')}: "
            + markup.text(other.definition)
            for other in page.related
        )
