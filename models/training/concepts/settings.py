"""Distant supervision: what the code around a term looks like, from names that need no label.

A name that spells a term beyond doubt pairs that term with its surroundings. Ridge regression over
those pairs predicts a term's topic from surroundings, also for terms that no project names.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.linear_model import Ridge

from cognate.concepts.candidates import Clue, Grade, Grades, spelt
from cognate.concepts.features import term_topic
from cognate.concepts.lexicon import Entry, Form, Lexicon
from cognate.concepts.reading import Reading
from cognate.languages.identifier import Identifier
from cognate.text.encoder import Vectors

_PENALTY = 30
_USES_PER_PROJECT = 5
_SHORTEST_UNGRADED = 7


def train_settings(
    projects: Sequence[Sequence[Identifier]], lexicon: Lexicon, grades: Grades
) -> Vectors:
    """The weights, then a row of intercepts, then the mean topic of the terms."""
    pairs = [pair for project in projects for pair in _sure_uses(project, lexicon, grades)]
    surroundings = np.array([reading.topics.ravel() for reading, _ in pairs])
    topics = np.array([term_topic(entry.term) for _, entry in pairs])
    ridge = Ridge(_PENALTY).fit(surroundings, topics - topics.mean(axis=0))
    return np.vstack([ridge.coef_.T, ridge.intercept_, topics.mean(axis=0)], dtype=np.float32)


def _sure_uses(
    project: Sequence[Identifier], lexicon: Lexicon, grades: Grades
) -> Iterator[tuple[Reading, Entry]]:
    seen: set[tuple[Entry, str]] = set()
    uses: Counter[Entry] = Counter()
    for reading in map(Reading, project):
        for mention in spelt(Clue.NAME, reading.words, lexicon, grades):
            entry, path = mention.phrase.entry, reading.identifier.path
            is_long = len("".join(mention.words)) >= _SHORTEST_UNGRADED
            is_sure = mention.grade >= (Grade.UNGRADED if is_long else Grade.TELLING)
            is_whole = mention.is_exact and not mention.nested and mention.phrase.form < Form.SHORT
            is_new = (entry, path) not in seen and uses[entry] < _USES_PER_PROJECT
            if is_sure and is_whole and is_new:
                seen.add((entry, path))
                uses[entry] += 1
                yield reading, entry
