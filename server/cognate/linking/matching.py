"""The evidence that a typed mention means a class, however it is spelt."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from cognate.index.classpath import Classpath
from cognate.index.library import Class
from cognate.linking.labels import (
    family_roots,
    fold,
    folded_labels,
    is_qualified_by,
    popularity,
    singulars,
    spelt_like,
)
from cognate.linking.priors import Priors
from cognate.text.soft_tfidf import SoftTfIdf
from cognate.text.words import singular, split_identifier

_LONGEST_MENTION = 300
_MOST_CHUNKS = 9
_NEAR_LABELS = 6
_LEAST_RATIO = 66
_FAMOUS = 1_000
_BRACKETED = re.compile(r"(?<=\w)\s*(?:<.*>|\[.*\]|\(.*\)|['’]s\b)")
_CHUNK = re.compile(r"(\w+)([.#$/:]*)")
_FILLERS = frozenset(
    [
        "a",
        "an",
        "the",
        "new",
        "class",
        "classes",
        "interface",
        "type",
        "object",
        "objects",
        "instance",
    ]
)


class Evidence(NamedTuple):
    """About one reading: a run of the mention's chunks is the label, and the rest describes it."""

    bias: float
    exact: float
    folded: float
    """Equal but for case, spaces and underscores."""
    plural: float
    """Equal once it is singular too."""
    soft_tfidf: float
    ratio: float
    """1 - edits / length."""
    one_edit: float
    unmatched_written: float
    """The weight of its words that are like no word of the label."""
    unmatched_label: float
    """The weight of the label's words that are like none of its words."""
    cut_short: float
    """The label starts with it."""
    word_for_word: float
    """It differs, but has the label's two or more words, some cut short or with another ending."""
    most_words: float
    """The same, but for one of the label's words that it leaves out."""
    other_word: float
    """It differs from the label and is an ordinary word, so it is no slip of the finger."""
    outspelt: float
    """It differs from the label, and spells another one."""
    ordinary: float
    """It is one ordinary word in lower case."""
    qualified: float
    """Another chunk names the class's package or outer class."""
    members: float
    """Other chunks that name a member of it, or follow it as one would."""
    unexplained: float
    """Other chunks that say nothing of it."""
    wrong_qualifier: float
    """One of those is joined to it by a dot."""
    fame: float
    """log(1 + f(L)) for its label L."""
    share: float
    """log p(C | L)."""


class Matcher:
    def __init__(self, classpath: Classpath, priors: Priors) -> None:
        self._classpath, self._priors = classpath, priors
        self._soft = SoftTfIdf(priors.inverse_frequency)

    def readings(self, mention: str) -> Iterator[tuple[Class, Evidence]]:
        """A class may have several."""
        chunks = _CHUNK.findall(_BRACKETED.sub("", mention[:_LONGEST_MENTION]))
        if len(mention) > _LONGEST_MENTION or len(chunks) > _MOST_CHUNKS:
            return
        for start in range(len(chunks)):
            for end in range(start + 1, len(chunks) + 1):
                written = " ".join(word for word, _ in chunks[start:end])
                yield from self._read_as_label(written, chunks[:start], chunks[end - 1 :])
                if chunks[end - 1][1]:
                    break

    def _read_as_label(
        self, written: str, before: list[tuple[str, str]], last_and_after: list[tuple[str, str]]
    ) -> Iterator[tuple[Class, Evidence]]:
        forms = singulars(fold(written))
        words = [singular(word) for word in split_identifier(written)]
        is_english = self._priors.ordinary_words.issuperset(words)
        labelled = {key: spelt_like(self._classpath, key) for key in self._near_keys(forms, words)}
        for form in forms:
            if roots := family_roots(self._classpath, form):
                labelled[form] = [*labelled.get(form, ()), *roots]
        is_a_label = any(form in labelled for form in forms)
        for key, classes in labelled.items():
            counts = [popularity(self._classpath, self._priors, found) for found in classes]
            edits = min(OSA.distance(form, key) for form in forms)
            for found, count in zip(classes, counts, strict=True):
                label = [singular(word) for word in split_identifier(found.label)]
                qualified, members, unexplained, wrong = _surroundings(
                    found, before, last_and_after
                )
                evidence = Evidence(
                    bias=1,
                    exact=written == found.label,
                    folded=key == forms[0],
                    plural=not edits,
                    soft_tfidf=self._soft.similarity(words, label) if edits else 1,
                    ratio=1 - edits / max(len(key), len(forms[0])),
                    one_edit=edits == 1,
                    unmatched_written=edits and self._unmatched(words, label),
                    unmatched_label=edits and self._unmatched(label, words),
                    cut_short=edits > 0 and key.startswith(forms[-1]),
                    word_for_word=edits > 0 and _words_left_out(words, label) == 0,
                    most_words=edits > 0 and _words_left_out(words, label) == 1,
                    other_word=edits > 0 and is_english and len(words) == 1,
                    outspelt=edits > 0 and is_a_label,
                    ordinary=written in self._priors.ordinary_words,
                    qualified=qualified,
                    members=members,
                    unexplained=unexplained,
                    wrong_qualifier=wrong,
                    fame=math.log1p(min(sum(counts), _FAMOUS)),
                    share=math.log(count / sum(counts)),
                )
                yield found, evidence

    def _near_keys(self, forms: list[str], words: list[str]) -> list[str]:
        keys: list[str] = []
        expansion = re.compile("".join(f"(?>.*?{word})" for word in words))
        for table in map(folded_labels, self._classpath.libraries):
            keys += (form for form in forms if form in table)
            near = process.extract(
                forms[0],
                table.keys(),
                scorer=fuzz.ratio,
                limit=_NEAR_LABELS,
                score_cutoff=_LEAST_RATIO,
            )
            keys += (key for key, _, _ in near)
            if len(words) > 1:
                longer = [key for key in table if key.startswith(words[0]) and expansion.match(key)]
                keys += sorted(longer, key=len)[:_NEAR_LABELS]
        return [key for key in dict.fromkeys(keys) if key]

    def _unmatched(self, words: list[str], others: list[str]) -> float:
        weights = self._soft.weights(words)
        return sum(w * w for word, w in weights.items() if not any(_alike(word, o) for o in others))


def _words_left_out(words: list[str], label: list[str]) -> int | None:
    """None unless several words each match a word of the label, in order."""
    remaining = iter(label)
    in_order = all(any(_alike(word, other) for other in remaining) for word in words)
    return len(label) - len(words) if in_order and len(words) > 1 else None


def _alike(word: str, other: str) -> bool:
    """A slip, an abbreviation or another ending of the same word."""
    shorter, longer = sorted((word, other), key=len)
    if len(shorter) < 3:
        return word == other
    return longer.startswith(shorter) or OSA.distance(word, other) <= (len(longer) + 1) // 5


def _surroundings(
    found: Class, before: list[tuple[str, str]], last_and_after: list[tuple[str, str]]
) -> tuple[bool, int, int, bool]:
    """The four fields of `Evidence` that the other chunks decide."""
    qualified, members, unexplained, wrong = False, 0, 0, False
    for word, joint in before:
        if is_qualified_by(found, word):
            qualified = True
        elif word.lower() not in _FILLERS:
            unexplained += 1
            wrong |= bool(joint)
    for (_, joint), (word, _) in pairwise(last_and_after):
        if word in found.methods or word in found.fields or (joint and not word.istitle()):
            members += 1
        elif not joint and is_qualified_by(found, word):
            qualified = True
        elif word.lower() not in _FILLERS:
            unexplained += 1
            wrong |= bool(joint)
    return qualified, members, unexplained, wrong
