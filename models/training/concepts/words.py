"""The word table: counts across projects, and topics from the company that words keep.

Topics are the truncated SVD of positive pointwise mutual information between words of one text
(Levy and Goldberg, 2014). A text is an identifier with its surroundings, or a handbook entry.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from cognate.books.records import Book
from cognate.concepts.phrases import stems
from cognate.concepts.vocabulary import TOPIC_DIMENSIONS, WordTable
from cognate.languages.documentation import summarise
from cognate.languages.facts import Kind
from cognate.languages.identifier import Identifier

_LEAST_PROJECTS = 4
_HANDBOOK_WEIGHT = 12
_LEAST_TOGETHER = 3
_COMMON_RARITY = 2.5


def train_words(projects: Mapping[str, Sequence[Identifier]], handbook: Book) -> WordTable:
    texts = {project: list(_code_texts(identifiers)) for project, identifiers in projects.items()}
    entries = list(_handbook_texts(handbook))
    seen = Counter(word for group in texts.values() for word in frozenset().union(*group))
    kept = {word for word, count in seen.items() if count >= _LEAST_PROJECTS}.union(*entries)
    words = sorted(word for word in kept if word.isalpha())
    counter = CountVectorizer(analyzer=list, vocabulary=words, dtype=np.float32)
    code = counter.transform(text for group in texts.values() for text in group)
    book = counter.transform(entries)
    frequency = np.asarray(code.sum(axis=0) + book.sum(axis=0)).ravel()
    rarity = np.log(code.shape[0] / frequency)
    topics = _topics(code.T @ code + _HANDBOOK_WEIGHT * (book.T @ book))
    topics *= np.clip(rarity - _COMMON_RARITY, 0, 4)[:, None]
    named = Counter(w for ids in projects.values() for w in stems(" ".join(i.name for i in ids)))
    return WordTable(
        words,
        bytes(round(255 * named[word] / len(projects)) for word in words),
        np.rint(16 * rarity).astype(np.uint8).tobytes(),
        np.clip(np.rint(topics * 48), -127, 127).astype(np.int8).tobytes(),
    )


def _code_texts(identifiers: Sequence[Identifier]) -> Iterator[frozenset[str]]:
    for identifier in identifiers:
        if identifier.kind <= Kind.FUNCTION:
            body = identifier.code[:300].partition('"""')[0]
            summary = summarise(identifier.doc, identifier.name)
            module = identifier.path.rpartition("/")[2].partition(".")[0]
            yield stems(" ".join((module, *identifier.owners, identifier.name, summary, body)))


def _handbook_texts(handbook: Book) -> Iterator[frozenset[str]]:
    for chapter in handbook.documents:
        for term in chapter.terms:
            lists = (*term.aliases, *term.cues, *term.see_also)
            yield stems(" ".join((chapter.title, term.name, term.definition, *lists)))


def _topics(together: sparse.spmatrix) -> NDArray[np.float32]:
    pairs = together.tocoo()
    totals = np.asarray(pairs.sum(axis=0)).ravel()
    smoothed = totals**0.75 / (totals**0.75).sum()
    information = np.log(pairs.data / totals[pairs.row] / smoothed[pairs.col])
    keep = (information > 0) & (pairs.data >= _LEAST_TOGETHER)
    positive = sparse.csr_array(
        (information[keep], (pairs.row[keep], pairs.col[keep])), pairs.shape
    )
    left, singular_values, _ = randomized_svd(positive, TOPIC_DIMENSIONS + 1, random_state=0)
    # The first direction only tells frequent words from rare ones.
    vectors: NDArray[np.float32] = normalize((left * singular_values**0.5)[:, 1:])
    return vectors
