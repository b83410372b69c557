"""A hover as the client shows it."""

from collections.abc import Callable
from functools import partial

from cognate.analysis.hover import Hover
from cognate.concepts.concept import Concept
from cognate.coordinates.ranker import Related
from cognate.index.library import Class
from cognate.lsp.commands.messages import Call, Position, call
from cognate.lsp.markup import Markup
from cognate.text.location import Location

_MOST_SEE_ALSO = 3


def render_hover(hover: Hover, markup: Markup, uri: str, position: Position) -> str:
    """The hover's URI and position go to the commands that its links run."""
    sections = []
    if hover.subject and hover.related:
        subject = markup.place(hover.subject.short_name, hover.subject.location)
        rows = [_related_row(hover.subject, other, markup) for other in hover.related]
        sections.append([markup.strong(f"Related to {subject}"), *rows])
    page = partial(call, "concept", uri=uri, position=position)
    sections += (_concept_rows(hover.explained, found, markup, page) for found in hover.concepts)
    return "\n\n".join(markup.line_break.join(rows) for rows in sections)


def concept_title(concept: Concept) -> str:
    return f"{concept.symbol}: {concept.name}" if concept.symbol else concept.name


def restates_name(concept: Concept) -> bool:
    """As the definition does when a short comment is its source."""
    return concept.definition.casefold().strip(" .") == concept.name.casefold()


def concept_credits(concept: Concept, markup: Markup, *, with_licence: bool) -> list[str]:
    credits = [markup.place(concept.source, concept.location)]
    if concept.licence and with_licence:
        credits.append(markup.text(concept.licence))
    if concept.theme:
        credits.append(f"theme: {markup.text(concept.theme)}")
    if concept.read_more:
        book, url = concept.read_more
        credits.append(f"read more in {markup.place(book, Location(url=url))}")
    return credits


def _related_row(subject: Class, other: Related, markup: Markup) -> str:
    pair = call("compare", first=subject.name, second=other.name)
    return _joined(
        markup.place(other.label, other.location),
        *map(markup.text, other.reasons),
        markup.button("compare", pair, f"Compare with {subject.label}"),
    ) + _not_this(subject.name, other.name, markup)


def _concept_rows(
    subject: str, concept: Concept, markup: Markup, page: Callable[..., Call]
) -> list[str]:
    def link(words: str, name: str) -> str:
        return markup.command(words, page(name=name), "Open its page")

    title = markup.strong(link(concept_title(concept), concept.name))
    definition = markup.text(concept.definition)
    credits = concept_credits(concept, markup, with_licence=concept.quoted)
    if concept.see_also:
        others = (link(name, name) for name in concept.see_also[:_MOST_SEE_ALSO])
        credits.append(f"see also: {', '.join(others)}")
    if restates_name(concept):
        body = [title]
    else:
        body = [title, f"“{definition}”"] if concept.quoted else [f"{title}: {definition}"]
    return [*body, _joined(*credits) + _not_this(subject, concept.name, markup)]


def _not_this(subject: str, suggestion: str, markup: Markup) -> str:
    hide = call("hide", first=subject, second=suggestion)
    button = markup.button("$(close)", hide, "Not this: hide it for good")
    return button and f"\N{NO-BREAK SPACE}{button}"


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
