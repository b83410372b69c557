"""The paper's features of a pair (§3), by the names that its Table 3 gives them."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer

from cognate.index.classpath import Classpath
from cognate.index.library import Class
from cognate.linking.priors import load_priors
from cognate.text.soft_tfidf import SoftTfIdf
from cognate.text.words import split_identifier
from training.paper.terms import Corpus, Pair

Column = NDArray[np.float64]

LEVELS = range(1, 7)
CORPUS_FEATURES = ("Corpus Dist. Sim.", "String Sim.")
LINK = "Text-to-code Prob."
GROUNDED = ("Code Dist. Sim.", *(f"A{n} {tree}" for tree in ("package", "type") for n in LEVELS))
CODE_FEATURES = (LINK, *GROUNDED, *(f"{name}, weighted" for name in GROUNDED))

_BACKGROUND = 0.1
_MOST_CONTEXTS = 20_000


def paper_features(
    corpus: Corpus, classpath: Classpath, pairs: Sequence[Pair]
) -> dict[str, Column]:
    names = sorted({name for pair in pairs for name in pair})
    rows = {name: row for row, name in enumerate(names)}
    cells = tuple(np.array([[rows[name] for name in pair] for pair in pairs]).T)
    library = classpath.libraries[0]
    classes = [library.classes[library.rows[name]] for name in names]
    in_code = [Counter(memoryview(library.contexts.get(name, b"")).cast("I")) for name in names]
    soft = SoftTfIdf(load_priors().inverse_frequency)
    words = {name: split_identifier(corpus.terms[name].written) for name in names}
    linking = np.array([corpus.terms[name].probability for name in names])
    columns = {
        "Corpus Dist. Sim.": symmetric_kl([corpus.contexts[name] for name in names])[cells],
        "String Sim.": np.array([soft.similarity(words[a], words[b]) for a, b in pairs]),
        LINK: np.outer(linking, linking)[cells],
        "Code Dist. Sim.": symmetric_kl(in_code)[cells],
    }
    for level in LEVELS:
        packages = [package_ancestors(found, level) for found in classes]
        types = [type_ancestors(classpath, found, level) for found in classes]
        columns[f"A{level} package"] = _in_common(packages)[cells]
        columns[f"A{level} type"] = _in_common(types)[cells]
    return columns | {f"{name}, weighted": columns[name] * columns[LINK] for name in GROUNDED}


def symmetric_kl(counts: Sequence[Mapping[str, int] | Mapping[int, int]]) -> Column:
    """D(p‖q) + D(q‖p) for every two rows, each smoothed with a tenth of the mean distribution.

    Each row also gets one context of its own, or a class that is never used would be like all.
    """
    matrix = DictVectorizer().fit_transform(counts)
    common = np.argsort(-matrix.sum(axis=0).A1, kind="stable")[:_MOST_CONTEXTS]
    dense = np.hstack((matrix[:, common].toarray(), np.eye(len(counts))))
    dense /= dense.sum(axis=1, keepdims=True)
    smoothed = (1 - _BACKGROUND) * dense + _BACKGROUND * dense.mean(axis=0)
    smoothed /= smoothed.sum(axis=1, keepdims=True)
    cross = smoothed @ np.log(smoothed).T
    divergence: Column = cross.diagonal()[:, None] - cross
    return divergence + divergence.T


def package_ancestors(found: Class, levels: int) -> set[str]:
    """java.util.ArrayList has java.util one level up, and java two."""
    return {found.package.rsplit(".", up)[0] for up in range(levels)}


def type_ancestors(classpath: Classpath, found: Class, levels: int) -> set[str]:
    return {name for name, up in classpath.ancestors(found).items() if up <= levels}


def _in_common(sets: Sequence[set[str]]) -> Column:
    matrix = DictVectorizer().fit_transform(dict.fromkeys(members, 1) for members in sets)
    shared: Column = (matrix @ matrix.T).toarray()
    return shared
