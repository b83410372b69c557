"""How often posts use each word as prose, and how often they mention each class."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from cognate.index.classpath import Classpath
from cognate.linking.labels import singulars
from cognate.text.words import split_identifier
from training.corpus import Post
from training.linker.doc_links import DocLink, is_held_out

_NAME = re.compile(r"(?<![\w./])[A-Za-z]\w*(?:\.[A-Za-z]\w*)*")
_LEAST_PROSE_USES = 8
_PROSE_TO_CODE = 1.5


class Usage(Struct):
    """The number of posts that hold each simple or dotted name."""

    prose: Counter[str]
    code: Counter[str]


def count_usage(posts: Iterable[Post]) -> Usage:
    usage = Usage(Counter(), Counter())
    for post in posts:
        if not is_held_out(post.thread):
            parts = post.text.split("`")
            usage.prose.update(set(_NAME.findall(" ".join(parts[::2]))))
            usage.code.update(set(_NAME.findall(" ".join(parts[1::2]))))
    return usage


def ordinary_words(usages: Sequence[Usage], compounds: set[str]) -> frozenset[str]:
    """Words that are written in lower case, outside code, much more often than in other ways.

    `compounds` are class names of several words in lower case. Careless posts are full of
    "arraylist", but nobody writes "filename" or "timeout" as two words.
    """
    prose: Counter[str] = Counter()
    other: Counter[str] = Counter()
    for usage in usages:
        prose.update({w: n for w, n in usage.prose.items() if w.isalpha() and w.islower()})
        other.update({w: n for w, n in usage.code.items() if w.islower()})
        for word, count in (usage.prose + usage.code).items():
            if word.lower() in compounds and len(split_identifier(word)) > 1:
                other[word.lower()] += count
                other[f"{word.lower()}s"] += count
    common = (word for word, count in prose.items() if count >= _LEAST_PROSE_USES)
    return frozenset(
        w for w in common if prose[w] >= _PROSE_TO_CODE * other[w] or _inflects(w, prose)
    )


def proper_names(usages: Sequence[Usage]) -> frozenset[str]:
    """Words that are capitalised more often than not, and yet are seldom marked as code."""
    prose = sum((usage.prose for usage in usages), Counter[str]())
    code = sum((usage.code for usage in usages), Counter[str]())
    return frozenset(
        word
        for word, count in prose.items()
        if word.istitle() and count >= max(30, prose[word.lower()], 12 * code[word])
    )


def class_mentions(
    classpath: Classpath, usage: Usage, links: Sequence[DocLink]
) -> dict[str, float]:
    """f(C) = f(L) p(C | L), where qualified mentions and links to pages give p(C | L).

    A label of one word counts only as code. Most of those still mean some other library's class
    unless posts qualify or link it too, so f(L) shrinks where that certain evidence is scarce.
    """
    certain = Counter(link.target.name for link in links)
    labels: Counter[str] = Counter()
    for written, count in (usage.prose + usage.code).items():
        head, *rest = written.split(".")
        prefixes = (".".join([head, *rest[:depth]]) for depth in range(len(rest), 0, -1))
        if found := next(filter(None, map(classpath.find, prefixes)), None):
            certain[found.name] += count
        elif label := next(filter(classpath.labelled, singulars(head)), None):
            labels[label] += count if len(split_identifier(label)) > 1 else usage.code[written]
    mentions = {}
    for label, classes in classpath.libraries[0].by_label.items():
        sure = sum(certain[found.name] for found in classes)
        count = labels[label]
        if len(split_identifier(label)) == 1 and count > (plausible := 10 * sure + 3):
            count = plausible**2 // count
        for found in classes:
            share = (certain[found.name] + 0.1) / (sure + 0.1 * len(classes))
            if (total := round(certain[found.name] + count * share, 1)) >= 0.5:
                mentions[found.name] = total
    return mentions


def _inflects(word: str, prose: Counter[str]) -> bool:
    """A verb such as `zip` or `enumerate`, however often it is code as well."""
    stem = word.removesuffix("e")
    return max(prose[f"{stem}ing"], prose[f"{word}{word[-1]}ing"]) >= 5 * _LEAST_PROSE_USES
