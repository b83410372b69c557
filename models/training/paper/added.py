"""The features that Cognate adds: its ranker's evidence, and the topics of posts.

None of them has seen a conjunction, which is the label.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics.pairwise import cosine_similarity

from cognate.coordinates.candidates import candidates
from cognate.coordinates.evidence import FEATURES, evidence
from cognate.index.classpath import Classpath
from training.paper.features import Column
from training.paper.terms import Corpus, Pair

_TOPICS = 50


def added_features(
    corpus: Corpus, classpath: Classpath, pairs: Sequence[Pair]
) -> dict[str, Column]:
    return _ranker_evidence(classpath, pairs) | _topics(corpus, pairs)


def _ranker_evidence(classpath: Classpath, pairs: Sequence[Pair]) -> dict[str, Column]:
    """The mean of both directions. Each class has all the others of `pairs` as its candidates."""
    partners: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for index, (first, second) in enumerate(pairs):
        partners[first].append((index, second))
        partners[second].append((index, first))
    library = classpath.libraries[0]
    values = np.zeros((len(pairs), len(FEATURES)))
    for name, wanted in partners.items():
        every = candidates(classpath, library.classes[library.rows[name]], len(library.classes))
        kept = [at for at, other in enumerate(every.others) if other.found.name in partners]
        mentioned = replace(
            every,
            others=[every.others[at] for at in kept],
            similarities=every.similarities[kept],
            norms=every.norms[kept],
            vectors=every.vectors[kept],
        )
        rows = {other.found.name: row for row, other in enumerate(mentioned.others)}
        measured = evidence(classpath, mentioned)[[rows[other] for _, other in wanted]]
        values[[index for index, _ in wanted]] += measured / 2
    columns = dict(zip(FEATURES, values.T, strict=True))
    return {name: column for name, column in columns.items() if not name.startswith("corpus.")}


def _topics(corpus: Corpus, pairs: Sequence[Pair]) -> dict[str, Column]:
    """Latent semantic analysis (Deerwester et al., 1990) of the posts that mention each class."""
    rows = {name: row for row, name in enumerate(corpus.terms)}
    counts = DictVectorizer().fit_transform(corpus.topics.get(name, Counter()) for name in rows)
    weighted = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    latent = TruncatedSVD(_TOPICS, random_state=0).fit_transform(weighted)
    cells = tuple(np.array([[rows[name] for name in pair] for pair in pairs]).T)
    return {"topics.cosine": cosine_similarity(latent[:, 1:])[cells]}
