"""The numbers by which the scorer judges that an identifier stands for a term."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from msgspec import Struct

from cognate.books.records import Term
from cognate.concepts.candidates import Candidates, Clue, Grade, Mention
from cognate.concepts.lexicon import Entry, Form
from cognate.concepts.phrases import stem, stems
from cognate.concepts.reading import Reading
from cognate.concepts.vocabulary import load_vocabulary, setting_fit
from cognate.languages.facts import Kind
from cognate.text.encoder import Vectors

_ACCESSORS = frozenset({"get", "set", "is", "has", "with"})
_FAULTS = frozenset({"error", "exception", "warning"})
_COMPARED = ("name.share", "topic.near", "setting", "cues.near", "best.grade", "vector.cosine")
_SETTING_MARGIN = 0.2
"""A term that suits the code this much worse than another is no rival to it."""
_MEANS = frozenset(
    {"based", "backed", "implementation", "implements", "implementing", "using", "uses"}
)
_TEST_NAME = re.compile(r"test_|test[A-Z]|Test[A-Z]|.*Tests?$")

Features = dict[str, float]


class _Profile(Struct, frozen=True):
    heading: frozenset[str]
    phrases: list[frozenset[str]]
    cues: frozenset[str]
    definition: frozenset[str]
    """Its less common words."""
    topic: Vectors


def describe(reading: Reading, candidates: Candidates, cosines: Vectors | None) -> list[Features]:
    """One row for each candidate. `cosines` compare the identifier with every term of the book."""
    shared = _of_identifier(reading)
    nearest = 0.0 if cosines is None else float(cosines.max())
    names = {entry.term.name for entry in candidates}
    rows = []
    for entry, mentions in candidates.items():
        cosine = 0.0 if cosines is None else float(cosines[entry.row])
        rows.append(
            {
                **shared,
                **_of_name(reading, [m for m in mentions if m.clue <= Clue.SHORTENED]),
                **_of_mentions(reading, mentions),
                **_of_context(reading, entry, mentions),
                "related candidates": min(len(names.intersection(entry.term.see_also)), 2),
                "vector.known": cosine != 0,
                "vector.cosine": cosine and cosine - 0.4,
                "vector.behind nearest": cosine and nearest - cosine,
            }
        )
    plausible = max(row["setting"] for row in rows) - _SETTING_MARGIN
    rivals = [row for row in rows if row["setting"] >= plausible]
    is_named = any(row["name.exact"] and row["name.share"] > 0.5 for row in rivals)
    for row in rows:
        row["rival has the name"] = is_named and not row["name.spells"]
    for name in _COMPARED:
        best = max(row[name] for row in rivals)
        for row in rows:
            row[f"{name}.behind rival"] = max(best - row[name], 0)
    return rows


def term_topic(term: Term) -> Vectors:
    return _profile(term).topic


def agreement(first: Term, second: Term) -> float:
    """The cosine between the topics of two terms' definitions, whatever their names."""
    names = stems(f"{first.name} {second.name}")
    one, other = (_profile(term) for term in (first, second))
    topic = load_vocabulary().topic
    return float(topic((one.definition | one.cues) - names) @ topic(other.definition - names))


def _of_identifier(reading: Reading) -> Features:
    identifier, words = reading.identifier, reading.parts or ("",)
    return {
        "is class": identifier.kind is Kind.CLASS,
        "is function": identifier.kind is Kind.FUNCTION,
        "is parameter": identifier.kind is Kind.PARAMETER,
        "is constant": identifier.name.isupper(),
        "is accessor": words[0] in _ACCESSORS,
        "is fault": words[-1] in _FAULTS,
        "is test": bool(_TEST_NAME.match(identifier.name)),
        "has summary": bool(reading.summary),
        "words": min(len(words), 6),
        "rarest word": min(load_vocabulary().spread(stem(word)) for word in words) ** 0.5,
    }


def _of_name(reading: Reading, mentions: Sequence[Mention]) -> Features:
    """How well, and how much of it, the name spells the term."""
    vocabulary = load_vocabulary()
    covered = {stem(word) for mention in mentions for word in mention.words}
    whole = any(mention.start == mention.after == 0 for mention in mentions)
    rest = [] if whole else [s for word in reading.parts if (s := stem(word)) not in covered]
    explained = sum(map(vocabulary.rarity, covered))
    spelt = [mention for mention in mentions if mention.clue is Clue.NAME]
    shortened = [mention.phrase for mention in mentions if mention.clue is Clue.SHORTENED]
    return {
        "name.spells": bool(spelt),
        "name.exact": any(mention.is_exact for mention in spelt),
        "name.whole": whole,
        "name.head": any(mention.after == 0 for mention in mentions),
        "name.nested": bool(spelt) and all(mention.nested for mention in spelt),
        "name.words": min(len(covered), 3),
        "name.share": explained / (explained + sum(map(vocabulary.rarity, rest)) or 1),
        "name.rarest other word": min(map(vocabulary.spread, rest), default=1) ** 0.5,
        "name.run together": bool(covered) and covered.isdisjoint(map(stem, reading.words)),
        "name.part": any(mention.clue is Clue.PART for mention in mentions),
        "name.initials": any(len(phrase.words) > 1 for phrase in shortened),
        "name.cut short": not spelt and any(len(phrase.words) == 1 for phrase in shortened),
    }


