"""Positions for a network's nodes, in time linear in its size.

The network is cut into small communities. Each is laid out by springs inside a disc, and each disc
goes to the free place nearest to the discs that it is joined to. One unit is the room for one node.
"""

import math
from collections import defaultdict
from collections.abc import Iterator

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from cognate.analysis.network import Network

Points = NDArray[np.complex64]

_LARGEST_DISC = 200
_SMALL_NETWORK = 120
"""A network of at most this many nodes gets longer edges, with room for their labels."""
_GAP = 0.9
_STEPS = 70
_GRID = 200
_ASPECT = 1.4
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def lay_out(network: Network) -> list[complex]:
    """The position x + iy of each node, the same on every run."""
    index = {node.id: position for position, node in enumerate(network.nodes)}
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(index.values())
    graph.add_edges_from((index[edge.source], index[edge.target]) for edge in network.edges)
    if not graph:
        return []
    if network.regions:
        groups = defaultdict(list)
        for position, node in enumerate(network.nodes):
            groups[node.group].append(position)
        placed = _pack(graph, [_arrange(graph, members) for members in groups.values()])
    elif len(graph) <= _SMALL_NETWORK:
        placed = {n: complex(_ASPECT * p.real, p.imag) for n, p in _springs(graph, 0.2).items()}
    else:
        placed = _arrange(graph, list(graph))
    return [placed[position] for position in range(len(network.nodes))]


def _arrange(graph: "nx.Graph[int]", members: list[int]) -> dict[int, complex]:
    part = _subgraph(graph, members)
    if len(members) <= _LARGEST_DISC:
        return _springs(part)
    return _pack(part, [_springs(_subgraph(part, piece)) for piece in _communities(part)])


def _subgraph(graph: "nx.Graph[int]", members: list[int]) -> "nx.Graph[int]":
    part: nx.Graph[int] = nx.Graph()
    part.add_nodes_from(members)
    part.add_edges_from(edge for edge in graph.edges(members) if edge[1] in part)
    return part


def _communities(graph: "nx.Graph[int]") -> Iterator[list[int]]:
    found = nx.community.louvain_communities(graph, threshold=1e-3, seed=0)
    for members in map(sorted, found):
        if len(members) > _LARGEST_DISC and len(found) > 1:
            yield from _communities(_subgraph(graph, members))
        else:
            for start in range(0, len(members), _LARGEST_DISC):
                yield members[start : start + _LARGEST_DISC]


def _springs(graph: "nx.Graph[int]", pull: float = 0.7) -> dict[int, complex]:
    """Fruchterman and Reingold's forces, with gravity and a hard core so that no nodes touch."""
    nodes = sorted(graph, key=lambda node: -len(graph[node]))
    rank = np.arange(len(nodes))
    points: Points = (np.sqrt(rank) * np.exp(1j * _GOLDEN_ANGLE * rank)).astype(np.complex64)
    if len(nodes) > 3:
        joined = nx.to_numpy_array(graph, nodes, dtype=np.dtype(np.float32))
        degree = np.maximum(joined.sum(axis=1), 1)
        stiffness = joined / np.outer(degree, degree) ** 0.35
        for heat in np.geomspace(math.sqrt(len(nodes)), 0.05, _STEPS).astype(np.float32):
            apart = points[:, None] - points
            distance = np.abs(apart) + 0.01
            push = 0.5 / distance**2 + 4 * np.maximum(1.1 / distance - 1, 0)
            force = (apart * (push - pull * stiffness * distance)).sum(axis=1) - 0.35 * points
            points += force * np.minimum(0.5, heat / (np.abs(force) + 1e-6))
    return dict(zip(nodes, (points - points.mean()).tolist(), strict=True))


def _pack(graph: "nx.Graph[int]", discs: list[dict[int, complex]]) -> dict[int, complex]:
    """The largest discs take the middle, and those without any edge the rim."""
    discs = sorted(discs, key=lambda disc: (not any(graph[node] for node in disc), -len(disc)))
    radii = [max(map(abs, disc.values())) + _GAP for disc in discs]
    reach = 1.6 * math.hypot(*radii)
    axis = np.linspace(-reach, reach, _GRID + 1, dtype=np.float32)
    spots = (_ASPECT * axis[:, None] + 1j * axis).ravel()
    room = np.full(len(spots), np.inf, dtype=np.float32)
    off_centre = np.hypot(spots.real / _ASPECT, spots.imag)
    placed: dict[int, complex] = {}
    for disc, radius in zip(discs, radii, strict=True):
        anchors = [placed[other] for node in disc for other in graph[node] if other in placed]
        cost = off_centre
        if anchors:
            cost = cost + np.abs(spots - sum(anchors) / len(anchors))
        centre = complex(spots[np.argmin(cost + 1e4 * np.maximum(radius - room, 0))])
        np.minimum(room, np.abs(spots - centre) - radius, out=room)
        placed.update((node, centre + point) for node, point in disc.items())
    middle = sum(placed.values()) / len(placed)
    return {node: point - middle for node, point in placed.items()}
