"""A network as it is drawn and exported: the class map and the knowledge graph are both one."""

from typing import Literal

from msgspec import Struct

from cognate.text.location import Location

Shape = Literal["circle", "ring", "square", "diamond"]


class Node(Struct, frozen=True):
    id: str
    """Unique in the network. Search matches it as well as the label."""
    label: str
    kind: str
    """Chooses the shape."""
    group: str
    """Chooses the colour."""
    size: float = 1.0
    """Importance on any scale: larger nodes are drawn larger and labelled first."""
    detail: str = ""
    """Plain text, shown when the node is selected."""
    location: Location | None = None
    attributes: dict[str, str | float] = {}
    """Further facts for the exports."""


class Edge(Struct, frozen=True):
    source: str
    target: str
    label: str = ""
    weight: float = 1.0
    detail: str = ""
    """The evidence for it, as plain text."""
    location: Location | None = None


class Network(Struct, frozen=True):
    title: str
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    shapes: dict[str, Shape] = {}
    """By kind of node; a kind that is left out is a circle."""
    directed: bool = False
    regions: bool = False
    """Each group is drawn in one place, under its name."""
    focus: str = ""
    """The node that is selected when the page opens."""
