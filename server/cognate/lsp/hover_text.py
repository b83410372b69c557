"""A hover as the client shows it."""

from cognate.analysis.hover import Hover
from cognate.concepts.concept import Concept
from cognate.coordinates.ranker import Related
from cognate.index.library import Class
from cognate.lsp.markup import Markup
from cognate.lsp.positions import link_target
from cognate.text.location import Location

_MOST_SEE_ALSO = 3


def render_hover(hover: Hover, markup: Markup, place: dict[str, object]) -> str:
    """`place` is the hover's URI and position, for the commands that its links run."""
    sections = []
    if hover.subject and hover.related:
        subject = markup.link(hover.subject.short_name, link_target(hover.subject.location))
        rows = [_related_row(hover.subject, other, markup) for other in hover.related]
        sections.append([markup.strong(f"Related to {subject}"), *rows])
    sections += (_concept_rows(concept, markup, place) for concept in hover.concepts)
    return "\n\n".join(markup.line_break.join(rows) for rows in sections)


def concept_title(concept: Concept) -> str:
    return f"{concept.symbol}: {concept.name}" if concept.symbol else concept.name


def _related_row(subject: Class, other: Related, markup: Markup) -> str:
    name = markup.link(other.label, link_target(other.location))
    compare = markup.command("compare", "compare", {"first": subject.name, "second": other.name})
    return " · ".join(filter(None, (name, *map(markup.text, other.reasons), compare)))


def _concept_rows(concept: Concept, markup: Markup, place: dict[str, object]) -> list[str]:
    def page(words: str, name: str) -> str:
        return markup.command(words, "concept", {**place, "name": name}) or markup.text(words)

    title = markup.strong(page(concept_title(concept), concept.name))
    definition = markup.text(concept.definition)
    credits = [markup.link(concept.source, link_target(concept.location))]
    if concept.licence and concept.quoted:
        credits.append(markup.text(concept.licence))
    if concept.theme:
        credits.append(f"theme: {markup.text(concept.theme)}")
    if concept.read_more:
        book, url = concept.read_more
        credits.append(f"read more in {markup.link(book, link_target(Location(url=url)))}")
    if concept.see_also:
        others = (page(name, name) for name in concept.see_also[:_MOST_SEE_ALSO])
        credits.append(f"see also: {', '.join(others)}")
    body = [title, f"“{definition}”"] if concept.quoted else [f"{title}: {definition}"]
    return [*body, " · ".join(credits)]
