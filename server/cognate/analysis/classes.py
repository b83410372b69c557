"""Classes by name: what a mention means, and what is related to it."""

from msgspec import Struct

from cognate import CognateError
from cognate.analysis.suggestions import wanted_classes
from cognate.coordinates.candidates import CANDIDATES
from cognate.coordinates.ranker import Related
from cognate.index.library import Class
from cognate.languages.facts import Trait
from cognate.linking.linker import Link
from cognate.workspace.snapshot import Snapshot, View

_LEAST_LISTED = 0.1
_FOREIGN_LANGUAGE = 0.5
"""How far a link counts when the workspace has code, but none in the link's language."""


class RelatedClasses(Struct, frozen=True):
    subject: Class
    related: list[Related]


def link(snapshot: Snapshot, mention: str, language: str | None = None) -> list[Link]:
    """The classes that a mention may mean, likeliest first."""
    views = [view for name, view in snapshot.views.items() if language in (None, name)]
    has_code = any(view.units for view in views)
    links = [
        Link(
            found.name,
            found.probability * (_FOREIGN_LANGUAGE if has_code and not view.units else 1),
        )
        for view in views
        for found in view.linker.link(mention)
    ]
    total = max(1.0, sum(found.probability for found in links))  # Languages share one mention.
    best = sorted(links, key=lambda found: -found.probability)[:5]
    return [Link(found.name, found.probability / total) for found in best]


def find_class(snapshot: Snapshot, mention: str) -> tuple[View, Class]:
    """The class with this qualified name, or the likeliest for a simple or misspelt one."""
    views = snapshot.views_by_size
    for view in views:
        if found := view.classpath.find(mention.strip()):
            return view, found
    for best in link(snapshot, mention)[:1]:
        return next((view, found) for view in views if (found := view.classpath.find(best.name)))
    raise CognateError(f'No class is called "{mention}".')


def related(snapshot: Snapshot, mention: str, limit: int) -> RelatedClasses:
    """The best `limit`, including those too weak for a hover."""
    view, found = find_class(snapshot, mention)
    return RelatedClasses(found, view.ranker.related(found, limit))


def worth_listing(snapshot: Snapshot, mention: str, limit: int = 8) -> RelatedClasses:
    """More than a hover's, but none unrelated. The root of a family also lists its members."""
    view, found = find_class(snapshot, mention)

    def is_member(other: Related) -> bool:
        member = view.classpath.find(other.name)
        is_lasting = member and not member.traits & (Trait.TEST | Trait.LOCAL)
        return bool(member and is_lasting and found.name in view.classpath.ancestors(member))

    ranked = view.ranker.related(found, CANDIDATES)
    likely = [other for other in ranked if other.score >= _LEAST_LISTED or is_member(other)]
    return RelatedClasses(found, wanted_classes(snapshot.settings, found, likely)[:limit])
