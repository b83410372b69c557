"""The class map: the workspace's classes, joined to their related ones, in communities."""

import re
from pathlib import Path

from cognate import CognateError
from cognate.analysis.network import Edge, Network, Node
from cognate.analysis.suggestions import is_ignored, wanted_classes
from cognate.index.library import Class, Role
from cognate.languages.facts import Trait
from cognate.store.progress import Report
from cognate.workspace.snapshot import Snapshot, View

_NEIGHBOURS = 5
_LEAST_SCORE = 0.35
"""Lower than a hover's: a community outlives a wrong pair, but falls apart with too few."""
_LEAST_SCORE_OF_BEST = 0.15
_ALONE = "(no related classes)"
_BOOKKEEPING = re.compile(r"\bmigrations?\.V?\d|\.[A-Z]\w*\.Meta$")
"""A step in a database's history, or a class's options. These can outnumber the other classes."""


def class_map(snapshot: Snapshot, focus: str = "", progress: Report | None = None) -> Network:
    """`focus` is the qualified name of the class to select. Blocks for seconds on a large tree."""
    from cognate.coordinates.taxonomy import build_taxonomy  # networkx: no hover needs it.

    mapped = _mapped_classes(snapshot)
    edges: dict[tuple[str, str], Edge] = {}
    for done, (view, found) in enumerate(mapped.values(), 1):
        related = wanted_classes(snapshot.settings, found, view.ranker.related(found, _NEIGHBOURS))
        for place, other in enumerate(r for r in related if r.name in mapped):
            pair = min(found.name, other.name), max(found.name, other.name)
            is_likely = other.score >= (_LEAST_SCORE if place else _LEAST_SCORE_OF_BEST)
            if is_likely and (pair not in edges or edges[pair].weight < other.score):
                why = f"{other.label}: {' · '.join(other.reasons)}" if other.reasons else ""
                edges[pair] = Edge(*pair, weight=other.score, detail=why)
        if progress:
            progress(done, len(mapped))
    classes = [found for _, found in mapped.values()]
    taxonomy = build_taxonomy(classes, {pair: edge.weight for pair, edge in edges.items()})
    groups = {c.name: name for name, members in taxonomy.communities.items() for c in members}
    nodes = (
        _node(c, groups.get(c.name, _ALONE), taxonomy.betweenness.get(c.name, 0)) for c in classes
    )
    folders = ", ".join(Path(root).name for root in snapshot.roots)
    return Network(
        f"Class map of {folders}" if folders else "Class map",
        tuple(nodes),
        tuple(edges[pair] for pair in sorted(edges)),
        shapes={"interface": "ring"},
        regions=True,
        focus=focus if focus in mapped else "",
    )


def _mapped_classes(snapshot: Snapshot) -> dict[str, tuple[View, Class]]:
    """Tests, bookkeeping and classes in functions are left out, unless there is nothing else."""
    own = [
        (view, found)
        for _, view in sorted(snapshot.views.items())
        for library in view.classpath.libraries
        if library.role is Role.WORKSPACE
        for found in library.classes
        if not is_ignored(snapshot.settings, found.name)
    ]
    if not own:
        raise CognateError("The workspace has no classes to map.")
    lasting = [
        (view, found)
        for view, found in own
        if not found.traits & (Trait.TEST | Trait.LOCAL) and not _BOOKKEEPING.search(found.name)
    ]
    return {found.name: (view, found) for view, found in lasting or own}


def _node(found: Class, group: str, betweenness: float) -> Node:
    return Node(
        found.name,
        found.short_name,
        "interface" if found.traits & Trait.INTERFACE else "class",
        group,
        size=round(betweenness, 1),
        detail=found.summary,
        location=found.location,
        attributes={"package": found.package, "betweenness": round(betweenness, 1)},
    )
