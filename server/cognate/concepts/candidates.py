"""The terms that an identifier might stand for, and where each is mentioned."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum

from msgspec import Struct

from cognate.concepts.lexicon import Entry, Form, Lexicon, Phrase
from cognate.concepts.phrases import stem, stems
from cognate.concepts.reading import Reading
from cognate.concepts.vocabulary import is_rare, load_vocabulary
from cognate.languages.facts import Kind
from cognate.text.encoder import Vectors
from cognate.text.words import singular

_LONGEST_ABBREVIATION = 5
_ABBREVIATION_RARITY = 5.5
_LEAST_COSINE = 0.5
_MOST_PHRASES_OF_A_RARE_WORD = 4


class Clue(IntEnum):
    NAME = 0
    """The name spells a phrase."""
    PART = 1
    """The name has a word of a phrase: a rare one, or one whose other words are close by."""
    SHORTENED = 2
    """The name has a phrase's initials, or the start of a long word."""
    TYPE = 3
    SUMMARY = 4
    DOC = 5
    VECTOR = 6
    """No words mention it, but the encoder finds it the nearest to a class."""


class Grade(IntEnum):
    """What a spelling that is frequent in code says for one term."""

    UNRELATED = 0
    EVERYDAY = 1
    """It is that term, but every programmer knows it."""
    SOMETIMES = 2
    UNGRADED = 3
    TELLING = 4


class Mention(Struct, frozen=True, gc=False):
    clue: Clue
    phrase: Phrase
    words: Sequence[str]
    """As the code spells them."""
    start: int
    after: int
    """How many words of the text follow it."""
    grade: Grade = Grade.UNGRADED
    nested: bool = False
    """It lies within the mention of a longer phrase."""

    @property
    def is_exact(self) -> bool:
        """Whether it is the phrase or its plural, and not another word of the same stem."""
        spelt, phrase = "".join(self.words), "".join(self.phrase.words)
        plural = f"{phrase}es" if phrase.endswith("s") else f"{phrase}s"
        if phrase in (spelt, singular(spelt)) or spelt == plural:
            return True
        return len(phrase) > _LONGEST_ABBREVIATION and spelt == singular(phrase)


Candidates = dict[Entry, list[Mention]]
Grades = Mapping[str, Mapping[str, Grade]]
"""By spelling, then by the term's name."""


def find_candidates(reading: Reading, lexicon: Lexicon, grades: Grades) -> Candidates:
    """The terms with a mention that could be enough, each with all of its mentions."""
    found: Candidates = defaultdict(list)
    hopeful: dict[Entry, None] = {}
    for mention in _mentions(reading, lexicon, grades):
        found[mention.phrase.entry].append(mention)
        if _is_hopeful(mention, reading):
            hopeful[mention.phrase.entry] = None
    path = reading.identifier.path
    return {entry: found[entry] for entry in hopeful if entry.document.offers(entry.term, path)}


def add_nearest(
    candidates: Candidates, reading: Reading, lexicon: Lexicon, cosines: Vectors
) -> None:
    """A class's doc may describe an idea without ever naming it."""
    entry = lexicon.entries[int(cosines.argmax())]
    is_near = reading.identifier.kind is Kind.CLASS and cosines[entry.row] >= _LEAST_COSINE
    if is_near and entry.document.offers(entry.term, reading.identifier.path):
        candidates.setdefault(entry, [])


def spelt(clue: Clue, words: Sequence[str], lexicon: Lexicon, grades: Grades) -> Iterator[Mention]:
    """The phrases that runs of these words spell."""
    runs = list(lexicon.find(words, reach=3 if clue < Clue.SUMMARY else 1))
    long_runs = [(start, end) for start, end, _ in runs if end - start > 1]
    for start, end, phrases in runs:
        run = words[start:end]
        graded = grades.get(joined := "".join(run)) or grades.get(singular(joined), {})
        for phrase in phrases:
            if clue >= Clue.SUMMARY and len(run) > len(phrase.words) and len(run[0]) < 3:
                continue  # "a list" is no alist.
            if grade := graded.get(phrase.entry.term.name, Grade.UNGRADED):
                nested = any(s <= start and end <= e and e - s > len(run) for s, e in long_runs)
                yield Mention(clue, phrase, run, start, len(words) - end, grade, nested)


def _is_hopeful(mention: Mention, reading: Reading) -> bool:
    if mention.phrase.words == [*reading.words, "class"]:
        return False  # "The Character class wraps a char" speaks of itself.
    if mention.grade is Grade.EVERYDAY:
        return mention.clue is Clue.NAME and reading.identifier.kind is Kind.CLASS
    if mention.clue < Clue.SUMMARY:
        return True
    if mention.nested or not mention.is_exact:
        return False
    is_vague = len(mention.words) == 1 and mention.grade is Grade.SOMETIMES
    return not is_vague or (mention.clue is Clue.SUMMARY and reading.identifier.kind is Kind.CLASS)


def _mentions(reading: Reading, lexicon: Lexicon, grades: Grades) -> Iterator[Mention]:
    texts: list[tuple[Clue, Sequence[str]]] = [(Clue.NAME, reading.words)]
    if reading.parts != reading.words:
        texts.append((Clue.NAME, reading.parts))
    texts += [(Clue.TYPE, words) for words in reading.types]
    texts += [(Clue.SUMMARY, reading.summary_words), (Clue.DOC, reading.doc_words)]
    for clue, words in texts:
        if words:
            yield from spelt(clue, words, lexicon, grades)
    yield from _in_part(reading, lexicon)
    yield from _shortened(reading, lexicon)


def _in_part(reading: Reading, lexicon: Lexicon) -> Iterator[Mention]:
    for start, word in enumerate(reading.parts):
        if len(word) < 3 or not (containing := lexicon.containing(stem(word))):
            continue
        is_close = (reading.own | reading.place).issuperset
        phrases = [phrase for words, phrase in containing if is_close(words)]
        if len(containing) <= _MOST_PHRASES_OF_A_RARE_WORD and is_rare(stem(word)):
            headings = (p for _, p in containing if p.form is Form.HEADING and p not in phrases)
            phrases += [phrase for phrase in headings if singular(word) in phrase.words]
        for phrase in phrases:
            yield Mention(Clue.PART, phrase, (word,), start, len(reading.parts) - start - 1)


def _shortened(reading: Reading, lexicon: Lexicon) -> Iterator[Mention]:
    for start, word in enumerate(reading.words):
        if len(word) < 2 or load_vocabulary().rarity(stem(word)) < _ABBREVIATION_RARITY:
            continue
        phrases = [p for p in lexicon.abbreviated(word) if _is_supported(p, reading)]
        for phrase in (*phrases, *lexicon.beginning(singular(word))):
            yield Mention(Clue.SHORTENED, phrase, (word,), start, len(reading.words) - start - 1)


def _is_supported(phrase: Phrase, reading: Reading) -> bool:
    """Initials could be anything, unless the words or the term's cues are around."""
    if _all_in(phrase, reading.near) or _all_in(phrase, reading.place):
        return True
    cues = stems(" ".join(phrase.entry.term.cues)) if phrase.form is Form.HEADING else frozenset()
    return len(cues & reading.near) >= 2


def _all_in(phrase: Phrase, text: frozenset[str]) -> bool:
    return text.issuperset(map(stem, phrase.words))
