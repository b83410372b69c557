"""The words that name a noun of a parsed sentence."""

from itertools import pairwise

from spacy.tokens import Token

from cognate.concepts.phrases import stem

MODIFIERS = {"amod", "compound", "nmod", "nummod", "poss", "quantmod", "advmod", "npadvmod"}
_VAGUE = (
    "one ones thing things way ways fact case cases example examples lot lots kind sort part "
    "something anything everything nothing none someone anyone everyone other others figure "
    "section chapter table paper book exercise idea reason point place sense order advance "
    "addition general particular practice course turn detail details situation care extent need "
    "terms"
)
_VAGUE_NOUNS = frozenset(_VAGUE.split())
_TWO_OBJECTS = (
    "associate assign bind compare convert distinguish divide interpret keep leave map "
    "partition prevent put replace separate split transform translate treat turn view"
)
_TWO_OBJECT_VERBS = frozenset(map(stem, _TWO_OBJECTS.split()))
_MOST_TOKENS = 10


def children(token: Token, *relations: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in relations]


def with_conjuncts(noun: Token) -> list[Token]:
    """The noun and those joined to it by "and". Alternatives assert none of themselves."""
    nouns = [noun, *(other for other in noun.conjuncts if other.i > noun.i)]
    joints = {joint.lower_ for each in nouns for joint in children(each, "cc")}
    is_tight = all(
        later.i - earlier.i <= _MOST_TOKENS for earlier, later in pairwise(sorted(nouns))
    )
    return nouns if is_tight and joints in ({"and"}, {"&"}) else [noun]


def subject_phrase(noun: Token) -> str:
    """What holds of "the elements on the diagonal" need not hold of all elements."""
    limits = [c for c in children(noun, "prep") if c.i == _phrase_end(noun) + 1]
    ends = [_phrase_end(part) for limit in limits for part in children(limit, "pobj")]
    is_subject = noun.dep_.startswith("nsubj")
    return (_phrase(noun, max(ends)) if ends and is_subject else "") or _phrase(noun)


def object_phrase(noun: Token) -> str:
    """To say that it converts text is to say half of "converts text into tokens"."""
    if noun.dep_ != "dobj" or stem(noun.head.lower_) not in _TWO_OBJECT_VERBS:
        return _phrase(noun)
    end = _phrase_end(noun) + 1
    if end == len(noun.doc) or noun.doc[end].dep_ not in ("prep", "dative"):
        return ""
    parts = children(noun.doc[end], "pobj")
    return _phrase(noun, _phrase_end(parts[0])) if parts else ""


def _phrase(noun: Token, end: int = 0) -> str:
    """The noun with its modifiers and "of" phrase but no article; "" if it names nothing."""
    doc = noun.doc
    if not (noun.tag_.startswith("NN") or str(noun.i) in doc.user_data):
        return ""
    if any(
        child.lower_ in ("no", "not", "few", "little", "whose", "following") for child in noun.lefts
    ):
        return ""
    modifiers = [child for child in noun.lefts if child.dep_ in MODIFIERS]
    if str(noun.i) in doc.user_data and noun.i and noun.nbor(-1).tag_ == "NN":
        modifiers += [noun.nbor(-1)] if noun.nbor(-1).head in (noun, noun.head) else []
    start = min((m.left_edge.i for m in modifiers if m.tag_ != "PRP$"), default=noun.i)
    while start < noun.i and doc[start].tag_ in ("DT", "RB", "``", "PRP$", "HYPH"):
        start += 1
    while start > 1 and doc[start - 1].text == "-" and not doc[start - 2].whitespace_:
        start -= 2
    end = max(end, _phrase_end(noun))
    tokens = [token for token in doc[start : end + 1] if not token.is_quote]
    if end + 1 < len(doc) and doc[end + 1].tag_ in ("NN", "NNS", "NNP", "POS", "HYPH"):
        return ""  # The parser has cut a compound in two.
    if end == noun.i and noun.lower_ in _VAGUE_NOUNS and not children(noun, "compound"):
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
        if child.i == end + 1 and (str(child.i) in noun.doc.user_data or child.dep_ == "nummod"):
            end = child.i
        elif child.i == end + 1 and child.lower_ in ("of", "per", "between"):
            for part in children(child, "pobj"):
                last = part if child.lower_ == "per" else max([part, *part.conjuncts])
                end = _phrase_end(last)
    return end


def _opens_sentence(token: Token) -> bool:
    return token.i == 0 and token.is_title and not token.tag_.startswith("NNP")
