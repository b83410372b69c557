"""The standard types that programs use all the time."""

from pathlib import Path

import numpy as np

from cognate.index.library import Class
from cognate.index.namespace import IMPLICIT_PACKAGES
from cognate.languages.facts import INCOMPLETE, Trait
from training.related.libraries import indexed, sources
from training.sources import pack_classpath

_FEWEST_USES = 300
_LEAST_SHARE = 0.009
_QUANTILE = 0.75


def everyday_classes(data: Path) -> list[str]:
    """Those that make up 0.9% of the uses of standard types, in a quarter of the libraries.

    `ArrayList` is as common, but is one choice of an everyday `List`, so it is worth a hover.
    """
    libraries = [indexed(data, source) for use in ("ranker", "encoder") for source in sources(use)]
    everyday = []
    for language in "java", "python":
        pack = pack_classpath(language)
        classes, names = pack.libraries[0].classes, list(pack.libraries[0].rows)
        uses = np.array([[library.uses.get(name, 0) for name in names] for library in libraries])
        uses = uses[uses.sum(axis=1) >= _FEWEST_USES]
        shares = np.quantile(uses / uses.sum(axis=1, keepdims=True), _QUANTILE, axis=0)
        common = [classes[row] for row in np.flatnonzero(shares >= _LEAST_SHARE)]
        kinds = {found.name for found in common if found.traits & Trait.INTERFACE}
        everyday += [found.name for found in common if not _is_choice(found, kinds)]
    return everyday


def _is_choice(found: Class, kinds: set[str]) -> bool:
    is_built_in = any(found.package in packages for packages in IMPLICIT_PACKAGES.values())
    is_complete = not found.traits & INCOMPLETE
    return is_complete and not is_built_in and not kinds.isdisjoint(found.supertypes)
