"""An identifier as words, from its name outwards. The costly parts are read only when needed."""

import re
from functools import cached_property, lru_cache

import numpy as np

from cognate.concepts.phrases import Words, name_words, prose_words, stem, stems
from cognate.concepts.symbols.parameters import described_parameters
from cognate.concepts.vocabulary import load_vocabulary
from cognate.languages.documentation import summarise
from cognate.languages.facts import Kind
from cognate.languages.identifier import Identifier
from cognate.text.encoder import Vectors
from cognate.text.spelling import spell

_LONGEST_NAME = 120
_SUMMARY_LENGTH = 200
_DOC_LENGTH = {Kind.CLASS: 1000, Kind.FUNCTION: 400}
_CONTEXT_LENGTH = 1200
_END_OF_PROSE = re.compile(r"\n\s*(?:@\w|:\w+[ :]|>>>|Args:|Returns:|\w[\w ]*\n\s*---)")
_PLACEHOLDER = re.compile(
    r"_*(?:[A-Za-z]|te?mp|obj|other|re[st]|result|val|value|fig|self|cls)?_*\d*"
)
_DIRECTIVE = re.compile(r"noqa|\w+: ")
_ASSIGNED_CALL = re.compile(r"[^=(]*=\s*(?:new |await |\([\w<>]+\) ?)?([\w.]+)[(<]")


class Reading:
    def __init__(self, identifier: Identifier) -> None:
        self.identifier = identifier
        self.is_value = identifier.kind > Kind.FUNCTION
        self.words = name_words(identifier.name[:_LONGEST_NAME])
        self.parts = tuple(part for word in self.words for part in _parts(word))
        """Its words, with those that are run together taken apart."""
        self.stems = frozenset(map(stem, (*self.words, *self.parts)))

    @property
    def is_placeholder(self) -> bool:
        """Such a name says "never mind what this is", whatever its type."""
        return self.is_value and bool(_PLACEHOLDER.fullmatch(self.identifier.name))

    @cached_property
    def summary(self) -> str:
        """The opening of its doc, or for a value also of its comment or parameter description."""
        identifier = self.identifier
        text = identifier.doc
        if self.is_value and not text:
            trailing = identifier.trailing_comment
            text = "" if _DIRECTIVE.match(trailing) else trailing
            text = text or self._as_parameter()
        return summarise(text, identifier.name)[:_SUMMARY_LENGTH] if text else ""

    @cached_property
    def summary_words(self) -> list[str]:
        return prose_words(self.summary)

    @cached_property
    def doc_words(self) -> list[str]:
        """The prose of a class's or function's doc, before its lists and examples."""
        opening = self.identifier.doc[: _DOC_LENGTH.get(self.identifier.kind, 0)]
        return prose_words(_END_OF_PROSE.split(opening, maxsplit=1)[0])

    @cached_property
    def types(self) -> list[Words]:
        """Its supertypes or its type, and what is called to give a value its content."""
        identifier = self.identifier
        names = [name.rpartition(".")[2] for name in (*identifier.supertypes, identifier.type)]
        if self.is_value and (call := _ASSIGNED_CALL.match(identifier.statement)):
            names.append(call[1])
        return [name_words(name) for name in dict.fromkeys(names) if name]

    @cached_property
    def place(self) -> frozenset[str]:
        """Stems of the names of what encloses it: functions, classes, the file and its folder."""
        return _cached_stems(" ".join((*self.identifier.owners, *self._path[-2:])))

    @cached_property
    def own(self) -> frozenset[str]:
        """Stems of its name, type, summary and first line."""
        identifier = self.identifier
        types = " ".join((*identifier.supertypes, identifier.type))
        return self.stems | stems(f"{types} {self.summary} {identifier.statement}")

    @cached_property
    def near(self) -> frozenset[str]:
        """Those, with its doc and the code around it."""
        texts = self.identifier.doc, self.identifier.preceding_comment, self.identifier.code
        return self.own | stems(" ".join(text[:_CONTEXT_LENGTH] for text in texts))

    @cached_property
    def far(self) -> frozenset[str]:
        """Stems of the enclosing docs, the imports and the path."""
        identifier = self.identifier
        docs = (_cached_stems(doc[:_CONTEXT_LENGTH]) for doc in identifier.owner_docs)
        file = _cached_stems(" ".join((*identifier.imports[:60], *self._path)))
        return self.place.union(file, *docs)

    @cached_property
    def topics(self) -> Vectors:
        """What its own words, the near text and the far text are about, apart from its name."""
        topic = load_vocabulary().topic
        texts = (self.own | self.place, self.near, self.far)
        return np.array([topic(words - self.stems) for words in texts])

    @cached_property
    def word_topics(self) -> Vectors:
        """What each word of the near and far text is about; longer for one that says more."""
        words = (self.near | self.far) - self.stems
        return load_vocabulary().topics_of(words).astype(np.float32) / np.float32(127)

    @cached_property
    def _path(self) -> list[str]:
        """The file's name after its two folders; more would say where the user keeps projects."""
        return self.identifier.path.replace("\\", "/").rpartition(".")[0].split("/")[-3:]

    def _as_parameter(self) -> str:
        name = self.identifier.name
        docs = (doc for doc in self.identifier.owner_docs[:2] if name in doc)
        return next(filter(None, (described_parameters(d).get(spell(name)) for d in docs)), "")


@lru_cache(maxsize=1 << 13)
def _parts(word: str) -> Words:
    return load_vocabulary().parts(word)


_cached_stems = lru_cache(maxsize=512)(stems)
