"""Mentions to train on: authors' own, class names as people mistype them, and names of no class."""

import random
import string
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from cognate.index.classpath import Classpath
from cognate.index.library import Class
from cognate.linking.labels import fold, popularity, singulars, spelt_like
from cognate.linking.priors import Priors
from cognate.text.words import split_identifier
from training.linker.counting import Usage
from training.linker.doc_links import DocLink

Example = tuple[str, str | None]
"""A mention and the class that it means."""

_ENDINGS = ("er", "ed", "ing", "or", "ion")


def names_its_target(link: DocLink) -> bool:
    """Anchors such as "the docs" or a bare method are no mention of the class."""
    anchor, label = fold(link.anchor), fold(link.target.label)
    is_long_enough = len(anchor) >= 0.7 * len(label)
    return (
        len(link.anchor.split()) <= 3 and is_long_enough and fuzz.partial_ratio(anchor, label) >= 80
    )


def mistyped(classpath: Classpath, priors: Priors, count: int, seed: int) -> Iterator[Example]:
    """Classes drawn by the square root of their fame, each altered in one way and then restyled."""
    chance = random.Random(seed)
    classes = classpath.libraries[0].classes
    weights = [popularity(classpath, priors, found) ** 0.5 for found in classes]
    for found in chance.choices(classes, weights, k=count):
        words = _altered(list(split_identifier(found.label)), priors, chance)
        written = _styled(words, found, chance)
        is_changed = fold(written) != fold(found.label)
        is_taken = spelt_like(classpath, fold(written)) or written.lower() in priors.ordinary_words
        if not (is_changed and is_taken):
            yield _placed(written, found, chance), found.name


def strangers(classpath: Classpath, usage: Usage, count: int, seed: int) -> Iterator[Example]:
    """Words, variables and other libraries' names, common enough not to be slips."""
    chance = random.Random(seed)
    for counts in (usage.prose, usage.code):
        names = [
            name
            for name, uses in sorted(counts.items())
            if uses >= 4 and not _holds_class(classpath, name)
        ]
        drawn = chance.choices(names, [counts[name] ** 0.5 for name in names], k=count // 2)
        yield from ((name, None) for name in drawn)
    labels = sorted(classpath.libraries[0].by_label)
    for name in chance.sample(names, min(len(names), count // 8)):
        yield f"{name.lower()}{chance.choice('. ')}{chance.choice(labels)}", None


def _holds_class(classpath: Classpath, name: str) -> bool:
    return any(
        spelt_like(classpath, key) for part in name.split(".") for key in singulars(fold(part))
    )


def _altered(words: list[str], priors: Priors, chance: random.Random) -> list[str]:
    index = chance.choices(range(len(words)), [len(word) for word in words])[0]
    word = words[index]
    match chance.choice(("same", "same", "plural", "slip", "slip", "ending", "clipped", "fewer")):
        case "plural":
            words[-1] += "es" if words[-1].endswith(("s", "x")) else "s"
        case "slip" if len(word) > 3:
            words[index] = _slipped(word, chance)
        case "ending" if len(word) > 4:
            ending = next(filter(word.endswith, _ENDINGS), None)
            words[index] = word.removesuffix(ending) if ending else word + chance.choice(_ENDINGS)
        case "clipped" if len(words) > 1:
            words = [
                w[: chance.randint(3, 5)] if len(w) > 6 and chance.random() < 0.7 else w
                for w in words
            ]
        case "fewer" if len(words) > 2:
            words.remove(min(words[0], words[-1], key=priors.inverse_frequency.__getitem__))
    return words


def _slipped(word: str, chance: random.Random) -> str:
    at = chance.randrange(1, len(word) - 1)
    letter = chance.choice(string.ascii_lowercase)
    head, here, following, tail = word[:at], word[at], word[at + 1], word[at + 2 :]
    middles: Sequence[str] = (
        following,
        following + here,
        letter + following,
        here + letter + following,
    )
    return head + chance.choice(middles) + tail


def _styled(words: list[str], found: Class, chance: random.Random) -> str:
    is_intact = tuple(words) == split_identifier(found.label)
    as_declared = "".join(words) if found.label.islower() else "".join(map(str.title, words))
    careful = found.label if is_intact else as_declared
    return chance.choice((careful, careful, careful, "".join(words), " ".join(words)))


def _placed(written: str, found: Class, chance: random.Random) -> str:
    owner = found.name.split(".")[-2]
    return chance.choices((written, f"{owner}.{written}", f"{owner} {written}"), (10, 1, 1))[0]
