"""Matching the words of a name to the topics of a chapter."""

from collections.abc import Iterator

from cognate.books.symbols.names import Name, is_telling
from cognate.books.symbols.vocabulary import words
from cognate.concepts.phrases import name_words, stem
from cognate.concepts.symbols.topics import Topic, Topics
from cognate.concepts.symbols.usage import is_word
from cognate.text.spelling import GREEK


def topic_named(name: str, topics: Topics, *, is_callable: bool) -> tuple[Topic, float] | None:
    """The topic that covers most of the name and that the chapter dwells on, with its score."""
    wanted = _content_words(name)
    forms = [_forms(word, topics) for word in wanted]
    options = {stems for found in forms for form in found for stems in topics.by_stem[form[0]]}
    scored = []
    for stems in sorted(options):
        topic = topics.by_stems[stems]
        matched = [next((f for f in found if _holds(stems, f)), ()) for found in forms]
        if any(matched) and any(map(is_telling, topic.words)):
            scored.append((_score(topic, stems, wanted, matched, is_callable), topic))
    best = max(scored, key=lambda pair: pair[0], default=None)
    return best and (best[1], min(best[0], 0.9))


def topic_name(topic: Topic) -> str:
    return Name(topic.words, topic.words[-1]).text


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
    lines list load loop main make max min model models mu name names new next num numba numpy obj of
    old on opt options out output outputs param parameter parameters params parms per plot plots prev
    print range result results row rows run save seed seq set setup shape show sim simulate size sol
    solution solve solver start state states str sum table temp test the title titles tmp to tol true
    type update val vals value values var vars vec vector with grid path paths history series steps
    error errors method time times points samples sample draws step end first last second"""
)
_LINKS = words("of for to")


def _content_words(name: str) -> list[str]:
    """A word of the trade counts only beside a more telling one."""
    named = name_words(_CONVENTIONS.get(name, name))
    named = [word for word in named if len(word) > 1 and word not in GREEK]
    return named if name in _CONVENTIONS or set(named) - _PROGRAMMING_WORDS else []


def _forms(word: str, topics: Topics) -> list[tuple[str, ...]]:
    """The runs of stems for which a word can stand: itself, a longer word, or several words."""
    if stem(word) in topics.by_stem:
        return [(stem(word),)]
    return [] if is_word(word) or word in _PROGRAMMING_WORDS else list(_expansions(word, topics))


def _expansions(short: str, topics: Topics) -> Iterator[tuple[str, ...]]:
    for stems in topics.by_initials.get(short, ()):
        topic = topics.by_stems[stems]
        if len(short) > 2 or len(topic.passages) + 2 * topic.in_heading >= 3:
            yield stems
    if len(short) > 3:
        yield from ((longer,) for longer in list(topics.by_stem) if longer.startswith(short))


def _holds(stems: tuple[str, ...], run: tuple[str, ...]) -> bool:
    return any(stems[at : at + len(run)] == run for at in range(len(stems)))


def _score(
    topic: Topic,
    stems: tuple[str, ...],
    wanted: list[str],
    matched: list[tuple[str, ...]],
    is_callable: bool,
) -> float:
    """Rises with the share of the name explained and with use; falls with words left over."""
    pairs = list(zip(wanted, matched, strict=True))
    telling = sum(len(run) for word, run in pairs if word not in _PROGRAMMING_WORDS)
    if not telling and not all(matched):
        return 0
    covered = {one for run in matched for one in run} - _LINKS
    missed = sum(not run and word not in _PROGRAMMING_WORDS for word, run in pairs)
    extra = len(set(stems) - covered - _LINKS)
    uses = len(topic.passages) + 2 * topic.in_heading
    is_restatement = len(stems) == 1 and stem(wanted[0]) == stems[0] and len(wanted) == 1
    is_proper = topic.words[0][0].isupper() and not is_word(topic.words[0].lower())
    return (
        0.2
        + 0.2 * min(len(covered), 3)
        - 0.08 * missed
        - 0.05 * extra
        + 0.035 * min(uses - 1, 5)
        + 0.05 * topic.in_heading
        + 0.08 * is_callable
        + 0.05 * is_proper
        - 0.15 * (not topic.times_whole)
        - 0.15 * (len(stems) == 1)
        - 0.15 * is_restatement
        + 0.001 * min(uses, 20)
    )
