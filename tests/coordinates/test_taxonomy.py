from itertools import combinations

from cognate.coordinates.taxonomy import build_taxonomy
from cognate.index.library import Class
from cognate.text.location import Location

READERS = ["io.CsvReader", "io.JsonReader", "io.XmlReader"]
SHAPES = ["art.Circle", "art.Square", "art.Star", "art.Line"]


def taxonomy(cliques, bridges=(), alone=()):
    names = [*(name for clique in cliques for name in clique), *alone]
    parents = dict.fromkeys(SHAPES, ("art.Shape",))
    classes = [
        Class(n, n.partition(".")[0], 0, parents.get(n, ()), (), (), (), "", (), (), Location())
        for n in names
    ]
    pairs = [*(pair for clique in cliques for pair in combinations(clique, 2)), *bridges]
    return build_taxonomy(classes, dict.fromkeys(pairs, 0.9))


def test_communities_are_named_by_what_their_members_share():
    found = taxonomy([READERS, SHAPES], [("io.XmlReader", "art.Star")], alone=["io.Clock"])
    members = {name: [c.name for c in classes] for name, classes in found.communities.items()}
    assert members == {"Shape": SHAPES, "Reader": READERS}


def test_the_ends_of_a_bridge_lie_on_every_path_across_it():
    found = taxonomy([READERS, SHAPES], [("io.XmlReader", "art.Star")])
    central = {name: paths for name, paths in found.betweenness.items() if paths}
    assert central == {"io.XmlReader": 2 * 4, "art.Star": 3 * 3}


def test_communities_of_one_theme_get_different_names():
    cliques = [[f"io.{first}{n}Reader" for n in range(3)] for first in "ABC"]
    assert len(taxonomy(cliques).communities) == 3


def test_no_pairs_make_no_communities():
    assert taxonomy([], alone=READERS).communities == {}
