"""Subject, verb and object from the dependency parse of a sentence.

Only what the sentence asserts is kept: nothing from questions, conditions or reported speech, and
nothing about a pronoun. Negation and modal verbs stay in the verb.
"""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

_ASSERTING_MARKS = {"because", "since", "while", "whereas", "although", "though", "where", "so"}
_ASSERTING_VERBS = {"note", "recall", "notice", "observe", "means", "shows", "see", "remember"}
_SUPPOSING_WORDS = {"suppose", "imagine", "whether", "neither", "nor"}
_LIMITING_ADVERBS = {"rarely", "seldom", "hardly", "only", "longer", "sometimes", "often"}
_RELATIVE_PRONOUNS = {"that", "which", "who"}
_MODIFIERS = {"amod", "compound", "nmod", "nummod", "poss", "quantmod", "advmod", "npadvmod"}
_VAGUE = (
    "one ones thing things way ways fact case cases example examples lot lots kind sort part "
    "something anything everything nothing none someone anyone everyone other others "
    "figure section chapter table paper book exercise idea reason point place sense order advance "
    "addition general particular practice course turn detail"
)
_VAGUE_NOUNS = frozenset(_VAGUE.split())
_ASIDES = {"for", "in", "as", "at", "on", "with", "like", "unlike", "despite", "without", "except"}
_MOST_TOKENS = 10


def triples_of(sentence: Doc) -> Iterator[tuple[str, str, str]]:
    if sentence[-1].text == "?" or any(token.lower_ in _SUPPOSING_WORDS for token in sentence):
        return
    for verb in sentence:
        if not verb.tag_.startswith("VB") or not _is_asserted(verb):
            continue
        subjects = [phrase for noun in _subjects(verb) if (phrase := _phrase(noun))]
        for words, noun in _complements(verb, _verb_group(verb)):
            relation = "".join(
                token.text if token.lower_ in ("n't", "n’t") else f" {token.lower_}"
                for token in sorted(words, key=lambda token: token.i)
            )
            if target := _phrase(noun):
                yield from ((s, relation.strip(), target) for s in subjects if s != target)


def _children(token: Token, *relations: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in relations]


def _is_asserted(verb: Token) -> bool:
    marks = {child.lower_ for child in verb.children if child.dep_ == "mark" or child.tag_ == "WRB"}
    match verb.dep_:
        case "ROOT":
            return not marks
        case "conj":
            return marks <= _ASSERTING_MARKS and _is_asserted(verb.head)
        case "advcl":
            return bool(marks) and marks <= _ASSERTING_MARKS
        case "relcl":
            return not marks or marks == {"where"}
        case "ccomp":
            return marks == {"that"} and verb.head.lower_ in _ASSERTING_VERBS
    return False


def _subjects(verb: Token) -> list[Token]:
    found = _children(verb, "nsubj", "nsubjpass")
    if not found:
        shared = verb.dep_ == "conj" and not _children(verb, "expl", "csubj")
        return _subjects(verb.head) if shared else []
    if found[-1].lower_ in _RELATIVE_PRONOUNS and verb.dep_ == "relcl":
        gap = found[-1].i - verb.head.i
        sure = gap == 1 or (gap == 2 and verb.head.dep_ != "pobj")
        return [_antecedent(verb.head)] if sure else []
    return _with_conjuncts(found[-1]) if found[-1].i < verb.i else []


def _antecedent(noun: Token) -> Token:
    """In "a heap is a tree that keeps…", it is the heap that keeps."""
    defined = _children(noun.head, "nsubj") if noun.dep_ == "attr" else []
    indefinite = any(child.lower_ in ("a", "an") for child in noun.lefts)
    return defined[0] if defined and indefinite and not _children(noun.head, "neg") else noun


def _verb_group(verb: Token) -> list[Token]:
    helpers = _children(verb, "aux", "auxpass", "neg")
    if not helpers and verb.dep_ == "conj" and not _children(verb, "nsubj", "nsubjpass"):
        shared = verb.tag_ == verb.head.tag_
        helpers = _children(verb.head, "aux", "auxpass", "neg") if shared else []
    limits = [child for child in verb.children if child.lower_ in _LIMITING_ADVERBS]
    limits += [no for limit in limits for no in _children(limit, "neg", "advmod")]
    return [*helpers, *limits, verb, *_children(verb, "prt")]


