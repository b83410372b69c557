"""What the linker learned from Stack Overflow; see models/linker.card.md."""

from functools import cache

import msgspec

from cognate.store.models import MODELS

PRIORS_FILE = MODELS / "linker.json"


class Priors(msgspec.Struct, frozen=True):
    mentions: dict[str, float]
    """Class of a pack to how often posts mention it."""
    ordinary_words: frozenset[str]
    """In lower case: words that posts use as prose far more often than as code."""
    proper_names: frozenset[str]
    """Capitalised words that are hardly ever code: `Windows`, `Spring`."""
    inverse_frequency: dict[str, float]
    """Of the words in the packs' class names."""
    match_weights: dict[str, float]
    """For each field of `matching.Evidence`."""
    context_weights: dict[str, float]
    """For each field of `homonyms.Clues`."""


@cache
def load_priors() -> Priors:
    return msgspec.json.decode(PRIORS_FILE.read_bytes(), type=Priors)
