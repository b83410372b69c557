"""The standard types that programs use all the time."""

from pathlib import Path

import numpy as np

from training.related.libraries import indexed, sources
from training.sources import pack_classpath

_FEWEST_USES = 300
_LEAST_SHARE = 0.01
_QUANTILE = 0.75


def everyday_classes(data: Path) -> list[str]:
    """Those that type 1% of the variables of standard types, in a quarter of the libraries."""
    libraries = [indexed(data, source) for use in ("ranker", "encoder") for source in sources(use)]
    everyday = []
    for language in "java", "python":
        names = list(pack_classpath(language).libraries[0].rows)
        uses = np.array([[library.uses.get(name, 0) for name in names] for library in libraries])
        uses = uses[uses.sum(axis=1) >= _FEWEST_USES]
        shares = np.quantile(uses / uses.sum(axis=1, keepdims=True), _QUANTILE, axis=0)
        everyday += [names[row] for row in np.flatnonzero(shares >= _LEAST_SHARE)]
    return everyday
