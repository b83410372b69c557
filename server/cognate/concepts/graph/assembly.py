"""A book's statements to its graph: objects merged, and subjects gathered into named themes."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from cognate.concepts.graph.records import NO_THEME, BookGraph, Triple, Vertex
from cognate.concepts.graph.statements import Phrase, Statements
from cognate.concepts.phrases import phrase_words
from cognate.text.encoder import Vectors

Clustering = Callable[[Vectors], list[list[int]]]

FEWEST_SUBJECTS = 30
"""UMAP finds structure in fewer points whether or not they have any."""

_SHARED_ENDING = 0.6


def assemble(
    statements: Statements, vectors: Vectors, find_variants: Clustering, find_themes: Clustering
) -> tuple[BookGraph, Vectors]:
    """The graph and a vector for each of its vertices, given one for each phrase."""
    phrases = statements.phrases
    uses = Counter(end for triple in statements.triples for end in (triple.subject, triple.object))

    def clusters(find: Clustering, candidates: set[int]) -> list[list[int]]:
        chosen = sorted(index for index in candidates if not phrases[index].is_formula)
        return [[chosen[member] for member in members] for members in find(vectors[chosen])]

    merged = list(range(len(phrases)))
    objects = {t.object for t in statements.triples if not phrases[t.object].definition}
    for variants in clusters(find_variants, objects):
        chief = max(variants, key=lambda index: (phrases[index].is_defined, uses[index]))
        for index in variants:
            if not phrases[index].is_defined and _differ_in_form(phrases[index], phrases[chief]):
                merged[index] = chief

    subjects = {merged[triple.subject] for triple in statements.triples}
    subjects |= {index for index, phrase in enumerate(phrases) if phrase.is_defined}
    entries = {index for index in subjects if phrases[index].definition}
    entries = entries if len(entries) >= FEWEST_SUBJECTS else set()
    found = [*clusters(find_themes, entries), *clusters(find_themes, subjects - entries)]
    cluster_of = {index: number for number, members in enumerate(found) for index in members}
    cited = Counter(
        t.object
        for t in statements.triples
        if cluster_of.get(t.subject) == cluster_of.get(t.object)
    )
    themes: dict[str, int] = {}
    theme_of = {}
    for members in found:
        standing = [0.02 * np.log1p(uses[m]) + 0.08 * np.log1p(cited[m]) for m in members]
        name = _theme_name([phrases[m] for m in members], vectors[members], standing)
        theme_of.update(dict.fromkeys(members, themes.setdefault(name, len(themes))))

    kept = sorted(set(merged))
    position = {index: place for place, index in enumerate(kept)}
    vertices = tuple(
        Vertex(p.label, p.passage, p.is_defined, p.is_formula, theme_of.get(index, NO_THEME))
        for index, p in ((index, phrases[index]) for index in kept)
    )
    triples: dict[tuple[int, str, int], Triple] = {}
    for t in statements.triples:
        fact = position[merged[t.subject]], t.verb, position[merged[t.object]]
        if fact[0] != fact[2]:
            triples.setdefault(fact, Triple(*fact, t.passage, t.sentence))
    return BookGraph(vertices, tuple(triples.values()), tuple(themes)), vectors[kept]


def _differ_in_form(one: Phrase, other: Phrase) -> bool:
    """An encoder barely tells "layer 2" from "layer 3", or "rate β" from "rate γ"."""
    first, second = (
        {word for word in phrase_words(phrase.label) if len(word) == 1 or word.isdigit()} - {"a"}
        for phrase in (one, other)
    )
    return first == second


def _theme_name(members: Sequence[Phrase], vectors: Vectors, standing: Sequence[float]) -> str:
    """The longest ending that most members share, or else a central member that the rest cite.

    A glossary's entries are peers, so one alone would misname the rest: those get two.
    """
    labels = [member.label.partition(" (")[0].partition(" of ")[0].split() for member in members]
    for length in (3, 2) if members[0].definition else (3, 2, 1):
        endings = [" ".join(words[-length:]) for words in labels if len(words) >= length]
        for key, count in Counter(map(phrase_words, endings)).most_common(1):
            if count >= max(3, _SHARED_ENDING * len(members)) and len("".join(key)) > 2:
                name = min((e for e in endings if phrase_words(e) == key), key=len)
                return _capitalised(name)
    centrality = vectors @ vectors.mean(axis=0) + standing
    first, second = (members[index] for index in (-centrality).argsort(kind="stable")[:2])
    if first.definition:
        return " / ".join(member.label.partition(" (")[0] for member in (first, second))
    return _capitalised(first.label)


def _capitalised(name: str) -> str:
    first = name.split()[0]
    return name[0].upper() + name[1:] if first.isalpha() and first.islower() else name
