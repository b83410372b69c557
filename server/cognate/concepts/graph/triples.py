"""Subject, verb and object from the dependency parse of a sentence.

Only what the sentence asserts is kept: nothing from questions, conditions or reported speech, and
nothing about a pronoun. Negation and modal verbs stay in the verb.
"""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from cognate.concepts.graph.noun_phrases import (
    children,
    object_phrase,
    subject_phrase,
    with_conjuncts,
)

_ASSERTING_MARKS = {"because", "since", "while", "whereas", "although", "though", "where", "so"}
_ASSERTING_VERBS = {"note", "recall", "notice", "observe", "means", "shows", "see", "remember"}
_SUPPOSING_WORDS = {"suppose", "imagine", "whether", "neither", "nor", "respectively"}
_CONDITIONS = {"if", "unless"}
_NEGATIONS = {"not", "no", "never", "n't", "n’t"}
_LIMITING_ADVERBS = {"rarely", "seldom", "hardly", "only", "longer", "sometimes", "often"}
_RELATIVE_PRONOUNS = {"that", "which", "who"}
_ASIDES = {"for", "in", "as", "at", "on", "with", "like", "unlike", "despite", "without", "except"}


def triples_of(sentence: Doc) -> Iterator[tuple[str, str, str]]:
    if sentence[-1].text == "?" or any(token.lower_ in _SUPPOSING_WORDS for token in sentence):
        return
    for verb in sentence:
        if not verb.tag_.startswith("VB") or not _is_asserted(verb):
            continue
        subjects = _subjects(verb)
        for words, noun in _complements(verb, _verb_group(verb)):
            relation = "".join(
                token.text if token.lower_ in ("n't", "n’t") else f" {token.lower_}"
                for token in sorted(words)
            )
            for subject in subjects:
                source, target = subject_phrase(subject), object_phrase(noun)
                if source and target and source != target and _keeps_sign(subject, words, noun):
                    yield source, relation.strip(), target


def _keeps_sign(subject: Token, words: list[Token], noun: Token) -> bool:
    """Whether every negation in the clause is among the verb's words."""
    clause = subject.doc[max(subject.left_edge.i - 1, 0) : noun.i]
    return all(token in words for token in clause if token.lower_ in _NEGATIONS)


def _is_asserted(verb: Token) -> bool:
    marks = _marks(verb)
    if any(_marks(clause) & _CONDITIONS for clause in children(verb, "advcl")):
        return False
    match verb.dep_:
        case "ROOT":
            return not marks
        case "conj":
            return marks <= _ASSERTING_MARKS and _is_asserted(verb.head)
        case "advcl":
            return bool(marks) and marks <= _ASSERTING_MARKS
        case "relcl":
            return marks <= {"where"} and _describes(verb)
        case "ccomp":
            return marks == {"that"} and verb.head.lower_ in _ASSERTING_VERBS
    return False


def _marks(verb: Token) -> set[str]:
    return {child.lower_ for child in verb.children if child.dep_ == "mark" or child.tag_ == "WRB"}


def _describes(clause: Token) -> bool:
    """Whether a relative clause says something of a thing, and does not just pick things out."""
    noun, opening = clause.head, clause.left_edge
    if opening.i and opening.nbor(-1).text == ",":
        return True
    is_introduced = noun.dep_ in ("dobj", "attr") and noun.tag_ != "NNS"
    return is_introduced and not _marks(clause) and _is_asserted(noun.head)


def _subjects(verb: Token) -> list[Token]:
    found = children(verb, "nsubj", "nsubjpass")
    if not found:
        before = verb.doc[: verb.i]
        joint = next((t for t in reversed(before) if t.tag_ != "RB" and t.head != verb), verb)
        is_shared = verb.dep_ == "conj" and joint.tag_ in ("CC", ",")
        return _subjects(verb.head) if is_shared and not children(verb, "expl", "csubj") else []
    if found[-1].lower_ in _RELATIVE_PRONOUNS and verb.dep_ == "relcl":
        gap = found[-1].i - verb.head.i
        is_sure = gap == 1 or (gap == 2 and verb.head.dep_ != "pobj")
        return [_antecedent(verb.head)] if is_sure else []
    return with_conjuncts(found[-1]) if found[-1].i < verb.i else []


def _antecedent(noun: Token) -> Token:
    """In "a heap is a tree that keeps…", it is the heap that keeps."""
    defined = children(noun.head, "nsubj") if noun.dep_ == "attr" else []
    indefinite = any(child.lower_ in ("a", "an") for child in noun.lefts)
    return defined[0] if defined and indefinite and not children(noun.head, "neg") else noun


def _verb_group(verb: Token) -> list[Token]:
    helpers = [h for h in children(verb, "aux", "auxpass", "neg") if h.i <= verb.i + 1]
    if not helpers and verb.dep_ == "conj" and not children(verb, "nsubj", "nsubjpass"):
        shared = verb.tag_ == verb.head.tag_
        helpers = children(verb.head, "aux", "auxpass", "neg") if shared else []
    limits = [child for child in verb.children if child.lower_ in _LIMITING_ADVERBS]
    limits += [limit.nbor(-1) for limit in limits if limit.i and limit.nbor(-1).lower_ == "no"]
    return [*helpers, *limits, verb, *children(verb, "prt")]


def _complements(verb: Token, words: list[Token]) -> Iterator[tuple[list[Token], Token]]:
    """Each object of the verb, with the words that lead to it."""
    following = list(verb.rights)
    if any(child.dep_ == "ccomp" for child in following):
        return
    direct = [child for child in following if child.dep_ in ("dobj", "attr", "oprd")]
    infinitives = [child for child in following if child.dep_ == "xcomp"]
    if direct:
        if len(direct) == 1 and not (infinitives and direct[0].dep_ == "dobj"):
            nouns = with_conjuncts(direct[0]) if direct[0].dep_ == "dobj" else direct
            yield from ((words, noun) for noun in nouns)
        return
    for child in following:
        if child.dep_ == "xcomp" and (child.tag_ != "VBN" or children(child, "auxpass")):
            yield from _complements(child, words + _verb_group(child))
        elif child.dep_ == "acomp":
            degree = [left for left in child.lefts if left.tag_ in ("RBR", "RBS", "RB")]
            yield from _complements(child, [*words, *degree, child])
        elif child.dep_ in ("prep", "agent") and _is_close(verb, child):
            for noun in children(child, "pobj"):
                nouns = [] if child.lower_ == "between" else with_conjuncts(noun)
                yield from (([*words, child], each) for each in nouns)
        if child.dep_ not in ("advmod", "prt", "neg"):
            return


def _is_close(verb: Token, preposition: Token) -> bool:
    return preposition.i - verb.i <= (1 if preposition.lower_ in _ASIDES else 3)
