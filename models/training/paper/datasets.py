"""The Coord and Coord-PMI sets of labelled pairs (§4.2)."""

import math
import random

from msgspec import Struct

from training.paper.terms import LEAST_LINK, Corpus, Pair


class Dataset(Struct, frozen=True):
    positives: list[Pair]
    negatives: list[Pair]

    @property
    def pairs(self) -> list[Pair]:
        return self.positives + self.negatives

    @property
    def labels(self) -> list[bool]:
        return [True] * len(self.positives) + [False] * len(self.negatives)


def coord(corpus: Corpus, seed: int) -> Dataset:
    """Every conjoined pair, and as many others, drawn from the positives' own list of members."""
    chance = random.Random(seed)
    positives = sorted(corpus.conjoined)
    members = [name for pair in positives for name in pair]
    negatives: set[Pair] = set()
    while len(negatives) < len(positives):
        first, second = sorted(chance.sample(members, 2))
        if first != second and _may_be_negative(corpus, (first, second)):
            negatives.add((first, second))
    return Dataset(positives, sorted(negatives))


def coord_pmi(corpus: Corpus) -> Dataset:
    """The conjoined pairs above the median PMI, and as many never conjoined of the lowest PMI."""

    def pmi(pair: Pair) -> tuple[float, Pair]:
        chance_together = corpus.posts[pair[0]] * corpus.posts[pair[1]] / corpus.size
        return math.log(corpus.together[pair] / chance_together), pair

    positives = sorted(corpus.conjoined, key=pmi)[len(corpus.conjoined) // 2 :]
    others = sorted((pair for pair in corpus.together if _may_be_negative(corpus, pair)), key=pmi)
    return Dataset(positives, others[: len(positives)])


def is_linked(corpus: Corpus, pair: Pair) -> bool:
    return math.prod(corpus.terms[name].probability for name in pair) > LEAST_LINK


def _may_be_negative(corpus: Corpus, pair: Pair) -> bool:
    return pair not in corpus.conjoined and is_linked(corpus, pair)
