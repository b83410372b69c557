"""A sentence in chunks, again one letter each. Beyond the parts of speech:

n noun phrase with its determiner   v verb of meaning (denotes)   c participle of naming (called)
y by    a as    f for
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cognate.books.symbols.formulas import Subject
from cognate.books.symbols.tagging import is_capitalised_common, tag, usual_tag
from cognate.books.symbols.tokens import Token
from cognate.books.symbols.vocabulary import MEANING_VERBS, NAMING_PARTICIPLES, QUANTITIES
from cognate.text.words import singular


class Chunk(NamedTuple):
    words: tuple[str, ...]
    determiner: str = ""
    subjects: tuple[Subject, ...] = ()
    """Several for `$a$, $b$ and $c$`."""

    @property
    def head(self) -> str:
        return self.words[-1].lower()


class Clause(NamedTuple):
    letters: str
    chunks: list[Chunk]


def chunk(tokens: Sequence[Token]) -> Clause:
    tags = tag(tokens)
    skipped = {at for aside in _SKIPPED.finditer(tags) for at in range(*aside.span())}
    kept = [at for at in range(len(tokens)) if at not in skipped]
    tokens = [tokens[at] for at in kept]
    tags = _corrected([token.text.lower() for token in tokens], [tags[at] for at in kept])
    if tokens and tags[0] not in "SE" and is_capitalised_common(tokens[0].text):
        tokens[0] = Token(tokens[0].text.lower())
    letters, chunks = [], []
    for match in _CHUNK.finditer(tags):
        part = tokens[match.start() : match.end()]
        if match["noun"]:
            named = zip(tokens[match.start("noun") : match.end()], match["noun"], strict=True)
            words = tuple(token.text for token, letter in named if letter not in "SE_")
            chunks.append(Chunk(words, part[0].text.lower() if match["determiner"] else ""))
        else:
            subjects = tuple(subject for token in part for subject in token.subjects)
            chunks.append(Chunk(tuple(token.text for token in part), "", subjects))
        letters.append("n" if match["noun"] else _JOINTS.get(match[0], match[0][0]))
    return Clause("".join(letters), chunks)


def chunk_label(tokens: Sequence[Token]) -> Clause:
    """A table cell or a comment, read as the noun phrase that it usually is."""
    if not tokens or usual_tag(tokens[0].text.lower()) == "T":
        return chunk(tokens)
    first = Token(tokens[0].text.lower()) if is_capitalised_common(tokens[0].text) else tokens[0]
    return chunk([Token("the"), first, *tokens[1:]])


_SKIPPED = re.compile(r"q|(?<=[TJN])\([^()S]{1,5}\)(?=[JN])")
"""Quotation marks, and a remark inside a noun phrase."""
_CHUNK = re.compile(
    r"(?P<determiner>T{1,2}[SE]?(?=[RJDGNM_]))?(?P<noun>"
    r"(?(determiner)(?:R?[JDGM](?:(?:,|C)(?=R?[JDG]))?){0,3}|(?:[DG](?<![nNSEb,)wRm].)(?=[JN]))?)"
    r"(?:_S|R?J(?:[C,](?=R?[JDG])R?[DG]?|[DG])?|NG(?=N)|Ns[DG]?|N|[DG](?<=[DGMJ].)){0,9}N)"
    r"|S(?:(?:(?:,S){1,7},?)?CS|(?:,S){1,7}(?=[bv.:)]))?|."
)
_LETTERS = {"by": "y", "as": "a", "for": "f", "per": "P", "respectively": "R"}
_LETTERS |= dict.fromkeys(("let", "suppose", "assume", "where", "here", "then", "consider"), "x")
_NOUNS_TOO = frozenset({"constant", "variable", "functional", "potential", "residual"})
_JOINTS = {"&": "C", ";": ","}
"""Stand-ins for an "and" or a comma that joins clauses, and so does not make a list of symbols."""
_AT_RATE = re.compile(r"at (?:an? |the )?(?:\S+ )?rate\b|with probability")
_ARTICLES = frozenset({"the", "a", "an"})
_LONE = frozenset({"VP", "Vb", "JP", "Jb"})
"""A lone word after an article is a noun, whatever it is tagged."""
_FINITE = frozenset("Vvbm")
_CLOCKS = frozenset({"time", "period", "date"})


def _corrected(words: list[str], tags: list[str]) -> str:
    """Beside a symbol, the tagger takes verbs of meaning for nouns, and quantities for verbs."""
    tags = [*tags, ".", "."]
    for at, word in enumerate(words):
        before, after = tags[at - 1], tags[at + 1]
        if at and words[at - 1] in _ARTICLES and before == "T" and tags[at] + after in _LONE:
            tags[at] = "N"
        elif word == "yields" and _FINITE.isdisjoint(tags):
            tags[at] = "V"
        elif word in _LETTERS:
            tags[at] = _LETTERS[word]
        elif (
            tags[at] in "C,"
            and after == "S"
            and _opens_clause(words[at + 2 : at + 3], tags[at - 2])
        ):
            tags[at] = "&" if tags[at] == "C" else ";"
        elif word == "given" and before not in "Tb" and after in "SNTJ":
            tags[at] = "P" if before != "o" else "J"
        elif (
            before in "NJ" and tags[at] in "NJ" and _AT_RATE.match(" ".join(words[at + 1 : at + 5]))
        ):
            tags[at] = (
                "N" if "V" in tags[max(0, at - 4) : at] or (before == "J" and at > 1) else "V"
            )
        elif before == "s" and words[at - 2] == "let":
            tags[at] = "V"
        elif word in MEANING_VERBS and (before in "SwmtRk)" or tags[at] in "VG") and before != "T":
            tags[at] = "v"
        elif word in NAMING_PARTICIPLES and before != "T" and (before in "bR,(NS" or after != "N"):
            tags[at] = "c"
        elif word in _CLOCKS and before in "Tb" and after == "S" and tags[at + 2] in "NJ":
            tags[at] = "_"
        elif at == 2 and tags[0] == "S" and before in ":=-" and tags[at] in "VJDG":
            tags[at] = "J" if after in "NJ" else "N"
        elif word in _NOUNS_TOO and before in "NJs" and after not in "NJ":
            tags[at] = "N"
        elif before in "TJs" and tags[at] in "VJG" and after in "So,.()" and at:
            is_noun = tags[at] != "J" or after == "S" or singular(word) in QUANTITIES
            tags[at] = "N" if is_noun else "J"
        elif singular(word) in QUANTITIES and before in "NPG.o&C,;" and after in "So,.(":
            tags[at] = "N"
    return "".join(tags[:-2])


def _opens_clause(following: list[str], before_last_symbol: str) -> bool:
    """Whether the symbol before these words is the subject of a clause of its own."""
    word = "".join(following)
    is_singular_verb = word == "is" or (word in MEANING_VERBS and word.endswith("s"))
    return is_singular_verb or (word in (*_ARTICLES, "be") and before_last_symbol in "NPo")
