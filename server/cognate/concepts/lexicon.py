"""A book's terms, found by the phrases that name them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property

from msgspec import Struct

from cognate.books.records import Book, Document, Origin, Term
from cognate.concepts.concept import Concept
from cognate.concepts.phrases import phrases_words, stem, stem_all
from cognate.text.location import Location
from cognate.text.mathematics import readable

_KINDS_OF_IDEA = frozenset(
    """algorithm analysis attack coefficient condition decomposition distance distribution encoding
    equation factorization filter function learning matrix method model operator pattern polynomial
    problem process protocol regression rule search technique test theorem transform transformation
    traversal""".split()  # noqa: SIM905
)
_LONGEST_PHRASE = 8
_SHORTEST_START = 4
_TERMS_OF_A_CHAPTER = 300


class Entry(Struct, eq=False, frozen=True):
    """A term and where it comes from."""

    book: Book
    document: Document
    term: Term
    chapter: str
    """The names of the terms in its document."""
    row: int
    """Its place among the book's terms."""

    @property
    def text(self) -> str:
        """What the encoder reads."""
        return f"{self.term.name}: {self.term.definition}"

    def concept(self, score: float) -> Concept:
        book, term, passage = self.book, self.term, self.document.passages[self.term.passage]
        source = book.title
        if book.origin is not Origin.HANDBOOK:
            sections = [h for h in passage.headings if h.casefold() != term.name.casefold()]
            title = book.title if book.origin is Origin.ADDED else self.document.title
            source = " › ".join(dict.fromkeys([title, *sections[-1:]]))
        return Concept(
            term.name,
            readable(term.definition),
            source,
            Location(self.document.path, passage.line),
            round(score, 3),
            quoted=not term.declared,
            licence=book.licence,
            read_more=term.read_more,
            see_also=term.see_also,
        )


class Form(IntEnum):
    HEADING = 0
    ALIAS = 1
    SHORT = 2
    """The heading without a last word that only says what kind of idea it is: `Dijkstra`."""


class Phrase(Struct, eq=False, frozen=True, gc=False):
    entry: Entry
    words: list[str]
    form: Form


class Lexicon:
    """A phrase's key is the stem of its words run together, so `page_ranks` finds PageRank."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.entries: list[Entry] = []
        for document in book.documents:
            chapter = " ".join(term.name for term in document.terms[:_TERMS_OF_A_CHAPTER])
            for term in document.terms:
                self.entries.append(Entry(book, document, term, chapter, len(self.entries)))
        self.phrases = list(_phrases(self.entries))
        self._by_key: dict[str, list[Phrase]] = {}
        keys = stem_all(["".join(phrase.words) for phrase in self.phrases])
        for key, phrase in zip(keys, self.phrases, strict=True):
            self._by_key.setdefault(key, []).append(phrase)
        self._openings = {
            "".join(phrase.words[:length])
            for phrase in self.phrases
            for length in range(1, len(phrase.words))
        }
        self._by_word: dict[str, list[tuple[list[str], Phrase]]] = defaultdict(list)
        for phrase in self.phrases:
            if len(phrase.words) > 1 and phrase.form is not Form.SHORT:
                stemmed = stem_all(phrase.words), phrase
                for word in stemmed[0]:
                    self._by_word[word].append(stemmed)

    def spelt(self, words: Sequence[str]) -> Sequence[Phrase]:
        return self._by_key.get(stem("".join(words)), ())

    def find(self, words: Sequence[str], reach: int = 1) -> Iterator[tuple[int, int, list[Phrase]]]:
        """Each run of words that spells phrases, as its start, its end and those phrases.

        Up to `reach` words are joined even where no phrase parts them so: `sub_graph`.
        """
        by_key, openings = self._by_key, self._openings
        for start, joined in enumerate(words):
            end = start + 1
            while joined:
                phrases = by_key.get(stem(joined))
                if not phrases and joined.endswith("us"):  # The stemmer leaves "skus" as it is.
                    phrases = by_key.get(joined[:-1])
                if phrases:
                    yield start, end, phrases
                if not (joined in openings or end - start < reach):
                    break
                if end == len(words) or not words[end]:
                    break
                joined += words[end]
                end += 1

    def containing(self, word_stem: str) -> Sequence[tuple[list[str], Phrase]]:
        """The phrases of several words that have one with this stem, each after its stems."""
        return self._by_word.get(word_stem, ())

    def abbreviated(self, letters: str) -> Sequence[Phrase]:
        """The phrases with these initials."""
        return self._by_initials.get(letters, ())

    def beginning(self, start: str) -> list[Phrase]:
        """The one-word headings that `start` cuts short, if it is long enough to tell."""
        if len(start) < _SHORTEST_START:
            return []
        phrases = self._by_start.get(start[:_SHORTEST_START], ())
        return [p for p in phrases if p.words[0].startswith(start) and p.words[0] != start]

    def named(self, name: str) -> Entry | None:
        """The term with this heading or, failing that, with this alias."""
        [words] = phrases_words([_without_field(name)])
        phrases = (p for p in self.spelt(words) if p.form is not Form.SHORT)
        best = min(phrases, key=lambda p: (p.entry.term.name != name, p.form), default=None)
        return best.entry if best else None

    @cached_property
    def _by_start(self) -> dict[str, list[Phrase]]:
        table = defaultdict(list)
        for phrase in self.phrases:
            if len(phrase.words) == 1 and phrase.form is Form.HEADING:
                table[phrase.words[0][:_SHORTEST_START]].append(phrase)
        return table

    @cached_property
    def _by_initials(self) -> dict[str, list[Phrase]]:
        table = defaultdict(list)
        for phrase in self.phrases:
            if len(phrase.words) > 1:
                table["".join([word[0] for word in phrase.words])].append(phrase)
        return table


_latest: dict[int, Lexicon] = {}


def lexicons_of(books: Sequence[Book]) -> list[Lexicon]:
    """Tables are kept from one snapshot to the next, so only an edited book is read again."""
    global _latest
    lexicons = [_latest.get(id(book)) or Lexicon(book) for book in books]
    _latest = {id(lexicon.book): lexicon for lexicon in lexicons}
    return lexicons


def _phrases(entries: Sequence[Entry]) -> Iterator[Phrase]:
    headings = phrases_words([_without_field(entry.term.name) for entry in entries])
    aliases = iter(phrases_words([" ".join(a.split()) for e in entries for a in e.term.aliases]))
    for entry, heading in zip(entries, headings, strict=True):
        if 0 < len(heading) <= _LONGEST_PHRASE:
            yield Phrase(entry, heading, Form.HEADING)
        for _ in entry.term.aliases:
            if 0 < len(alias := next(aliases)) <= _LONGEST_PHRASE:
                yield Phrase(entry, alias, Form.ALIAS)
        if len(heading) > 1 and heading[-1] in _KINDS_OF_IDEA:
            yield Phrase(entry, heading[:-1], Form.SHORT)


def _without_field(heading: str) -> str:
    """`Kernel (operating system)` is named by `kernel`."""
    return heading.partition(" (")[0].replace("\n", " ")
