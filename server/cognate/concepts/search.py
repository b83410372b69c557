"""Terms from an idea in plain words."""

from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import fuzz

from cognate.books.records import Term
from cognate.concepts.concept import Concept
from cognate.concepts.lexicon import Entry, Form
from cognate.concepts.phrases import prose_words, stems
from cognate.concepts.terms import Terms
from cognate.concepts.vocabulary import load_vocabulary
from cognate.text.encoder import Vectors

_LEAST_SCORE = 0.3
_SHARE_OF_BEST = 0.62
_LEAST_LIKENESS = 85
_RARITY_OF_FILLERS = 2.5


def search(books: Sequence[Terms], idea: str, vector: Vectors | None, limit: int) -> list[Concept]:
    """Best first, by name, by shared words and, where there are vectors, by meaning."""
    vocabulary = load_vocabulary()
    weights = {w: max(vocabulary.rarity(w) - _RARITY_OF_FILLERS, 0.1) for w in sorted(stems(idea))}
    scores: dict[Entry, float] = {}
    for terms in books if weights else ():
        named = _by_name(terms, idea)
        cosines = None if vector is None else (terms.matrix @ vector).tolist()
        for entry in terms.lexicon.entries:
            score = 0.8 * _overlap(weights, entry.term)
            if cosines and (cosine := cosines[entry.row]):
                score = 0.35 * score + 0.85 * min(cosine, 0.8)
            score += (1 - score) * named.get(entry, 0)
            scores[entry] = score if entry.term.declared else 0.8 * score
    ranked = sorted(scores, key=lambda entry: -scores[entry])[:limit]
    least = max([_LEAST_SCORE, *(_SHARE_OF_BEST * scores[entry] for entry in ranked[:1])])
    return [entry.concept(scores[entry]) for entry in ranked if scores[entry] >= least]


def _by_name(terms: Terms, idea: str) -> dict[Entry, float]:
    """How much of the idea each term's name spells, perhaps with a slip of the keyboard."""
    words = [word for word in prose_words(idea) if word]
    named: dict[Entry, float] = {}
    for start, end, phrases in terms.lexicon.find(words, reach=3):
        for phrase in phrases:
            certainty = (1, 0.9, 0.7)[phrase.form] * ((end - start) / len(words)) ** 2
            named[phrase.entry] = max(named.get(phrase.entry, 0), certainty)
    if max(named.values(), default=0) < 0.7 and len(typed := " ".join(words)) > 4:
        for phrase in terms.lexicon.phrases:
            likeness = fuzz.ratio(typed, " ".join(phrase.words), score_cutoff=_LEAST_LIKENESS)
            if likeness:
                certainty = (0.8 if phrase.form is Form.HEADING else 0.7) * likeness / 100
                named[phrase.entry] = max(named.get(phrase.entry, 0), certainty)
    return named


def _overlap(weights: dict[str, float], term: Term) -> float:
    """The share of the idea's words in a term, where its names count for more than its text."""
    names, text = _words_of(term)
    found = sum(w * (1 if word in names else 0.7 * (word in text)) for word, w in weights.items())
    return found / sum(weights.values())


@lru_cache(maxsize=1 << 13)
def _words_of(term: Term) -> tuple[tuple[str, ...], tuple[str, ...]]:
    names, text = (term.name, *term.aliases), (term.definition, *term.cues)
    return tuple(stems(" ".join(names))), tuple(stems(" ".join(text)))
