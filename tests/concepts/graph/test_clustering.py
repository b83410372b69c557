import numpy as np

from cognate.concepts.graph.clustering import find_themes, find_variants


def topics(count, size, spread):
    generator = np.random.default_rng(0)
    centres = np.repeat(generator.normal(size=(count, 384)), size, axis=0)
    vectors = centres + spread * generator.normal(size=centres.shape)
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


def test_dbscan_alone_joins_only_near_copies():
    assert find_variants(topics(2, 3, 0.1)) == [[0, 1, 2], [3, 4, 5]]
    assert find_variants(topics(2, 3, 0.8)) == []


def test_umap_gathers_looser_phrases_the_same_way_each_time():
    vectors = topics(5, 8, 0.8)
    themes = find_themes(vectors)
    mixtures = {frozenset(member // 8 for member in theme) for theme in themes}
    assert mixtures == {frozenset([topic]) for topic in range(5)}
    assert find_themes(vectors) == themes
