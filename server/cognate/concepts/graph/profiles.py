"""What a file of code is about, in terms that do not depend on its language or its name."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from cognate.concepts.graph.matching import name_text
from cognate.concepts.lexicon import Lexicon
from cognate.concepts.phrases import prose_words, stem
from cognate.languages.extraction import encode
from cognate.languages.facts import Kind
from cognate.languages.source import Source

WORD, CONCEPT, FORMULA = "w:", "c:", "f:"
"""The prefixes of features: a stem, a handbook concept, and two operands with their operator."""

_DEFINED_WEIGHT = 2.5
_PROSE_WEIGHT = 0.6
_CONCEPT_WEIGHT = 1.5
_TOKEN = re.compile(r"[^\W\d]\w*|\d+\.?\d*|[<>=!+*/-]=|<<|>>|[-+*/%<>=^&|\[\]]")
_OPERATORS = frozenset("+-*/%<>^")
_NOT_PROSE = re.compile(r"https?://\S+|[@:]\w+|\\[a-z]+(?=\{)|^ *(?:>>>|julia>|\.\.\.).*", re.M)


class Profile:
    def __init__(self, handbook: Lexicon) -> None:
        self.weights: dict[str, float] = {}
        self.spellings: dict[str, str] = {}
        """A word as the file writes it, for each WORD feature of its code."""
        self._handbook = handbook

    def add_code(self, source: Source) -> None:
        """The names of functions and classes count most, and comments and strings least."""
        code, comments = _code_and_comments(source)
        tokens = [token for token in _TOKEN.findall(code) if token not in source.language.keywords]
        words = _words(token for token in tokens if token.isidentifier())
        defined = sorted({d.name for d in source.definitions if d.kind <= Kind.FUNCTION})
        self.spellings |= {WORD + stem(word): word for word in reversed(words) if len(word) > 2}
        self._add_words(_words(defined), _DEFINED_WEIGHT)
        self._add_words(words, 1)
        self._add(FORMULA, _formulas(tokens), 1)
        self.add_prose(comments)

    def add_prose(self, text: str) -> None:
        self._add_words(prose_words(_NOT_PROSE.sub(" , ", text)), _PROSE_WEIGHT)

    def _add_words(self, words: list[str], weight: float) -> None:
        self._add(WORD, map(stem, filter(None, words)), weight)
        self._add(CONCEPT, self._concepts(words), weight * _CONCEPT_WEIGHT)

    def _add(self, prefix: str, features: Iterable[str], weight: float) -> None:
        for feature, count in Counter(features).items():
            earlier = self.weights.get(prefix + feature, 0)
            self.weights[prefix + feature] = earlier + weight * (1 + math.log(count))

    def _concepts(self, words: list[str]) -> Iterator[str]:
        """`lcs` and "longest common subsequence" are one concept. An ambiguous phrase is none."""
        for _, _, phrases in self._handbook.find(words):
            if len(names := {phrase.entry.term.name for phrase in phrases}) == 1:
                yield names.pop()


def _words(names: Iterable[str]) -> list[str]:
    return [word for name in names for word in (*name_text(name).split(), "")]


def _formulas(tokens: list[str]) -> Iterator[str]:
    """`β*S` and `S * beta` are one feature."""
    for left, operator, right in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if operator in _OPERATORS and left[0].isalnum() and right[0].isalnum():
            operands = [name_text(left), name_text(right)]
            yield operator.join(sorted(operands) if operator in "+*" else operands)


def _code_and_comments(source: Source) -> tuple[str, str]:
    data, details = encode(source.text), source.facts.details
    edges = [0, *sorted([*details.comments, *details.strings]), len(data)]
    parts = [data[start:end].decode(errors="ignore") for start, end in pairwise(edges)]
    return " ".join(parts[::2]), " , ".join(parts[1::2])
