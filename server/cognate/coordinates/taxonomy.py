"""Communities of related classes (Movshovitz-Attias and Cohen, §5.3), named from their members."""

from collections import Counter
from collections.abc import Mapping, Sequence

import networkx as nx
from msgspec import Struct

from cognate.index.library import Class
from cognate.text.words import split_identifier

_SAMPLED_SOURCES = 48
_PAIRS_PER_RESOLUTION = 500
"""Modularity merges unrelated small communities in a large graph, unless its resolution grows."""
_LONGEST_NAME = 28
_MOST_THEMES = 2
_ENOUGH_COVERED = 0.6
_PACKAGE_DISCOUNT = 0.7


class Taxonomy(Struct, frozen=True):
    communities: dict[str, list[Class]]
    """By their names, largest first. A class that is in no pair is in none."""
    betweenness: dict[str, float]
    """By class: about how many shortest paths between other classes lead through it."""


def build_taxonomy(classes: Sequence[Class], pairs: Mapping[tuple[str, str], float]) -> Taxonomy:
    """Louvain communities (Blondel et al., 2008) of weighted pairs; the same on every run."""
    rows = {found.name: row for row, found in enumerate(classes)}
    edges = sorted((rows[first], rows[second], weight) for (first, second), weight in pairs.items())
    graph: nx.Graph[int] = nx.Graph()
    graph.add_weighted_edges_from(edges)
    resolution = max(1, len(edges) / _PAIRS_PER_RESOLUTION) ** 0.5
    parts = nx.community.louvain_communities(graph, resolution=resolution, threshold=1e-4, seed=0)
    groups = sorted(map(sorted, parts), key=lambda group: (-len(group), group))
    members = [[classes[row] for row in group] for group in groups]
    return Taxonomy(
        dict(zip(_names(members), members, strict=True)),
        {classes[row].name: paths for row, paths in _betweenness(graph).items()},
    )


def _betweenness(graph: "nx.Graph[int]") -> dict[int, float]:
    """Exact in a small component; from sampled sources (Brandes and Pich) in a large one."""
    paths: dict[int, float] = {}
    for rows in nx.connected_components(graph):
        component: nx.Graph[int] = nx.Graph(list(graph.edges(sorted(rows))))
        sources = _SAMPLED_SOURCES if len(rows) > _SAMPLED_SOURCES else None
        paths |= nx.betweenness_centrality(component, sources, normalized=False, seed=0)
    return paths


def _names(communities: list[list[Class]]) -> list[str]:
    themes = [[_themes(found) for found in members] for members in communities]
    everywhere = Counter(theme for members in themes for own in members for theme in own)
    names: dict[str, None] = {}
    taken: Counter[str] = Counter()
    for members, own_themes in zip(communities, themes, strict=True):
        covering = _covering(own_themes, everywhere)
        name = ", ".join(covering)
        name = name if len(name) <= _LONGEST_NAME else covering[0]
        if name in names:
            package = Counter(found.package for found in members).most_common(1)[0][0]
            name = f"{name} ({_tail(package)})" if package else name
        taken[name] += 1
        names[name if taken[name] == 1 else f"{name} #{taken[name]}"] = None
    return list(names)


def _themes(found: Class) -> set[str]:
    """What a class may share with others: a run of its name's words, a parent, or its package."""
    words = [word for word in split_identifier(found.label) if word.isalpha()]
    runs = ("".join(words[at : at + size]) for size in (1, 2, 3) for at in range(len(words)))
    places = ((found.label.lower().find(run), run) for run in runs if len(run) > 2)
    return {
        found.label,
        *(found.label[at : at + len(run)] for at, run in places if at >= 0),
        *(parent.rpartition(".")[2] for parent in found.supertypes),
        *([f"{_tail(found.package)}.*"] if found.package else []),
    }


def _covering(members: list[set[str]], everywhere: Counter[str]) -> list[str]:
    """Greedily, the themes that many members have and few other classes do."""
    inside = Counter(theme for themes in members for theme in themes)
    chosen: list[str] = []
    uncovered = members
    while len(chosen) < _MOST_THEMES and len(uncovered) > (1 - _ENOUGH_COVERED) * len(members):
        scores = {
            theme: count
            * (inside[theme] / everywhere[theme]) ** 0.5
            * (_PACKAGE_DISCOUNT if theme.endswith("*") else 1)
            for theme, count in Counter(theme for themes in uncovered for theme in themes).items()
        }
        chosen.append(max(scores, key=lambda theme: (scores[theme], len(theme), theme)))
        uncovered = [themes for themes in uncovered if chosen[-1] not in themes]
    return chosen


def _tail(package: str) -> str:
    return ".".join(package.split(".")[-2:])
