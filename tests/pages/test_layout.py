import numpy as np
import pytest

from cognate.analysis.network import Edge, Network, Node
from cognate.pages.layout import lay_out


def stars(sizes, regions):
    nodes = [Node(f"{s}.{i}", "", "", str(s)) for s, size in enumerate(sizes) for i in range(size)]
    edges = [Edge(f"{s}.0", f"{s}.{i}") for s, size in enumerate(sizes) for i in range(1, size)]
    return Network("", tuple(nodes), tuple(edges), regions=regions)


@pytest.mark.parametrize("regions", [False, True])
def test_nodes_keep_apart_and_stay_where_they_were_last_time(regions):
    network = stars([260, 40, 5, 2, 1, 1], regions)
    points = np.array(lay_out(network))
    gaps = np.abs(points[:, None] - points) + np.eye(len(points))
    assert gaps.min() > 0.5
    assert lay_out(network) == points.tolist()


def test_regions_do_not_mingle():
    points = np.array(lay_out(stars([30, 30], regions=True)))
    first, second = points[:30], points[30:]
    assert np.abs(second - first.mean()).min() > np.abs(first - first.mean()).max()


def test_an_empty_network_has_no_positions():
    assert lay_out(stars([], regions=False)) == []
