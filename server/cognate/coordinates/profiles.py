"""What sort of class one is, apart from any other."""

import re
from functools import lru_cache
from math import log1p

from msgspec import Struct

from cognate.index.library import Class, Library
from cognate.languages.facts import INCOMPLETE, Trait
from cognate.text.words import split_identifier

STANDING = (
    *(str(trait.name).lower() for trait in Trait),
    *("base", "double", "failure", "internal", "exported", "summary", "orphan", "namesake"),
    *("descendants", "uses", "members", "words"),
)
"""The meaning of each number in `Profile.standing`."""
BASE_WORDS = frozenset({"abstract", "base", "mixin", "meta", "support"})
MARKERS = frozenset(
    {"ABC", "Protocol", "Comparable", "AutoCloseable", "Constable", "Serializable", "Cloneable"}
)
"""Supertypes that classes of every kind have, and that make no two of them kin."""

_TRAITS = [tuple(bool(bits & trait.value) for trait in Trait) for bits in range(1 << len(Trait))]
_DOUBLE_WORDS = frozenset({"mock", "fake", "stub", "dummy", "test"})
_FAILURE_WORDS = frozenset({"error", "exception", "warning"})
_INTERNAL = re.compile(r"(?:^|\.)(?:_|(?:internals?|impl|vendor|externals?|testing)\b)")


class Profile(Struct, frozen=True, gc=False):
    label: str
    words: tuple[str, ...]
    kind: frozenset[str]
    """The words in its parents' names."""
    idea: frozenset[str]
    """The words that set it apart from its kind: `tee` in `TeeInputStream`."""
    home: str
    """The package from which users import it."""
    outer: str
    """The class or package that declares it."""
    mentions: frozenset[str]
    """The simple names in its documentation."""
    is_member: bool
    """Whether it is a usable one of its kind, as `IntegerField` is, and not the kind's root."""
    standing: tuple[float, ...]


def profile(found: Class, library: Library, descendants: int) -> Profile:
    outer, _, label = found.name.rpartition(".")
    words = split_identifier(label) or (label,)
    kind = frozenset().union(*map(_label_words, found.supertypes))
    idea = frozenset(words[:-1] or words) - kind
    home = public_package(found, library)
    is_base = not BASE_WORDS.isdisjoint(words)
    is_member = words[-1] in kind and bool(idea) and not (is_base or found.traits & INCOMPLETE)
    standing = (
        *_TRAITS[found.traits],
        is_base,
        not _DOUBLE_WORDS.isdisjoint(words),
        words[-1] in _FAILURE_WORDS,
        _INTERNAL.search(home) is not None,
        home != found.package,
        bool(found.summary),
        not found.supertypes,
        words[-1] in kind,
        log1p(descendants),
        log1p(library.uses.get(found.name, 0)),
        log1p(len(found.methods) + len(found.fields)),
        len(words),
    )
    mentions = frozenset([name.rpartition(".")[2] for name in found.references])
    return Profile(label, words, kind, idea, home, outer, mentions, is_member, standing)


def public_package(found: Class, library: Library) -> str:
    """The outermost package around a class that re-exports it, or else its own."""
    home = package = found.package
    if library.aliases or library.wildcards:
        label = found.label
        while package := package.rpartition(".")[0]:
            if f"{package}.{label}" in library.aliases or home in library.wildcards.get(
                package, ()
            ):
                home = package
    return home


@lru_cache(maxsize=1 << 12)
def _label_words(name: str) -> frozenset[str]:
    return frozenset(split_identifier(name.rpartition(".")[2]))
