"""Passages to sentences that a parser of English can read."""

import re

from cognate.books.records import Block, Passage, Term
from cognate.books.sentences import split_sentences

SPAN = re.compile(r"(\$[^$]+\$|`[^`]+`)")
"""A formula or a code span, which the parser reads as one noun."""

_SPAN_OR_CITATION = re.compile(
    SPAN.pattern + r"| ?\[(?:\d[\d,; –-]{0,30}|[@^][^\]]{1,80})\]"
    r"| ?\((?:[A-Z][^()$`]{0,60}[ ,])?(?:19|20)\d\d[a-z]?\)"
    r"| ?\(?https?://\S*[^\s.,]"
)
_BIBLIOGRAPHY = re.compile(r"(references?|bibliography|further reading)\W*", re.IGNORECASE)
_ARTICLE = re.compile(r"(?:An?|The) ")
_WORD = re.compile(r"\b[a-z]{2,}\b")
_FEWEST_WORDS = 3
_LONGEST_SENTENCE = 600


def sentences_of(passage: Passage) -> list[str]:
    """The running prose of a passage, without citations and addresses."""
    if passage.block not in (Block.PARAGRAPH, Block.ITEM):
        return []
    if passage.headings and _BIBLIOGRAPHY.fullmatch(passage.headings[-1]):
        return []
    text = _SPAN_OR_CITATION.sub(r"\1", " ".join(passage.text.split()))
    return [
        sentence
        for sentence in split_sentences(text)
        if len(sentence) <= _LONGEST_SENTENCE
        and len(_WORD.findall(SPAN.sub("", sentence))) >= _FEWEST_WORDS
    ]


def sentences_defining(term: Term) -> list[str]:
    """A glossary's "An array that grows" becomes "`Dynamic array` is an array that grows"."""
    sentences = sentences_of(Passage(term.definition, Block.PARAGRAPH, (), 0))
    if sentences and _ARTICLE.match(first := sentences[0]) and "`" not in term.name:
        opening = " ".join(first.split()[:5]).lower()
        if f"{term.name.lower()} is " not in opening:
            sentences[0] = f"`{term.name}` is {first[0].lower()}{first[1:]}"
    return sentences
