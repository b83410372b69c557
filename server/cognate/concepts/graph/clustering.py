"""DBSCAN with and without UMAP. Only worker processes and training import this."""

import warnings
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import DBSCAN
from sklearn.neighbors import NearestNeighbors

from cognate.concepts.graph.assembly import FEWEST_SUBJECTS
from cognate.text.encoder import Vectors

VARIANT_DISTANCE = 0.07
"""The cosine distance within which two phrases are one concept."""
THEME_RADIUS = 0.30
"""The paper's epsilon, in the space that UMAP makes."""
THEME_COHESION = 0.5
"""The least similarity of a subject to the mean of the rest of its theme."""

_NEIGHBOURS = 6
_SMALLEST_THEME = 3
_LARGEST_THEME = 40

Indices = NDArray[np.intp]


def find_variants(vectors: Vectors, distance: float = VARIANT_DISTANCE) -> list[list[int]]:
    """DBSCAN alone, which joins only superficial variations of a phrase."""
    if len(vectors) < 2:
        return []
    labels = DBSCAN(eps=(2 * distance) ** 0.5, min_samples=2).fit_predict(vectors)
    return [members.tolist() for members in _clusters(labels)]


def find_themes(vectors: Vectors) -> list[list[int]]:
    """DBSCAN after UMAP, which joins different phrases about one thing. Noise is left out."""
    if len(vectors) < FEWEST_SUBJECTS:
        return []
    themes = []
    for members in _split(reduce(vectors), np.arange(len(vectors)), THEME_RADIUS):
        others = vectors[members].sum(axis=0) - vectors[members]
        fit = (vectors[members] * others).sum(axis=1) / np.linalg.norm(others, axis=1)
        if len(kept := members[fit >= THEME_COHESION]) >= _SMALLEST_THEME:
            themes.append(kept.tolist())
    return themes


def reduce(vectors: Vectors) -> Vectors:
    """UMAP to the plane, from exact neighbours and a fixed seed, so that it is repeatable."""
    from umap import UMAP

    search = NearestNeighbors(n_neighbors=_NEIGHBOURS, metric="cosine", algorithm="brute")
    distances, neighbours = search.fit(vectors).kneighbors(vectors)
    reducer = UMAP(
        n_neighbors=_NEIGHBOURS,
        min_dist=0.0,
        n_epochs=300,
        init="pca",
        random_state=0,
        n_jobs=1,
        precomputed_knn=(neighbours, distances.astype(np.float32)),
        compatibility_layout=True,
    )
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        points: Vectors = reducer.fit_transform(vectors)
    return points


def _split(points: Vectors, members: Indices, radius: float) -> Iterator[Indices]:
    """A large book's themes touch in the plane, so a large cluster is cut with a smaller radius."""
    labels = DBSCAN(eps=radius, min_samples=_SMALLEST_THEME).fit_predict(points[members])
    for cluster in _clusters(labels):
        if len(cluster) > _LARGEST_THEME and radius > 0.01:
            yield from _split(points, members[cluster], radius * 0.8)
        elif len(cluster) >= _SMALLEST_THEME:
            yield members[cluster]


def _clusters(labels: Indices) -> list[Indices]:
    return [np.flatnonzero(labels == label) for label in range(labels.max() + 1)]
