"""A symbol's meaning in the code's own words: its comment, or a docstring around it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from cognate.books.records import Block, Passage
from cognate.books.sentences import split_sentences
from cognate.books.symbols import extract_symbols, quotation
from cognate.books.symbols.clauses import chunk_label
from cognate.books.symbols.names import LONGEST_NAME, Name, name_at
from cognate.books.symbols.tagging import usual_tag
from cognate.books.symbols.tokens import Token, tokenise
from cognate.books.symbols.units import UNIT
from cognate.books.symbols.vocabulary import QUANTITIES, words
from cognate.concepts.concept import Concept
from cognate.concepts.symbols.parameters import described_parameters, plain
from cognate.concepts.symbols.usage import displayed, holds_numbers, is_mathematical, is_word
from cognate.languages.facts import Kind
from cognate.languages.identifier import Identifier
from cognate.text.location import Location
from cognate.text.mathematics import readable
from cognate.text.spelling import is_symbolic, spell
from cognate.text.words import singular, split_identifier


def from_own_words(identifier: Identifier) -> Concept | None:
    """For a terse name only: a longer one explains itself."""
    for source, name, sentence in _meanings(identifier) if holds_numbers(identifier) else ():
        if not set(split_identifier(name)) <= set(split_identifier(identifier.name)):
            location = Location(identifier.path, identifier.line)
            symbol = displayed(identifier.name)
            return Concept(name, sentence, source, location, _PROBABILITY, symbol, quoted=True)
    return None


_PROBABILITY = 0.95
_LEAST_IN_PROSE = 0.6
_LONGEST_COMMENT = 400
_LONGEST_PROSE = 3000
_NOT_A_DESCRIPTION = re.compile(
    r"^\W*(?:noqa|type:|pragma|pylint|pyright|mypy|ruff|fmt:|nosec|isort|ty:|NOSONAR|NOI18N"
    r"|(?:step|part|case|test|example|section|exercise|fig(?:ure)?|eq(?:uation|n)?)\.? ?\(?\d)"
    r"|\b(?:TODO|FIXME|XXX|HACK|NOTE|BUG|WARNING)\b|https?://|[-=#*~]{3}|^%%|\?$"
    r"|^[\w.\[\]]+\(.*\);?$|[;{}]$|^[\w.\[\], ]+ ?[-+*/]?= ?\S*[\d(\[.*]",
    re.IGNORECASE,
)
_STATES = re.compile(
    r"[Α-ω$]|:math:|\b(?:alpha|beta|gamma|delta|sigma|mu|rho|theta|tau|lambda|omega|kappa)\b"
    r"|(?<![\w'])\w(?:_\w+|\d)?`* (?:is|denotes) the\b"
)
_NOT_PROSE = re.compile(r">>>|^\s*[\w, ]+ : |^\s*(?:[@:]param|\w+\(.*\)$)", re.MULTILINE)
_ACTIONS = words(
    """add append apply assign assume build calculate call check choose clear compute convert copy
    create define determine draw enforce ensure estimate evaluate extract fill find fit generate get
    handle initialise initialize iterate keep load loop make move normalize pick plot print process
    read remove reset return run sample save scan see select set setup show simulate skip solve sort
    specify split start store take test try unpack update use work write"""
)
_ALSO_NOUNS = words("sample scan start test load split process read write fill draw run work")
_AXES = words("x y z")
_HEADINGS = words("parameter constant variable setting input option data setup result value")
_UNITS = re.compile(
    rf"[(\[](?:in |units?: ?)?({UNIT})[)\]]|(?:, ?|,? in |; )({UNIT})\.?$|^({UNIT})[,:] "
    rf"| ((?=[^\W\d]+/){UNIT})\.?$"
    rf"|(?:,? in|[,;])? ((?=1 ?/){UNIT}(?!\w)|1 ?/ ?(?:\([^()]+\)|[^\W\d][\w^*/-]*)"
    rf"|(?:10\^|10\*\*|1e)-?\d+ {UNIT}(?!\w))"
)


def _meanings(identifier: Identifier) -> Iterator[tuple[str, str, str]]:
    """Source, name and sentence, nearest first."""
    spelling, is_strict = spell(identifier.name), not is_mathematical(identifier.name)
    if identifier.kind <= Kind.FUNCTION:
        descriptions = [] if is_strict else [("Docstring", identifier.doc)]
    else:
        descriptions = [("Comment", comment) for comment in _own_comments(identifier)]
        listed = (described_parameters(doc).get(spelling, "") for doc in identifier.owner_docs)
        descriptions += (("Docstring", text) for text in (identifier.doc, *listed))
    for source, text in descriptions:
        if text and (described := _described(text[:_LONGEST_COMMENT], spelling, is_strict)):
            yield source, *described
    comments = [identifier.trailing_comment, identifier.preceding_comment]
    comments = [c for c in comments if not _NOT_A_DESCRIPTION.search(c[:_LONGEST_COMMENT])]
    for source, texts in (("Comment", comments), ("Docstring", identifier.owner_docs)):
        for text in texts if is_symbolic(identifier.name) else ():
            stated = _stated(text[:_LONGEST_PROSE]).get(spelling) if text else None
            if stated and (not is_strict or _is_measured(stated[0])):
                yield source, *stated


def _own_comments(identifier: Identifier) -> Iterator[str]:
    """A comment on `a, b = pair`, or on a whole signature, is not about one of its names."""
    name = re.escape(identifier.name)
    target = rf"(?:[\w<>\[\]]+ +)*(?:\w+\.|\w*\[?[\"':])?{name}[\"']?\]?"
    if re.match(rf"{target}\s*(?:[=:;)]|,?\s*(?:#|//|$))", identifier.statement):
        yield identifier.trailing_comment
        if identifier.preceding_comment and not _is_heading(identifier):
            yield identifier.preceding_comment


@lru_cache(maxsize=1024)
def _described(comment: str, spelling: str, is_strict: bool) -> tuple[str, str] | None:
    """The name and sentence of a text that opens with a noun phrase: "recovery rate (1/day)"."""
    text = plain(comment.partition("\n\n")[0])
    if not text or _NOT_A_DESCRIPTION.search(text):
        return None
    sentence = split_sentences(text)[0]
    units = _UNITS.search(sentence)
    tokens = tokenise(_UNITS.sub(" ", sentence))
    if len(tokens) > 2 and spell(tokens[0].text.strip("`$")) == spelling:
        tokens = tokens[2:] if tokens[1].text in ("is", ":", "-", "=", ",") else tokens
    name = _opening_name(tokens)
    if not name or name.is_vague or (is_strict and not units and not _is_quantity(name.head)):
        return None
    name = _with_axes(name, tokens, spelling)
    unit = next(filter(None, units.groups())) if units else ""
    fits = unit and len(name.words) + len(unit.split()) <= LONGEST_NAME
    return readable(f"{name.text} ({unit})" if fits else name.text), quotation(sentence)


def _opening_name(tokens: list[Token]) -> Name | None:
    """None for a statement of action, though "sample size" starts with a word that can be one."""
    first, *following = [token.text.lower() for token in tokens[:3]] or [""]
    if not first or usual_tag(first) in tuple("PxkwCtbmo"):
        return None
    verb = singular(first)
    is_action = not _ACTIONS.isdisjoint((verb, verb.removeprefix("pre"), verb.removeprefix("re")))
    if is_action or (usual_tag(first) == "V" and first not in QUANTITIES):
        second = "".join(following[:1])
        if second != "of" and not (first in _ALSO_NOUNS and second in QUANTITIES):
            return None
    clause = chunk_label(tokens)
    name = name_at(clause, 0) if re.match(r"n(?![nbmVv])", clause.letters) else None
    return (
        name
        if name and any(w.islower() and w.isalpha() and len(w) > 2 for w in name.words)
        else None
    )


def _with_axes(name: Name, tokens: list[Token], spelling: str) -> Name:
    """The grammar takes the letter of "the y coordinate" for a symbol, and leaves it out."""
    texts, kept = ["", *(token.text for token in tokens)], list(name.words)
    for before, letter, noun in zip(texts, texts[1:], texts[2:], strict=False):
        opens = before.lower() in ("the", "a", "an") or (not before and letter != spelling)
        if opens and letter.lower() in _AXES and noun in kept and letter not in kept:
            kept.insert(kept.index(noun), letter)
    return name._replace(words=tuple(kept))


def _is_quantity(noun: str) -> bool:
    """Comments run compounds together: "stepsize", "wordlength"."""
    cuts = range(3, len(noun) - 3) if not is_word(noun) else ()
    return noun in QUANTITIES or any(is_word(noun[:at]) and noun[at:] in QUANTITIES for at in cuts)


def _is_measured(name: str) -> bool:
    return not QUANTITIES.isdisjoint(name.split())


@lru_cache(maxsize=256)
def _stated(doc: str) -> dict[str, tuple[str, str]]:
    """Meanings that a doc gives in so many words: "β is the infection rate"."""
    paragraphs = (p for p in doc.split("\n\n") if _STATES.search(p) and not _NOT_PROSE.search(p))
    passages = [Passage(plain(paragraph), Block.PARAGRAPH, (), 0) for paragraph in paragraphs]
    symbols = sorted(extract_symbols(passages), key=lambda symbol: symbol.score)
    return {s.spelling: (s.name, s.sentence) for s in symbols if s.score >= _LEAST_IN_PROSE}


def _is_heading(identifier: Identifier) -> bool:
    """Whether the comment above introduces several bindings, and not this one alone."""
    comment = identifier.preceding_comment
    if not comment or singular(comment.lower().rstrip(".:").rpartition(" ")[2]) in _HEADINGS:
        return True
    lines = [line.strip() for line in identifier.code.split("\n")]
    below = (
        lines[lines.index(identifier.statement) + 1 :][:1] if identifier.statement in lines else []
    )
    return comment.endswith(":") or any(re.match(r"[\w. ]+=", line) for line in below)
