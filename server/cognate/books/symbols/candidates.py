"""Every reading of every symbol in a document, with the features by which it is judged."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cognate.books.records import Block, Passage
from cognate.books.sentences import split_sentences
from cognate.books.symbols.clauses import chunk
from cognate.books.symbols.grammar import Reading, readings
from cognate.books.symbols.names import is_telling
from cognate.books.symbols.tables import row_readings
from cognate.books.symbols.tokens import may_hold_symbol, tokenise
from cognate.books.symbols.vocabulary import QUANTITIES, VAGUE_NOUNS
from cognate.text.spelling import is_greek


class Candidate(NamedTuple):
    reading: Reading
    sentence: str
    passage: int
    features: tuple[str, ...]


def candidates(passages: Sequence[Passage]) -> Iterator[Candidate]:
    first_seen: dict[str, str] = {}
    for index, sentence, found in _readings(passages):
        for reading in found:
            if not reading.name.is_vague:
                subject = reading.subject
                first = first_seen.setdefault(subject.family or subject.spelling, sentence)
                features = _features(reading, passages[index].block, is_first=first is sentence)
                yield Candidate(reading, sentence, index, features)


def _readings(passages: Sequence[Passage]) -> Iterator[tuple[int, str, Iterator[Reading]]]:
    header = ""
    for index, passage in enumerate(passages):
        if passage.block is Block.ROW and may_hold_symbol(passage.text):
            yield index, passage.text, row_readings(passage.text, header)
        elif passage.block is Block.HEADER:
            header = passage.text
        elif passage.block in (Block.PARAGRAPH, Block.ITEM):
            header, text = "", passage.text
            following = passages[min(index + 1, len(passages) - 1)]
            if following.block is Block.MATH and not text.endswith("."):
                text += f" ${following.text.replace('$', '')}$"
            for sentence in split_sentences(text) if may_hold_symbol(text) else ():
                if may_hold_symbol(sentence):
                    tokens = tokenise(sentence)
                    if any(token.subjects for token in tokens):
                        yield index, sentence, readings(chunk(tokens))


def _features(reading: Reading, block: Block, *, is_first: bool) -> tuple[str, ...]:
    subject, name, rule = reading.subject, reading.name, reading.rule
    kind = (
        "quantity" if name.head in QUANTITIES else "vague" if name.head in VAGUE_NOUNS else "other"
    )
    article = {"the": "the", "a": "a", "an": "a", "": "none"}.get(name.determiner, "other")
    joint = (f"form {subject.form}", f"article {article}", f"kind {kind}", *reading.cues)
    telling = [word.lower() for word in name.words if is_telling(word)]
    return (
        f"rule {rule}",
        *joint,
        *(f"{rule}, {feature}" for feature in joint),
        f"{rule}, {subject.form}, {', '.join(c for c in reading.cues if c.startswith('after'))}",
        f"{rule}, {article}, {kind}, {len(name.words) == 1}",
        f"head {name.head}",
        f"plural {name.head not in map(str.lower, name.words)}",
        f"words {min(len(name.words), 4)}",
        f"telling words {min(len(telling), 3)}",
        f"initial {any(word[0] == subject.spelling[0].lower() for word in telling)}",
        f"block {block}",
        f"greek {is_greek(subject.spelling[0])}",
        f"index {subject.spelling in ('i', 'j', 't', 'k')}",
        f"first {is_first}",
    )
