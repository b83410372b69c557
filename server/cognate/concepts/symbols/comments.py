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
from cognate.concepts.symbols.usage import displayed, is_mathematical
from cognate.languages.facts import Kind
from cognate.languages.identifier import Identifier
from cognate.text.location import Location
from cognate.text.mathematics import readable
from cognate.text.spelling import spell
from cognate.text.words import singular, split_identifier


def from_own_words(identifier: Identifier) -> Concept | None:
    """For a terse name only: a longer one explains itself."""
    for source, name, sentence in _meanings(identifier):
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
_ACTIONS = words(
    """add append apply assign assume build calculate call check choose clear compute convert copy
    create define determine draw ensure estimate evaluate extract fill find fit generate get handle
    initialise initialize iterate keep load loop make move normalize pick plot print process read
    remove reset return run sample save scan see select set setup show simulate skip solve sort
    specify split start store take test try unpack update use write"""
)
_HEADINGS = words("parameter constant variable setting input option data setup result value")
_UNITS = re.compile(
    rf"[(\[](?:in |units?: ?)?({UNIT})[)\]]|(?:, ?|,? in |; )({UNIT})\.?$|^({UNIT})[,:] "
)


def _meanings(identifier: Identifier) -> Iterator[tuple[str, str, str]]:
    """Source, name and sentence, nearest first."""
    spelling = spell(identifier.name)
    is_value = identifier.kind > Kind.FUNCTION
    is_strict = not is_mathematical(identifier.name)
    descriptions = [("Docstring", identifier.doc)]
    if is_value and _is_only_binding(identifier):
        descriptions.insert(0, ("Comment", identifier.trailing_comment))
        if not _is_heading(identifier):
            descriptions.append(("Comment", identifier.preceding_comment))
    if is_value:
        docs = identifier.owner_docs
        descriptions += [("Docstring", described_parameters(d).get(spelling, "")) for d in docs]
    for source, text in descriptions:
        if text and (described := _described(text[:_LONGEST_COMMENT], spelling, is_strict)):
            yield source, *described
    comments = (identifier.trailing_comment, identifier.preceding_comment)
    for source, texts in (("Comment", comments), ("Docstring", identifier.owner_docs)):
        for text in texts if not is_strict else ():
            if text and (stated := _stated(text).get(spelling)):
                yield source, *stated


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
    if not name or name.is_vague or (is_strict and not units and not _is_measured(name)):
        return None
    unit = next(filter(None, units.groups())) if units else ""
    fits = unit and len(name.words) + len(unit.split()) <= LONGEST_NAME
    return readable(f"{name.text} ({unit})" if fits else name.text), quotation(sentence)


def _opening_name(tokens: list[Token]) -> Name | None:
    opening = [token.text.lower() for token in tokens[:2]]
    if not opening or usual_tag(opening[0]) in tuple("PxkwCtbmo"):
        return None
    if singular(opening[0]) in _ACTIONS and not ({"of", *QUANTITIES} & set(opening[1:])):
        return None
    clause = chunk_label(tokens)
    if not re.match(r"n(?![nbmVv])", clause.letters):
        return None
    return name_at(clause, 0)


def _is_measured(name: Name) -> bool:
    return name.head in QUANTITIES


@lru_cache(maxsize=256)
def _stated(doc: str) -> dict[str, tuple[str, str]]:
    """Meanings that the prose of a doc states: "β is the infection rate"."""
    paragraphs = doc[:_LONGEST_PROSE].split("\n\n")
    passages = [Passage(plain(p), Block.PARAGRAPH, (), 0) for p in paragraphs if ">>>" not in p]
    symbols = sorted(extract_symbols(passages), key=lambda symbol: symbol.score)
    return {s.spelling: (s.name, s.sentence) for s in symbols if s.score >= _LEAST_IN_PROSE}


def _is_only_binding(identifier: Identifier) -> bool:
    """A comment on `a, b = pair`, or on a whole signature, is not about one of its names."""
    name = re.escape(identifier.name)
    binding = rf"(?:[\w<>\[\]]+ +)*(?:\w+\.|\w*\[?[\"':])?{name}[\"']?\]?\s*(?:[=:;)]|,\s*(?:#|//|$)|#|//|$)"
    return bool(re.match(binding, identifier.statement))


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
