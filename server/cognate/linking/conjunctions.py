"""Coordinate terms that text states outright: "X, Y and Z", "X or Y", "X vs Y" (Hearst, 1992)."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import combinations

from cognate.index.classpath import Classpath
from cognate.index.library import Class
from cognate.linking.homonyms import choose
from cognate.linking.priors import load_priors
from cognate.linking.prose import is_expected, is_plain_word, named_by

_LONGEST_LIST = 8
_LOOK_BACK = 400

_LINK = re.compile(r"\[([^\[\]\n]{1,100})\](?:\([^()\s]{0,300}\)|\[[^\[\]\n]{0,100}\])")
_CODE = re.compile(
    r"(?::[\w:]{1,20}:|\{\w{1,20}\})?`+[~.!]*([^`\n]{1,120})`+"
    r"|\{@(?:link|linkplain|code) +([\w.]+)[^{}]{0,80}\}"
)
_SPACE = r"(?:[ \t]{1,40}\n?|\n)[ \t]{0,40}"
_ARTICLE = rf"(?:(?:an?|the){_SPACE})?"
_TERM = r"[*\"']{0,2}(`?[^\W\d]\w*+(?:\.[^\W\d]\w*+)*+)(?:<[\w ,?<>]{0,40}>|\(\))?`?s?[*\"']{0,2}"
_CONJUNCTION = re.compile(rf"(?:and/or|and|or|[vV][sS]\.?|versus){_SPACE}{_ARTICLE}{_TERM}")
_LAST_TERM = re.compile(rf"(?<![\w.`#/-]){_ARTICLE}{_TERM}(,?){_SPACE}\Z")


def count_pairs(texts: Iterable[str], classpath: Classpath) -> Counter[tuple[str, str]]:
    """How many of the texts coordinate each two classes, as sorted qualified names."""
    priors = load_priors()

    @cache
    def classes(term: str) -> list[Class]:
        if term.startswith("`") or not is_plain_word(priors, term):
            return named_by(classpath, priors, term.lstrip("`"))
        if term.islower() or term in priors.proper_names:
            return []
        named = named_by(classpath, priors, term)
        return [found for found in named if is_expected(classpath, priors, found, "")]

    counts: Counter[tuple[str, str]] = Counter()
    for text in texts:
        pairs: set[tuple[str, str]] = set()
        for terms in conjunctions(text, lambda term: bool(classes(term))):
            nearby = " ".join(terms)
            names = {choose(classpath, priors, classes(term), nearby).name for term in terms}
            pairs.update(combinations(sorted(names), 2))
        counts.update(sorted(pairs))
    return counts


def conjunctions(text: str, is_wanted: Callable[[str], bool]) -> Iterator[list[str]]:
    """Each list of two or more wanted terms. One that is marked as code starts with a backtick."""
    text = _CODE.sub(lambda code: f"`{code[1] or code[2]}`", _LINK.sub(r"\1", text))
    for match in _CONJUNCTION.finditer(text):
        start = match.start()
        if text[start - 1 : start].isspace() and is_wanted(match[1]):
            earlier = _terms_before(text[max(0, start - _LOOK_BACK) : start], is_wanted)
            if earlier:
                yield [*earlier, match[1]]


def _terms_before(text: str, is_wanted: Callable[[str], bool]) -> list[str]:
    terms: list[str] = []
    has_serial_comma = False
    while len(terms) < _LONGEST_LIST and (match := _LAST_TERM.search(text, len(text) - 100)):
        if not is_wanted(match[1]) or (terms and not match[2]):
            break
        has_serial_comma |= not terms and bool(match[2])
        terms.insert(0, match[1])
        text = text[: match.start()]
    # In "use X, and Y will…" the comma ends a clause.
    return [] if has_serial_comma and len(terms) == 1 else terms