def _of_mentions(reading: Reading, mentions: Sequence[Mention]) -> Features:
    """Where the term is mentioned, and the quality of its nearest and best mention."""
    kind = reading.identifier.kind
    clues = [mention.clue for mention in mentions if not mention.nested]
    in_prose = [mention for mention in mentions if mention.clue >= Clue.SUMMARY]
    row: Features = {
        "in type": Clue.TYPE in clues,
        "in summary": Clue.SUMMARY in clues,
        "in doc": min(clues.count(Clue.DOC), 3),
        "doc.early": max((1 / (1 + mention.start / 5) for mention in in_prose), default=0),
        "doc.phrase": any(len(mention.words) > 1 for mention in in_prose),
        "doc.subject": any(m.clue is Clue.SUMMARY and m.start <= 3 for m in in_prose),
        "doc.phrase of a class": kind is Kind.CLASS and any(len(m.words) > 1 for m in in_prose),
        "doc.phrase of a value": kind > Kind.FUNCTION and any(m.start <= 3 for m in in_prose),
        "doc.means": kind is Kind.CLASS and any(_is_means(reading, m) for m in in_prose),
        "unmentioned": not mentions,
        "spellings": min(len({m.phrase for m in mentions if m.clue is not Clue.PART}), 3),
    }
    whole = [mention for mention in mentions if mention.clue is not Clue.PART] or mentions
    best = min(whole, key=lambda m: (m.clue, m.nested, -m.grade, m.phrase.form), default=None)
    words = best.words if best else ()
    spreads = [load_vocabulary().spread(stem(word)) for word in words]
    grade = best.grade if best else Grade.UNGRADED
    return row | {
        "best.grade": grade,
        "best.telling": grade is Grade.TELLING,
        "best.sometimes": grade is Grade.SOMETIMES,
        "best.everyday": grade is Grade.EVERYDAY,
        "best.exact": bool(best and best.is_exact),
        "best.heading": bool(best and best.phrase.form is Form.HEADING),
        "best.short": bool(best and best.phrase.form is Form.SHORT),
        "best.several words": len(words) > 1,
        "best.letters": min(sum(map(len, words)), 12),
        "best.joined": bool(best and len(words) > len(best.phrase.words)),
        "best.commonest word": max(spreads, default=0),
        "best.tiny": 0 < sum(map(len, words)) <= 2,
        "best.spread": min(spreads, default=0) ** 0.5,
        "best.one sense of many": bool(best and best.phrase.entry.term.name.endswith(")")),
    }


def _is_means(reading: Reading, mention: Mention) -> bool:
    """Whether the doc says that the term is how the thing works: "backed by a hash table"."""
    words = reading.summary_words if mention.clue is Clue.SUMMARY else reading.doc_words
    around = words[max(mention.start - 3, 0) : mention.start + len(mention.words) + 1]
    return len(mention.words) > 1 and not _MEANS.isdisjoint(around)


def _of_context(reading: Reading, entry: Entry, mentions: Sequence[Mention]) -> Features:
    """Whether the surroundings, apart from the mention itself, are about the term."""
    profile = _profile(entry.term)
    spent = {stem(word) for m in mentions if m.clue <= Clue.SHORTENED for word in m.words}
    cues, near, far = profile.cues - spent, reading.near, reading.far
    unspent = [phrase for phrase in profile.phrases if not phrase <= spent]
    own_topic, near_topic, far_topic = (reading.topics @ profile.topic).tolist()
    _, near_chapter, far_chapter = (reading.topics @ _topic_of(entry.chapter)).tolist()
    definition = profile.definition - spent
    heading_size, spent_topic = len(profile.heading) or 1, load_vocabulary().topic(spent)
    return {
        "usual sense": float(spent_topic @ profile.topic),
        "usual sense.near": float(spent_topic @ reading.topics[1]),
        "strongest word": float((reading.word_topics @ profile.topic).max(initial=0)),
        "cues.in name": min(len((cues | definition) & (reading.stems - spent)), 2),
        "heading.around": 1 - len(profile.heading - near - far) / heading_size,
        "heading.in name": len(profile.heading & reading.stems) / heading_size,
        "heading.in own": len(profile.heading & reading.own) / heading_size,
        "phrase.in name": any(len(p) > 1 and p <= reading.stems for p in profile.phrases),
        "phrase.in place": any(phrase <= reading.place for phrase in profile.phrases),
        "other phrase.near": any(phrase <= near for phrase in unspent),
        "other phrase.far": any(phrase <= far for phrase in unspent),
        "cues.own": min(len(cues & reading.own), 3),
        "cues.near": len(cues & near) / (len(cues) or 1),
        "cues.far": len(cues & far) / (len(cues) or 1),
        "definition.near": len(definition & near) / (len(definition) + 2),
        "topic.own": own_topic,
        "topic.near": near_topic,
        "topic.far": far_topic,
        "chapter.near": near_chapter,
        "chapter.far": far_chapter,
        "setting": setting_fit(reading.topics, profile.topic),
        "context size": np.log1p(len(near) + len(far)),
    }


@lru_cache(maxsize=4096)
def _profile(term: Term) -> _Profile:
    vocabulary = load_vocabulary()
    heading = stems(term.name.partition(" (")[0])
    cues, defining = stems(" ".join(term.cues)), stems(term.definition[:600])
    definition = frozenset(word for word in defining if vocabulary.rarity(word) > 4)
    phrases = [phrase for phrase in (heading, *map(stems, term.aliases)) if phrase]
    named = stems(" ".join((term.name, *term.see_also))).union(cues, *phrases)
    topic = vocabulary.topic([*named, *named, *definition])
    return _Profile(heading, phrases, cues or definition, definition, topic)


@lru_cache(maxsize=256)
def _topic_of(text: str) -> Vectors:
    return load_vocabulary().topic(stems(text))
