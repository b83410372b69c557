"""Matching the words of a name to the topics of a chapter."""

from collections.abc import Iterator
from typing import NamedTuple

from cognate.books.symbols.names import is_telling
from cognate.books.symbols.vocabulary import QUANTITIES, words
from cognate.concepts.phrases import name_words, stem
from cognate.concepts.symbols.chapters import Chapter
from cognate.concepts.symbols.topics import Topic, Topics
from cognate.concepts.symbols.usage import is_word
from cognate.languages.facts import Kind
from cognate.languages.identifier import Identifier
from cognate.store.models import MODELS
from cognate.text.spelling import GREEK, is_symbolic

TOPIC_WEIGHTS = MODELS / "symbols" / "topics.json"

Stems = tuple[str, ...]


class Match(NamedTuple):
    topic: Topic
    features: tuple[str, ...]


def matches(identifier: Identifier, chapter: Chapter) -> Iterator[Match]:
    """The few topics that cover most of the name, with the features by which they are judged."""
    wanted = _content_words(identifier.name)
    if not wanted:
        return
    topics = chapter.topics
    wanted = [part for word in wanted for part in _run_together(word, topics)]
    forms = [_forms(word, topics) for word in wanted]
    ranked = []
    for stems in {stems for found in forms for form in found for stems in topics.by_stem[form[0]]}:
        runs = [next((form for form in found if _holds(stems, form)), ()) for found in forms]
        telling = (run for w, run in zip(wanted, runs, strict=True) if w not in _PROGRAMMING_WORDS)
        if all(runs) or (any(telling) and identifier.name not in _CONVENTIONS):
            topic = topics.by_stems[stems]
            ranked.append(
                (-sum(map(len, runs)), -topic.times_whole - len(topic.passages), stems, runs)
            )
    for _, _, stems, runs in sorted(ranked)[:_MOST_MATCHES]:
        topic = topics.by_stems[stems]
        is_echo = len(stems) == 1 and stems[0] in map(stem, wanted)
        is_echo &= (
            identifier.kind > Kind.FUNCTION or len(stems[0]) <= 3 or is_word(topic.words[0].lower())
        )
        if (any(map(is_telling, topic.words)) and not is_echo) or identifier.name in _CONVENTIONS:
            covering = dict(zip(wanted, runs, strict=True))
            yield Match(topic, _features(identifier, covering, stems, topics))


_MOST_MATCHES = 6
_MOST_WORDS = 8
_LONGEST_WORD = 30
_CONVENTIONS = {
    **dict.fromkeys(("u0", "x0", "y0", "u_0", "x_0", "y_0", "init"), "initial_condition"),
    **dict.fromkeys(("dt", "delta_t", "Δt", "δt"), "time_step"),
    **dict.fromkeys(("dx", "dy", "delta_x", "Δx"), "grid_spacing"),
    **dict.fromkeys(("nx", "ny"), "grid_points"),
    "nt": "time_steps",
}
"""Names that numerical code everywhere uses for these."""
_PROGRAMMING_WORDS = words(
    """add all and animate append apply arg args arr array at ax axes axis build by calc calculate
    check col color colors column columns compute count create current data default def df dict draw
    eval evaluate fig figure file find for from func funcs function generate get guess helper id idx
    in index init input inputs is item items iter iters jax key keys label labels len length line
    lines list load loop main make max min model models mu name names new next num numba numpy obj
    of old on opt options out output outputs param parameter parameters params parms per plot plots
    prev print range result results row rows run save seed seq set setup shape show sim simulate
    size sol solution solve solver start state states str sum table temp test the title titles tmp
    to tol true type update val vals value values var vars vec vector with grid path paths history
    series steps error errors method time times points samples sample draws step end first last
    second"""
)
_LINKS = words("of for to")


def _content_words(name: str) -> list[str]:
    """A word of the trade counts only beside a more telling one."""
    if name in _CONVENTIONS:
        return _CONVENTIONS[name].split("_")
    named = [word for word in name_words(name) if len(word) > 1 and word not in GREEK]
    named = [word for word in named if not word.isdigit() or len(named) == 2][:_MOST_WORDS]
    is_subscript = is_symbolic(name) and "_" in name and len("".join(named)) == 2
    return [] if is_subscript or _PROGRAMMING_WORDS.issuperset(named) else named


def _run_together(word: str, topics: Topics) -> list[str]:
    """`tdose` and `lakemodel` hold words of the chapter with nothing to set them apart."""
    if not is_word(word) and len(word) <= _LONGEST_WORD and not _forms(word, topics):
        cuts = ((word[:at], word[at:]) for at in range(1, len(word) - 3))
        for first, second in cuts:
            if stem(second) in topics.uses and (len(first) == 1 or stem(first) in topics.uses):
                return [second] if len(first) == 1 else [first, second]
    return [word]


def _forms(word: str, topics: Topics) -> list[Stems]:
    """The runs of stems for which a word can stand: itself, a longer word, or several words."""
    if stem(word) in topics.uses:
        return [(stem(word),)]
    return [] if is_word(word) and len(word) > 3 else list(_expansions(word, topics))


def _expansions(short: str, topics: Topics) -> Iterator[Stems]:
    if short not in _PROGRAMMING_WORDS and not is_word(short):
        yield from topics.by_initials.get(short, ())
    if len(short) > 2:
        yield from ((longer,) for longer in topics.uses if longer.startswith(short))


def _holds(stems: Stems, run: Stems) -> bool:
    return any(stems[at : at + len(run)] == run for at in range(len(stems)))


def _features(
    identifier: Identifier, covering: dict[str, Stems], stems: Stems, topics: Topics
) -> tuple[str, ...]:
    topic = topics.by_stems[stems]
    covered = {one for run in covering.values() for one in run} - _LINKS
    telling = [word for word in covering if word not in _PROGRAMMING_WORDS] or [*covering]
    missed = min(sum(not covering[word] for word in telling), 2)
    extra = min(len(set(stems) - covered - _LINKS), 2)
    share = len(topic.passages) / min((topics.uses[one] for one in covered), default=1)
    is_callable = identifier.kind <= Kind.FUNCTION or identifier.name[:2].istitle()
    shape = f"covers {min(len(covered), 3)}"
    joint = (
        f"misses {missed}",
        f"adds {extra}",
        f"callable {is_callable}",
        f"head covered {stems[-1] in covered}",
        f"last word covered {bool(covering[telling[-1]])}",
        f"share {int(share * 3)}",
        f"heading {topic.in_heading}",
        f"defined {topic.is_defined}",
        f"rare word {not all(is_word(word.lower()) for word in topic.words)}",
    )
    return (
        shape,
        *joint,
        *(f"{shape}, {feature}" for feature in joint),
        *{_spelt_as(word, run) for word, run in covering.items() if run},
        f"callable {is_callable}, misses {missed}",
        f"adds {extra}, share {int(share * 3)}",
        f"adds {extra}, misses {missed}",
        f"uses {min(len(topic.passages).bit_length(), 4)}",
        f"whole {min(topic.times_whole, 2)}",
        f"words {min(len(stems), 4)}",
        f"linked {not _LINKS.isdisjoint(stems)}",
        f"quantity {topic.words[-1].removesuffix('s') in QUANTITIES}",
        f"symbolic {is_symbolic(identifier.name) and identifier.name not in _CONVENTIONS}",
        f"name words {min(len(name_words(identifier.name)), 3)}",
    )


def _spelt_as(word: str, run: Stems) -> str:
    if len(run) > 1:
        return f"initials {min(len(run), 3)}"
    return "word" if run[0] == stem(word) else "prefix"
