"""The concepts that two files share, and those in which they differ."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from cognate.concepts.concept import Concept
from cognate.concepts.graph.profiles import CONCEPT, WORD
from cognate.concepts.phrases import phrase_words, stem

_MOST_NAMED = 6
_FEWEST_SHARED = 3
_ASIDE = re.compile(r" ?\([^)]*\)")
_FILLERS = frozenset({"of", "the", "a", "for", "in", "to", "and", "per", "number", "rate"})


class Topics(Struct, frozen=True):
    meanings: Mapping[str, Concept | None]
    """Each name that a file defines, as words, with the concept that its hover gives."""
    features: Mapping[str, float]
    spellings: Mapping[str, str]


def contrast(one: Topics, other: Topics) -> tuple[tuple[str, ...], ...]:
    """What both have, what only the first has, and what only the second has: most telling first.

    A name that both define and only one explains is a difference of comments, so it is left out.
    """
    shared: dict[frozenset[str], str] = {}
    only: tuple[dict[frozenset[str], str], ...] = {}, {}
    sides = (one, other, only[0]), (other, one, only[1])
    for _, name, concept, (_, rest, own) in sorted(
        ((*each, side) for side in sides for each in _ranked(side[0])), key=lambda row: -row[0]
    ):
        counterpart = rest.meanings.get(name)
        if _has(rest, concept):
            shared.setdefault(_stems(concept), concept)
        elif name not in rest.meanings or (counterpart and _are_apart(concept, counterpart.name)):
            own.setdefault(_stems(concept), concept)
    said = {WORD + word for stems in shared for word in stems}
    said |= {WORD + word for concept in shared.values() for word in phrase_words(concept)}
    words = sorted(
        (one.spellings.keys() & other.spellings.keys()) - said,
        key=lambda feature: (-one.features[feature] * other.features[feature], feature),
    )
    padding = [one.spellings[word] for word in words[: max(0, _FEWEST_SHARED - len(shared))]]
    lists = [*shared.values(), *padding], *([*own.values()] for own in only)
    return tuple(tuple(names[:_MOST_NAMED]) for names in lists)


def _ranked(topics: Topics) -> Iterator[tuple[float, str, str]]:
    for name, concept in topics.meanings.items():
        if concept:
            features = [CONCEPT + concept.name, *(WORD + stem(word) for word in name.split())]
            weight = max(topics.features.get(feature, 0) for feature in features)
            yield concept.score * weight, name, concept.name


def _has(topics: Topics, concept: str) -> bool:
    """Whether one of the file's names stands for the concept, or the file speaks of it."""
    stems = _stems(concept)
    return (
        CONCEPT + concept in topics.features
        or any(own and _stems(own.name) == stems for own in topics.meanings.values())
        or all(WORD + word in topics.features for word in stems)
    )


def _are_apart(concept: str, other: str) -> bool:
    return (_stems(concept) & _stems(other)) <= _FILLERS


def _stems(concept: str) -> frozenset[str]:
    return frozenset(map(stem, phrase_words(_ASIDE.sub("", concept)))) - {"of", "the"}
