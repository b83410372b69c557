"""The stretch of a book within which a letter keeps one meaning."""

import os
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import PurePath

from cognate.books.kinds import format_of
from cognate.books.records import Block, Book, Document, Origin, Passage, Symbol
from cognate.concepts.symbols.initials import Listing, listings
from cognate.concepts.symbols.topics import Topics, topics
from cognate.languages.identifier import Identifier
from cognate.text.spelling import GREEK, is_greek
from cognate.text.words import singular, split_identifier

OPENING_PAGES = frozenset({"readme", "intro", "introduction", "index"})
LONGEST_CHAPTER = 700
"""In passages. A longer document is a whole book, and is cut at its headings."""


class Chapter:
    def __init__(self, book: Book, document: Document, span: range) -> None:
        self.book, self.document, self.span = book, document, span

    @cached_property
    def symbols(self) -> dict[str, list[Symbol]]:
        found, symbols = defaultdict(list), self.document.symbols
        start, stop = (
            bisect_left(symbols, edge, key=lambda symbol: symbol.passage)
            for edge in (self.span.start, self.span.stop)
        )
        for symbol in symbols[start:stop]:
            found[symbol.spelling].append(symbol)
        return dict(found)

    @cached_property
    def title_words(self) -> frozenset[str]:
        headings = self.passages[0].headings if self.passages else ()
        return topic_words(" ".join((self.document.title, *headings)))

    @cached_property
    def words(self) -> frozenset[str]:
        """Those of its title and of its symbols' meanings."""
        names = (symbol.name for symbols in self.symbols.values() for symbol in symbols)
        return self.title_words | topic_words(" ".join(names))

    @cached_property
    def topics(self) -> Topics:
        defined = [(term.name, term.passage) for term in self.document.terms]
        defined += ((s.name, s.passage) for s in self.document.symbols if s.score > 0.5)
        own = ((name, at - self.span.start) for name, at in defined if at in self.span)
        return topics(self.passages, tuple(own))

    @cached_property
    def listings(self) -> list[Listing]:
        return list(listings(self.passages))

    @cached_property
    def letters(self) -> dict[str, list[int]]:
        """The Latin and Greek letters in its formulas, each with the passages that use it."""
        found = defaultdict(list)
        for at, passage in enumerate(self.passages):
            text = passage.text
            latex = text if passage.block is Block.MATH else " ".join(text.split("$")[1::2])
            for letter in set(_MACRO.sub(lambda macro: GREEK.get(macro[1], ""), latex)):
                found[letter].append(at)
        return dict(found)

    @property
    def is_readme(self) -> bool:
        return "readme" in PurePath(self.document.path).name.lower()

    @property
    def has_notation(self) -> bool:
        return len(self.symbols) > 1

    @cached_property
    def is_exposition(self) -> bool:
        """Whether it explains a subject, as a README or index without mathematics does not."""
        is_front_page = self.is_readme or PurePath(self.document.path).stem.lower() == "index"
        has_formula = any(
            p.block is Block.MATH or re.search(r"\$\\?\w[^$]*\S\$", p.text)
            for p in self.passages
            if p.block is not Block.CODE
        )
        return has_formula or not is_front_page or any(is_greek(s[0]) for s in self.symbols)

    def is_apart_from(self, path: str) -> bool:
        """Two notebooks or pages that each hold code are two chapters, however near they lie."""
        return self._is_lesson and format_of(path) is not None

    def is_about(self, path: str) -> bool:
        """Whether it documents the project of which the file is a part."""
        return path.startswith(self._project) and not self.is_apart_from(path)

    @cached_property
    def _is_lesson(self) -> bool:
        """Whether it has code of its own. An opening page's code is about what lies beside it."""
        path = PurePath(self.document.path)
        has_code = path.suffix == ".ipynb" or any(p.block is Block.CODE for p in self.passages)
        return has_code and path.stem.lower() not in OPENING_PAGES and not self.is_readme

    @cached_property
    def _project(self) -> tuple[str, ...]:
        """The folder whose code it documents, if any."""
        if self.book.origin is not Origin.WORKSPACE:
            return ()
        path = PurePath(self.document.path)
        docs = next((p for p in path.parents[:3] if p.name.lower() in _DOCS_FOLDERS), None)
        folder = docs.parent if docs else path.parent
        is_about_folder = (
            docs or path.stem.lower() in OPENING_PAGES or path.suffix in (".pdf", ".tex")
        )
        return (os.path.join(folder, ""),) if is_about_folder else ()  # noqa: PTH118

    def is_exercise(self, passage: int) -> bool:
        """An exercise's letters hold for that exercise alone."""
        return any(map(_EXERCISES.search, self.document.passages[passage].headings[1:]))

    def place_of(self, identifier: Identifier) -> int | None:
        """The last passage above code that lies in the same notebook or page."""
        if identifier.place is None or identifier.path != self.document.path:
            return None
        return bisect_left(self.document.passages, identifier.place, key=lambda p: p.line) - 1

    @cached_property
    def passages(self) -> tuple[Passage, ...]:
        return self.document.passages[self.span.start : self.span.stop]


def chapters(book: Book, document: Document) -> list[Chapter]:
    spans = _cut(document.passages, range(len(document.passages)), 1)
    return [Chapter(book, document, span) for span in spans]


@lru_cache(maxsize=1 << 10)
def topic_words(text: str) -> frozenset[str]:
    words = (word for name in re.findall(r"\w+", text) for word in split_identifier(name))
    return frozenset(singular(word) for word in words if len(word) > 2) - _EVERYWHERE


_EVERYWHERE = frozenset(
    """the and for with from that this per def return import self function end class none true false
    int float double array list range len print value number data model parameter param time result
    plot numpy python julia java using public static void new else while not main src test example
    readme intro introduction code set get size type name""".split()  # noqa: SIM905
)
_DOCS_FOLDERS = frozenset({"doc", "docs", "documentation", "paper", "notes"})
_MACRO = re.compile(r"\\(?:text|begin|end|label)\{[^{}]*\}|\\([A-Za-z]+)")
_EXERCISES = re.compile(r"\b(?:exercises?|homework)\b", re.IGNORECASE)
_DEEPEST_CUT = 3
_PASSAGES_WITHOUT_HEADINGS = 200


def _cut(passages: tuple[Passage, ...], span: range, depth: int) -> Iterator[range]:
    if len(span) <= LONGEST_CHAPTER:
        yield span
    elif depth > _DEEPEST_CUT:
        size = _PASSAGES_WITHOUT_HEADINGS
        yield from (span[start : start + size] for start in range(0, len(span), size))
    else:
        changes = (
            at
            for at in span[1:]
            if passages[at].headings[:depth] != passages[at - 1].headings[:depth]
        )
        starts = [span.start, *changes, span.stop]
        for start, stop in pairwise(starts):
            yield from _cut(passages, range(start, stop), depth + 1)