def _complements(verb: Token, words: list[Token]) -> Iterator[tuple[list[Token], Token]]:
    """Each object of the verb, with the words that lead to it."""
    following = list(verb.rights)
    if any(child.dep_ == "ccomp" for child in following):
        return
    direct = [child for child in following if child.dep_ in ("dobj", "attr", "oprd")]
    infinitives = [child for child in following if child.dep_ == "xcomp"]
    if direct:
        if len(direct) == 1 and not (infinitives and direct[0].dep_ == "dobj"):
            nouns = _with_conjuncts(direct[0]) if direct[0].dep_ == "dobj" else direct
            yield from ((words, noun) for noun in nouns)
        return
    for child in following:
        if child.dep_ == "xcomp":
            yield from _complements(child, words + _verb_group(child))
        elif child.dep_ == "acomp":
            degree = [left for left in child.lefts if left.tag_ in ("RBR", "RBS", "RB")]
            yield from _complements(child, [*words, *degree, child])
        elif child.dep_ in ("prep", "agent") and _is_close(verb, child):
            for noun in _children(child, "pobj"):
                nouns = [] if child.lower_ == "between" else _with_conjuncts(noun)
                yield from (([*words, child], each) for each in nouns)
        elif child.dep_ in ("advmod", "prt", "neg"):
            continue
        return


def _is_close(verb: Token, preposition: Token) -> bool:
    return preposition.i - verb.i <= (1 if preposition.lower_ in _ASIDES else 3)


def _with_conjuncts(noun: Token) -> list[Token]:
    """The noun and those joined to it by "and". Alternatives assert none of themselves."""
    nouns = [noun, *(other for other in noun.conjuncts if other.i > noun.i)]
    joints = {joint.lower_ for each in nouns for joint in _children(each, "cc")}
    return nouns if joints == {"and"} else [noun]


def _phrase(noun: Token) -> str:
    """The noun with its modifiers and "of" phrase but no article; "" if it names nothing."""
    doc = noun.doc
    if not (noun.tag_.startswith("NN") or str(noun.i) in doc.user_data):
        return ""
    if any(child.lower_ in ("no", "not", "few", "little", "whose") for child in noun.lefts):
        return ""
    modifiers = [child for child in noun.lefts if child.dep_ in _MODIFIERS]
    if str(noun.i) in doc.user_data and noun.i and noun.nbor(-1).tag_ == "NN":
        modifiers += [noun.nbor(-1)] if noun.nbor(-1).head in (noun, noun.head) else []
    start = min((m.left_edge.i for m in modifiers if m.tag_ != "PRP$"), default=noun.i)
    while start < noun.i and doc[start].tag_ in ("DT", "RB", "``", "PRP$", "HYPH"):
        start += 1
    end = _phrase_end(noun)
    tokens = [token for token in doc[start : end + 1] if not token.is_quote]
    if end == noun.i and noun.lower_ in _VAGUE_NOUNS and not _children(noun, "compound"):
        return ""
    if len(tokens) > _MOST_TOKENS or any(t.is_bracket or t.text in ",;:—" for t in tokens):
        return ""
    return "".join(
        doc.user_data.get(str(token.i), token.lower_ if _opens_sentence(token) else token.text)
        + (" " if token.whitespace_ or (token.i < end and token.nbor().is_right_punct) else "")
        for token in tokens
    ).strip()


def _phrase_end(noun: Token) -> int:
    end = noun.i
    for child in noun.rights:
        if child.i == end + 1 and str(child.i) in noun.doc.user_data:
            end = child.i
        elif child.i == end + 1 and child.lower_ in ("of", "per", "between"):
            for part in _children(child, "pobj"):
                last = part if child.lower_ == "per" else max([part, *part.conjuncts])
                end = _phrase_end(last)
    return end


def _opens_sentence(token: Token) -> bool:
    return token.i == 0 and token.is_title and not token.tag_.startswith("NNP")
