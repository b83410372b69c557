"""p(class | mention), for a name that is typed and for one that is read in a text."""

import math
from collections import defaultdict

from msgspec import Struct

from cognate.index.classpath import Classpath
from cognate.index.namespace import Unit
from cognate.linking.mentions import Mention, find_mention
from cognate.linking.priors import Priors, load_priors

__all__ = ["Link", "Linker", "Mention"]

_LEAST_FOR_BEST_LABEL = 0.33
_LEAST_PROBABILITY = 0.002


class Link(Struct, frozen=True):
    name: str
    probability: float


class Linker:
    """Holds nothing of its own, so one may be made for every snapshot."""

    def __init__(self, classpath: Classpath, priors: Priors | None = None) -> None:
        self._classpath, self._priors = classpath, priors

    def link(self, mention: str, limit: int = 5) -> list[Link]:
        """The classes that a mention may mean, likeliest first; none when it probably means none.

        Movshovitz-Attias and Cohen (3.3) multiply f(C) by the SoftTFIDF of mention and label. Here
        both are terms of a conditional logit, p(C | W) = Σ exp(w·x) / (1 + Σ_all exp(w·x)), whose
        1 is the chance that no class is meant. That makes languages comparable.
        """
        from cognate.linking.matching import Evidence, Matcher  # rapidfuzz: no hover needs it.

        if "." in mention and (found := self._classpath.find(mention.strip())):
            return [Link(found.name, 1.0)][:limit]
        priors = self._priors or load_priors()
        weights = [priors.match_weights[name] for name in Evidence._fields]
        odds: defaultdict[str, float] = defaultdict(float)
        for found, evidence in Matcher(self._classpath, priors).readings(mention):
            odds[found.name] += math.exp(sum(w * x for w, x in zip(weights, evidence, strict=True)))
        total = 1 + sum(odds.values())
        by_label: defaultdict[str, float] = defaultdict(float)
        for name, value in odds.items():
            by_label[name.rpartition(".")[2].lower()] += value / total
        if max(by_label.values(), default=0) < _LEAST_FOR_BEST_LABEL:
            return []
        best = sorted(odds, key=lambda name: (-odds[name], name))[:limit]
        links = (Link(name, odds[name] / total) for name in best)
        return [link for link in links if link.probability >= _LEAST_PROBABILITY]

    def mention_at(
        self, line_text: str, column: int, nearby: str, unit: Unit | None
    ) -> Mention | None:
        """The class named at a column of prose. `nearby` is the text around it, `unit` its file."""
        priors = self._priors or load_priors()
        return find_mention(self._classpath, priors, line_text, column, nearby, unit)
