"""What a book states, as phrases joined by verbs, before any clustering."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rapidfuzz.process import extractOne

from cognate.books.records import Book, Document, Origin, Passage, Symbol, Term
from cognate.concepts.graph.cleaning import SPAN, sentences_defining, sentences_of
from cognate.concepts.graph.records import Triple, passage_key
from cognate.concepts.phrases import phrase_words
from cognate.concepts.symbols import LEAST_SCORE
from cognate.text.mathematics import readable
from cognate.text.spelling import show, symbol_parts

IN_THEME = "in theme"
SEE_ALSO = "see also"
STANDS_FOR = "stands for"

Parses = Mapping[str, Sequence[tuple[str, str, str]]]
"""The subject, verb and object phrases in each sentence."""

_SENSE = re.compile(r" \(.*\)$")
_LONGEST_FORMULA = 24
_WORD = re.compile(r"[^\W\d]{3}")


@dataclass
class Phrase:
    passage: str
    is_formula: bool
    is_defined: bool = False
    definition: str = ""
    spellings: Counter[str] = field(default_factory=Counter)

    @property
    def label(self) -> str:
        return self.spellings.most_common(1)[0][0]

    @property
    def text(self) -> str:
        """What to embed."""
        return f"{self.label}: {self.definition}" if self.definition else self.label


def prose_of(document: Document) -> Iterator[tuple[Passage, list[str]]]:
    """Each passage with the sentences that are parsed for it."""
    entries = {term.passage: term for term in document.terms if term.declared}
    for index, passage in enumerate(document.passages):
        term = entries.get(index)
        yield passage, sentences_defining(term) if term else sentences_of(passage)


class Statements:
    """A book's phrases, and its triples over their indices. A repeated passage counts once."""

    def __init__(self, book: Book, parses: Parses) -> None:
        self.phrases: list[Phrase] = []
        self.triples: list[Triple] = []
        self._spans_fields = book.origin is Origin.HANDBOOK
        self._indices: dict[tuple[str, ...], int] = {}
        self._terms: dict[str, int] = {}
        for document in book.documents:
            for term in document.terms:
                self._define(document, term)
        for document in book.documents:
            for term in document.terms:
                for name in term.aliases:
                    if " " in name or not self._spans_fields:
                        self._indices.setdefault(self._key(document, name), self._terms[term.name])
        seen: set[str] = set()
        for document in book.documents:
            self._read_declarations(document)
            for passage, sentences in prose_of(document):
                if sentences and (key := passage_key(passage)) not in seen:
                    seen.add(key)
                    self._read_prose(document, key, [parses[sentence] for sentence in sentences])

    def _define(self, document: Document, term: Term) -> None:
        if term.name in self._terms:
            return
        self._terms[term.name] = index = len(self.phrases)
        passage = passage_key(document.passages[term.passage])
        definition = readable(term.definition) if term.declared else ""
        self.phrases.append(Phrase(passage, False, True, definition, Counter({term.name: 1 << 20})))
        self._indices.setdefault(self._key(document, _SENSE.sub("", term.name)), index)

    def _read_declarations(self, document: Document) -> None:
        for term in document.terms:
            passage = passage_key(document.passages[term.passage])
            for other in filter(self._terms.__contains__, term.see_also):
                ends = self._terms[term.name], self._terms[other]
                self.triples.append(Triple(ends[0], SEE_ALSO, ends[1], passage, -1))
        for symbol in document.symbols:
            if symbol.score >= LEAST_SCORE:
                self._read_symbol(document, symbol)

    def _read_symbol(self, document: Document, symbol: Symbol) -> None:
        """Chapters that give a letter the same meaning share its vertex."""
        source = document.passages[symbol.passage]
        passage, parts = passage_key(source), symbol_parts(symbol.spelling)
        meaning = self._index(document, symbol.name, passage)
        self.phrases[meaning].is_defined = True
        if not parts:  # An abbreviation is another name for the same vertex.
            self._indices.setdefault(phrase_words(symbol.spelling), meaning)
            return
        written = show(parts)
        letter = self._indices.setdefault((written, STANDS_FOR, str(meaning)), len(self.phrases))
        if letter == len(self.phrases):
            self.phrases.append(Phrase(passage, True, spellings=Counter([written])))
        self._indices.setdefault((document.path, written), letter)
        stating = extractOne(symbol.sentence, sentences_of(source), processor=readable)
        self.triples.append(
            Triple(letter, STANDS_FOR, meaning, passage, stating[2] if stating else -1)
        )

    def _read_prose(
        self, document: Document, passage: str, parsed: list[Sequence[tuple[str, str, str]]]
    ) -> None:
        for sentence, triples in enumerate(parsed):
            for subject, verb, target in triples:
                if is_readable(subject) and is_readable(target):
                    ends = [self._index(document, end, passage) for end in (subject, target)]
                    self.triples.append(Triple(ends[0], verb, ends[1], passage, sentence))

    def _index(self, document: Document, phrase: str, passage: str) -> int:
        if phrase.strip("`") in self._terms:
            return self._terms[phrase.strip("`")]
        index = self._indices.setdefault(self._key(document, phrase), len(self.phrases))
        if index == len(self.phrases):
            self.phrases.append(Phrase(passage, _is_formula(phrase)))
        self.phrases[index].spellings[readable(phrase)] += 1
        return index

    def _key(self, document: Document, phrase: str) -> tuple[str, ...]:
        """A letter means one thing only within a document, and a word only within a field."""
        if _is_formula(phrase):
            return document.path, readable(phrase)
        words = phrase_words(readable(phrase))
        return (document.path, *words) if self._spans_fields and len(words) == 1 else words


def is_readable(phrase: str) -> bool:
    """Whether its formulas and code are short enough for a label."""
    spans = [readable(span) for span in SPAN.findall(phrase) if span.startswith("$")]
    is_short = all(0 < len(span) <= _LONGEST_FORMULA and span != "…" for span in spans)
    return is_short and len(phrase) <= 100


def _is_formula(phrase: str) -> bool:
    return not _WORD.search(re.sub(r"\$[^$]+\$", "", phrase))
