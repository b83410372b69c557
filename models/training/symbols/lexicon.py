"""Count a hidden Markov model of parts of speech on prose that a spaCy pipeline has tagged."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

import spacy
from spacy.tokens import Doc

from cognate.books.records import Block, Document
from cognate.books.sentences import split_sentences
from cognate.books.symbols.tagging import Lexicon, endings, fixed_tag
from cognate.books.symbols.tokens import Token, tokenise

Tagged = tuple[list[Token], str]

SENTENCES_PER_BOOK = 6000
RARE = 2
"""A word seen fewer times only teaches what its ending means."""


def sample_sentences(documents: Iterable[Document]) -> list[str]:
    sentences = {
        sentence: None
        for document in documents
        for passage in document.passages
        if passage.block in (Block.PARAGRAPH, Block.ITEM)
        for sentence in split_sentences(passage.text)
    }
    return random.Random(0).sample(list(sentences), min(len(sentences), SENTENCES_PER_BOOK))


def teach(teacher: str, sentences: Sequence[str]) -> Iterator[Tagged]:
    pipeline = spacy.load(teacher, enable=["tok2vec", "tagger"])
    tokenised = [tokens for tokens in map(tokenise, sentences) if tokens]
    docs = (
        Doc(pipeline.vocab, ["X" if fixed_tag(t) in ("S", "E") else t.text for t in tokens])
        for tokens in tokenised
    )
    for tokens, doc in zip(tokenised, pipeline.pipe(docs, batch_size=64), strict=True):
        pairs = zip(tokens, doc, strict=True)
        yield tokens, "".join(fixed_tag(t) or _letter(word.lower_, word.tag_) for t, word in pairs)


def count(sentences: Sequence[Tagged]) -> Lexicon:
    words: dict[str, Counter[str]] = defaultdict(Counter)
    runs: Counter[str] = Counter()
    for tokens, tags in sentences:
        padded = f"..{tags}"
        runs.update(padded[i : i + n] for n in (1, 2, 3) for i in range(len(padded) - n + 1))
        for token, letter in zip(tokens, tags, strict=True):
            if not fixed_tag(token):
                words[token.text.lower()][letter] += 1
    unknown: dict[str, Counter[str]] = defaultdict(Counter)
    for word, seen in words.items():
        for key in endings(word) if seen.total() <= RARE + 1 else ():
            unknown[key] += seen
    entries = {key: _entry(seen) for key, seen in unknown.items() if seen.total() >= 12}
    for word, seen in words.items():
        if seen.total() >= RARE and word.isascii() and word.replace("-", "").isalpha():
            like = next((unknown[key] for key in endings(word) if key in entries), Counter())
            smoothing = {letter: 0.7 * n / like.total() for letter, n in like.items()}
            entries[word] = _entry({t: seen[t] + smoothing.get(t, 0) for t in (*seen, *like)})
    return Lexicon(dict(sorted(entries.items())), _steps(runs))


_LETTERS = {"VBG": "G", "VBN": "D", "VBD": "D", "MD": "m", "CD": "M", "CC": "C", "IN": "P"}
_LETTERS |= {"DT": "T", "PDT": "T", "PRP$": "T", "PRP": "k", "EX": "k", "RP": "P", "FW": "N"}
_LETTERS |= {"WDT": "w", "WP": "w", "WP$": "w"}
_CONJUNCTIONS = {"if", "that", "because", "while", "since", "so", "whether", "although", "whereas"}


def _letter(word: str, penn: str) -> str:
    if penn == "IN" and word in _CONJUNCTIONS:
        return "x"
    return _LETTERS.get(penn) or (penn[0] if penn[:2] in ("NN", "JJ", "VB", "RB") else "x")


def _entry(seen: Counter[str] | dict[str, float]) -> str:
    shares = sorted(((n / sum(seen.values()), letter) for letter, n in seen.items()), reverse=True)
    return " ".join(f"{letter}{_cost(share)}" for share, letter in shares[:4] if share >= 0.015)


def _steps(runs: Counter[str]) -> dict[str, int]:
    """Words hold p(tag | word), so each step is divided by its tag's prior."""
    letters = sorted(run for run in runs if len(run) == 1)
    total = sum(runs[letter] for letter in letters)
    steps = {}
    for a, b, c in product(letters, repeat=3):
        prior = runs[c] / total
        pair = (runs[b + c] + 5 * prior) / (runs[b] + 5)
        steps[a + b + c] = _cost((runs[a + b + c] + 20 * pair) / (runs[a + b] + 20) / prior)
    return steps


def _cost(probability: float) -> int:
    return round(-10 * math.log(probability))
