"""Choosing among classes of one name by what surrounds the mention."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cognate.index.classpath import Classpath
from cognate.index.library import Class
from cognate.linking.labels import popularity
from cognate.linking.priors import Priors

_WORD = re.compile(r"\w{3,}")
_NEARBY_CHARACTERS = 2_000
_MOST_HOMONYMS = 12


class Clues(NamedTuple):
    popularity: float
    """log f(C)."""
    package: float
    """A part of its package's name that no rival shares is written nearby."""
    neighbours: float
    """log(1 + classes of its package that are written nearby or imported)."""
    members: float
    """log(1 + its methods that are written nearby, ordinary words aside)."""


def choose(
    classpath: Classpath,
    priors: Priors,
    rivals: Sequence[Class],
    nearby: str,
    imports: Iterable[str] = (),
) -> Class:
    """The likeliest of one or more classes."""
    if len(rivals) == 1:
        return rivals[0]
    rivals = sorted(rivals, key=lambda c: -popularity(classpath, priors, c))[:_MOST_HOMONYMS]
    weights = [priors.context_weights[name] for name in Clues._fields]
    scores = [
        sum(weight * value for weight, value in zip(weights, clues, strict=True))
        for clues in gather_clues(classpath, priors, rivals, nearby, imports)
    ]
    return rivals[scores.index(max(scores))]


def gather_clues(
    classpath: Classpath,
    priors: Priors,
    rivals: Sequence[Class],
    nearby: str,
    imports: Iterable[str] = (),
) -> list[Clues]:
    """`imports` are the qualified names that the file imports."""
    words = set(_WORD.findall(nearby[:_NEARBY_CHARACTERS])) - {c.label for c in rivals}
    lowered = {word.lower() for word in words}
    technical = words - priors.ordinary_words
    packages = [c.package for word in technical for c in classpath.labelled(word)]
    packages += (name.rpartition(".")[0] or name for name in imports)
    parts = [set(found.name.lower().split(".")[:-1]) for found in rivals]
    clues = []
    for found, own in zip(rivals, parts, strict=True):
        telling = own.difference(*(other for other in parts if other is not own))
        clues.append(
            Clues(
                popularity=math.log(popularity(classpath, priors, found)),
                package=float(not telling.isdisjoint(lowered)),
                neighbours=math.log1p(sum(_are_together(found.package, p) for p in packages)),
                members=math.log1p(len(technical.intersection(found.methods))),
            )
        )
    return clues


def _are_together(package: str, other: str) -> bool:
    """The same package; or in Python, a module and the top package that exports its classes."""
    return package == other or package.partition(".")[0] == other
