"""What letters stand for by custom: ρ is a density, in a chapter that speaks of one."""

from collections.abc import Iterable
from functools import cache

from cognate.concepts.symbols.chapters import Chapter
from cognate.concepts.symbols.topics import Topic, stems_of
from cognate.store.models import MODELS
from cognate.text.words import singular


def customary_topic(chapter: Chapter, spelling: str) -> Topic | None:
    """The usual meaning that the chapter mentions most, close to its formulas with the letter."""
    meanings = notation().get(spelling, ())
    places = chapter.letters.get(spelling[0], ()) if meanings else ()
    near = {at + step for at in places for step in range(-_REACH, _REACH + 1)}

    def evidence(topic: Topic) -> int:
        close = len(near.intersection(topic.passages))
        return close and (close + len(set(topic.passages))) * len(topic.words) ** 2

    mentioned = (
        topic
        for meaning in (meanings if near else ())
        if (topic := chapter.topics.by_stems.get(stems_of(meaning)))
        and _plain(topic.words) == _plain(meaning)
    )
    best = max(mentioned, key=evidence, default=None)
    return best if best and evidence(best) >= _LEAST_EVIDENCE else None


def is_customary(spelling: str, name: str) -> bool:
    words = _plain(name.split())
    return any(words >= _plain(meaning) for meaning in notation().get(spelling, ()))


@cache
def notation() -> dict[str, list[list[str]]]:
    """The words of each letter's usual meanings."""
    lines = (MODELS / "symbols" / "notation.txt").read_text("utf-8").splitlines()
    return {
        spelling: [meaning.split() for meaning in meanings.split(", ")]
        for spelling, meanings in (line.split(": ") for line in lines)
    }


_REACH = 2
"""In passages."""
_LEAST_EVIDENCE = 4


def _plain(words: Iterable[str]) -> set[str]:
    return {singular(word.lower()) for word in words}
