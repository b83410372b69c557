"""The phrase of a chapter that a name is made from: `bulk` is its "bulk modulus"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from cognate.books.records import Block, Passage
from cognate.books.sentences import split_sentences
from cognate.books.symbols.names import LONGEST_NAME, Name
from cognate.books.symbols.tagging import usual_tag
from cognate.books.symbols.vocabulary import FILLERS, NOT_MEANINGS
from cognate.concepts.phrases import stem


@dataclass(slots=True)
class Topic:
    """A noun phrase, with the passages that use it."""

    words: tuple[str, ...]
    passages: list[int]
    in_heading: bool = False
    is_defined: bool = False
    times_whole: int = 0
    """How often it was the whole phrase, and not a part of a longer one."""

    @property
    def name(self) -> str:
        return Name(self.words, self.words[-1]).text


class Topics:
    def __init__(self, passages: Sequence[Passage], defined: Sequence[tuple[str, int]]) -> None:
        """`defined` holds the names of the chapter's terms and symbols, with their passages."""
        self._passages = passages
        self.by_stems: dict[tuple[str, ...], Topic] = {}
        sections: dict[str, int] = {}
        for index, passage in enumerate(passages):
            if passage.block in _PROSE and not _REFERENCES.search("".join(passage.headings[-1:])):
                for topic in self._note(passage.text):
                    topic.passages.append(index)
                is_sentence = passage.text.count(" ") > 6 and passage.block is Block.PARAGRAPH
                for heading in passage.headings if is_sentence else ():
                    sections.setdefault(heading, index)
        for heading, opening in sections.items():
            for topic in self._note(heading):
                topic.in_heading = True
                topic.passages.append(opening)
        for name, index in defined:
            for topic in self._note(name):
                topic.is_defined = True
                topic.passages = topic.passages or [index]
        self.by_stem: dict[str, list[tuple[str, ...]]] = defaultdict(list)
        self.uses: dict[str, int] = defaultdict(int)
        self.by_initials: dict[str, list[tuple[str, ...]]] = defaultdict(list)
        for stems, topic in self.by_stems.items():
            if topic.passages and len(topic.words) <= LONGEST_NAME:
                for one in stems:
                    self.by_stem[one].append(stems)
                    self.uses[one] = max(self.uses[one], len(topic.passages))
                self.by_initials["".join(one[0] for one in stems)].append(stems)

    def sentence(self, topic: Topic) -> tuple[str, int]:
        """The sentence that best introduces a topic, and its passage."""
        words = r"\W+(?:the |an? )?".join(re.escape(word[:-1]) + r"\w*" for word in topic.words)
        mention = re.compile(
            rf"(?P<naming>(?:called|known as|termed|defines?|is|are) (?:the |an? )?)?{words}"
            r"(?P<defining>(?: \S{1,20})? (?:is|are|means|measures|refers|describes)\b)?",
            re.IGNORECASE,
        )
        best = (-1.0, split_sentences(self._passages[topic.passages[0]].text)[0], topic.passages[0])
        for index in list(dict.fromkeys(topic.passages))[:_MOST_PASSAGES]:
            for sentence in split_sentences(self._passages[index].text):
                if match := mention.search(sentence):
                    merit = 2 * bool(match["naming"] or match["defining"]) + sentence.endswith(".")
                    merit += min(len(sentence) // 40, 2) - 2 * bool(_CHATTER.search(sentence))
                    best = max(best, (merit, sentence, index), key=lambda option: option[0])
        return best[1:]

    def _note(self, text: str) -> Iterator[Topic]:
        for words, is_whole in _phrases(text):
            stems = stems_of(words)
            topic = self.by_stems.get(stems) or self.by_stems.setdefault(stems, Topic(words, []))
            if words[0].islower() and not topic.words[0].islower():
                topic.words = words
            topic.times_whole += is_whole
            yield topic


@lru_cache(maxsize=32)
def topics(passages: tuple[Passage, ...], defined: tuple[tuple[str, int], ...]) -> Topics:
    """Kept from one snapshot to the next."""
    return Topics(passages, defined)


def stems_of(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(stem(part) for word in words for part in _parts(word))


_PROSE = (Block.PARAGRAPH, Block.ITEM, Block.ROW)
_MOST_PASSAGES = 8
_REFERENCES = re.compile(r"references|bibliography", re.IGNORECASE)
_CHATTER = re.compile(
    r"\b(?:let['’]s|lecture|notebook|code|plot|figure|below|python)\b", re.IGNORECASE
)
_WORD = re.compile(r"\$[^$]*\$|`[^`]*`|https?:\S+|[^\W_]+(?:[-–][^\W_]+)*(?:['’]s\b)?|\S")
_PHRASE = re.compile(r"(?:[JDG]|N[DG]?(?=N)|N){0,4}N(?:[oft]T?[JDGN]{0,2}N|tV)?|[NJ]+G")
_LINKS = {"of": "o", "for": "f", "to": "t", "the": "T", "a": "T", "an": "T"}


def _phrases(text: str) -> Iterator[tuple[tuple[str, ...], bool]]:
    """Each noun phrase, and its parts that are noun phrases too."""
    words = _WORD.findall(text)
    letters = "".join(map(_letter, words))
    for match in _PHRASE.finditer(letters):
        span = [at for at in range(*match.span()) if letters[at] != "T"]
        for first, start in enumerate(span):
            opens = not first or letters[span[first - 1]] in "oft"
            for last, end in enumerate(span[first:], first) if letters[start] in "NJDG" else ():
                closes = last + 1 == len(span) or letters[span[last + 1]] in "oft"
                if letters[end] == "N" or last + 1 == len(span):
                    yield tuple(words[at] for at in span[first : last + 1]), opens and closes


@lru_cache(maxsize=1 << 14)
def _letter(word: str) -> str:
    lower = word.lower()
    if lower in _LINKS:
        return _LINKS[lower]
    if len(word) < 2 or not word[0].isalnum() or ":" in word or lower in _NOT_TOPICS:
        return "."
    if word.isdigit():
        return "J" if len(word) == 2 else "."
    letter = "J" if lower.endswith(("'s", "’s")) else usual_tag(lower) or "N"
    return letter if letter in "NJDGV" else "."


@lru_cache(maxsize=1 << 14)
def _parts(word: str) -> tuple[str, ...]:
    return tuple(re.split("[-–]", re.sub("['’]s$", "", word.lower())))


_NOT_TOPICS = (FILLERS | NOT_MEANINGS) - {"equation", "problem", "difference"}
_NOT_TOPICS |= {"using", "solving", "computing", "plotting", "such"}
