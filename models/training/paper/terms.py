"""What the corpus says about the camel-case terms that link to JDK classes (§3.1, §3.3, §4.1)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import combinations

from msgspec import Struct

from cognate.index.classpath import Classpath
from cognate.linking.conjunctions import conjunctions
from cognate.linking.linker import Link, Linker
from training.corpus import Post

Pair = tuple[str, str]
"""Two qualified class names, sorted."""

LEAST_LINK = 0.1

_CAMEL_CASE = re.compile(r"(?=.*[a-z])(?:[a-z\d]*[A-Z]){2}[A-Za-z\d]*")
_TOKEN = re.compile(r"[A-Za-z][A-Za-z\d]*")
_WINDOW = (-2, -1, 1, 2)


class Term(Struct, frozen=True):
    written: str
    probability: float
    """p(class | written)."""


class Corpus(Struct, frozen=True):
    """By class. Its spellings are pooled, so that no pair can sit on both sides of a fold."""

    size: int
    """The number of posts."""
    terms: dict[str, Term]
    """Its commonest spelling."""
    posts: Counter[str]
    together: Counter[Pair]
    """The posts that mention both."""
    conjoined: Counter[Pair]
    contexts: dict[str, Counter[str]]
    """The two words on either side, with their positions. Other terms are masked."""
    topics: dict[str, Counter[str]]
    """The words of the posts that mention it and conjoin no classes at all."""


def read_terms(posts: Iterable[Post], classpath: Classpath) -> Corpus:
    linker = Linker(classpath)

    @cache
    def linked(word: str) -> Link | None:
        links = linker.link(word, limit=1) if _CAMEL_CASE.fullmatch(word) else []
        return links[0] if links and links[0].probability > LEAST_LINK else None

    def linked_term(term: str) -> Link | None:
        return linked(term.lstrip("`").rpartition(".")[2])

    size = 0
    spellings: Counter[str] = Counter()
    mentioning: Counter[str] = Counter()
    together: Counter[Pair] = Counter()
    conjoined: Counter[Pair] = Counter()
    contexts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    topics: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for post in posts:
        size += 1
        words = _TOKEN.findall(post.text)
        names = {at: link.name for at, word in enumerate(words) if (link := linked(word))}
        if not names:
            continue
        masked = ["TERM" if at in names else word.lower() for at, word in enumerate(words)]
        for at, name in names.items():
            spellings[words[at]] += 1
            steps = (step for step in _WINDOW if 0 <= at + step < len(words))
            contexts[name].update(f"{step}{masked[at + step]}" for step in steps)
        mentioned = sorted(set(names.values()))
        mentioning.update(mentioned)
        together.update(combinations(mentioned, 2))
        lists = conjunctions(post.text, lambda term: linked_term(term) is not None)
        pairs = {pair for terms in lists for pair in _pairs(filter(None, map(linked_term, terms)))}
        conjoined.update(sorted(pairs & set(combinations(mentioned, 2))))
        for name in () if pairs else mentioned:
            topics[name].update(sorted({word.lower() for word in words}))
    terms: dict[str, Term] = {}
    for word, _ in spellings.most_common():
        if link := linked(word):
            terms.setdefault(link.name, Term(word, link.probability))
    return Corpus(size, terms, mentioning, together, conjoined, dict(contexts), dict(topics))


def _pairs(links: Iterable[Link]) -> list[Pair]:
    return [
        (first.name, second.name)
        for first, second in combinations(sorted(links, key=lambda link: link.name), 2)
        if first.name != second.name and first.probability * second.probability > LEAST_LINK
    ]
