"""What a text says that its symbols mean."""

from collections.abc import Iterator, Sequence

from cognate.books.records import Block, Passage, Symbol
from cognate.books.sentences import split_sentences
from cognate.books.symbols.abbreviations import abbreviations
from cognate.books.symbols.candidates import candidates
from cognate.books.symbols.names import shortened
from cognate.books.symbols.scoring import READING_WEIGHTS, probability, trained_weights
from cognate.text.mathematics import readable

LEAST_PROBABILITY = 0.15
LONGEST_QUOTATION = 400


def extract_symbols(passages: Sequence[Passage]) -> tuple[Symbol, ...]:
    """In order of appearance. A symbol appears once for each sentence that names it."""
    best: dict[tuple[str, str], Symbol] = {}
    for symbol in (*_described(passages), *_abbreviated(passages)):
        key = symbol.spelling, symbol.sentence
        if key not in best or symbol.score > best[key].score:
            best[key] = symbol
    return tuple(
        Symbol(
            s.spelling,
            shortened(readable(s.name)),
            quotation(s.sentence),
            s.passage,
            round(s.score, 3),
        )
        for s in sorted(best.values(), key=lambda symbol: symbol.passage)
    )


def quotation(sentence: str) -> str:
    text = readable(sentence)
    return (
        text
        if len(text) <= LONGEST_QUOTATION
        else f"{text[:LONGEST_QUOTATION].rpartition(' ')[0]} …"
    )


_ABBREVIATION_PROBABILITY = 0.95


def _described(passages: Sequence[Passage]) -> Iterator[Symbol]:
    for reading, sentence, passage, features in candidates(passages):
        if (score := probability(features, trained_weights(READING_WEIGHTS))) >= LEAST_PROBABILITY:
            for spelling in filter(None, (reading.subject.spelling, reading.subject.family)):
                yield Symbol(spelling, reading.name.text, sentence, passage, score)


def _abbreviated(passages: Sequence[Passage]) -> Iterator[Symbol]:
    for index, passage in enumerate(passages):
        if passage.block not in (Block.CODE, Block.MATH) and any(abbreviations(passage.text)):
            for sentence in split_sentences(passage.text):
                for spelling, name in abbreviations(sentence):
                    yield Symbol(spelling, name, sentence, index, _ABBREVIATION_PROBABILITY)
