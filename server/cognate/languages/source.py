"""One file's text with its facts: what is at a position, and what the code says about it."""

import builtins
import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate
from typing import TypedDict

from msgspec import Struct

from cognate.languages import neighbours
from cognate.languages.documentation import Comments
from cognate.languages.extraction import encode, extract
from cognate.languages.facts import Definition, Facts, Kind
from cognate.languages.identifier import Identifier
from cognate.languages.language import Language
from cognate.languages.scopes import Scopes

_CODE_BYTES = 1500
_LOOK_AROUND = 300
_WORD = re.compile(rf"{neighbours.LETTER}+(?:!(?=\())?")
_MOST_OCCURRENCES = 200
_VALUE_FOLLOWS = re.compile(r"=(?!=)|\s*=>|[\"']\s*(?::|=>|\]\s*=(?!=))")
_IMPORT = re.compile(r"\s*(?:from \S+ import|import|using) +[\w(*]")
_CALL_BYTES = 1000


class Region(Enum):
    CODE = auto()
    KEY = auto()
    """A name that is a whole string and is used as a key: `params["beta"]`."""
    COMMENT = auto()
    STRING = auto()


class Word(Struct, frozen=True):
    text: str
    line: int
    column: int
    offset: int
    region: Region
    qualifiers: tuple[str, ...]
    """The dotted names before it. The first is empty when they hang on an expression: `f().a`."""


class Source:
    def __init__(
        self, path: str, language: Language, text: str, facts: Facts | None = None
    ) -> None:
        """`text` is normalised; it is parsed unless its facts are given."""
        self.path, self.language, self.text = path, language, text
        self.facts = facts or extract(language, text)
        self._data = encode(text)
        self.definitions = self.facts.details.definitions
        self.comments = Comments(language, self._data, self.facts.details.comments)

    @cached_property
    def scopes(self) -> Scopes:
        return Scopes(self.language, self.definitions)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self._data.split(b"\n"))]

    @property
    def line_count(self) -> int:
        return len(self._line_starts) - 1

    def line(self, number: int) -> str:
        """The text of a line; empty past the end."""
        if not 0 <= number < self.line_count:
            return ""
        return self._data[self._line_starts[number] : self._line_starts[number + 1] - 1].decode()

    def position(self, offset: int) -> tuple[int, int]:
        """The line, and the column in code points, of a byte offset."""
        line = bisect_right(self._line_starts, offset) - 1
        return line, len(self._data[self._line_starts[line] : offset].decode())

    def word_at(self, line: int, column: int) -> Word | None:
        text = self.line(line)
        nearby = _WORD.finditer(text, max(0, column - _LOOK_AROUND), column + _LOOK_AROUND)
        match = next((m for m in nearby if m.start() <= column <= m.end()), None)
        if match is None:
            return None
        name = match[0] if self.language.name == "julia" else match[0].rstrip("!")
        name = name.lstrip("0123456789") if self.language.name == "julia" else name
        start = match.start() + match[0].find(name)
        if not name or name[0].isdigit():
            return None
        offset = self._line_starts[line] + len(text[:start].encode())
        before = text[max(0, start - _LOOK_AROUND) : start]
        before = before.replace("::", ".") if self.language.name == "java" else before
        region = self._region(offset)
        if region is Region.STRING and neighbours.is_key(before, text[match.end() :]):
            region = Region.KEY
        elif region is Region.CODE and neighbours.is_string_prefix(text, start):
            region = Region.STRING
        return Word(name, line, start, offset, region, neighbours.qualifiers(before))

    def defined_at(self, offset: int) -> Definition | None:
        """The definition whose name starts at `offset`."""
        return self._by_offset.get(offset)

    def doc(self, definition: Definition) -> str:
        limit = self.scopes.next_start(definition.offset, len(self._data))
        return "" if definition.kind == Kind.PARAMETER else self.comments.doc(definition, limit)

    def supertypes(self, definition: Definition) -> tuple[str, ...]:
        """As written."""
        line = self.position(definition.offset)[0]
        return self._classes_by_line.get((line, definition.name), ())

    def text_of(self, definition: Definition, limit: int = 20_000) -> str:
        """Its declaration, up to `limit` bytes."""
        end = min(definition.end, definition.start + limit)
        return self._data[definition.start : end].decode(errors="ignore")

    def describe(self, definition: Definition) -> Identifier:
        """What the code says about a definition."""
        is_scope = definition.kind <= Kind.FUNCTION
        line = self.position(definition.offset)[0]
        scope = definition.scope if is_scope else self.scopes.innermost(definition.offset)
        above = definition.start if is_scope else definition.offset
        return Identifier(
            name=definition.name,
            kind=definition.kind,
            defined=True,
            type=definition.type,
            supertypes=self.supertypes(definition),
            doc=self.doc(definition),
            trailing_comment=self.comments.trailing(definition.offset),
            preceding_comment=self.comments.preceding(above),
            code=self.text_of(definition, _CODE_BYTES) if is_scope else self._lines_around(line),
            **self._surroundings(line, scope),
        )

    def describe_use(self, word: Word) -> Identifier:
        """What the code says about a name whose definition is unknown."""
        after = self.line(word.line)[word.column + len(word.text) :]
        is_given_a_value = _VALUE_FOLLOWS.match(after) is not None
        is_foreign = self._is_foreign_keyword if is_given_a_value else self._is_imported
        return Identifier(
            name=word.text,
            kind=Kind.FUNCTION if after.startswith("(") else Kind.VARIABLE,
            defined=is_given_a_value,
            trailing_comment=self.comments.trailing(word.offset) if is_given_a_value else "",
            preceding_comment=self.comments.preceding(word.offset) if is_given_a_value else "",
            code=self._lines_around(word.line),
            imported=is_foreign(word),
            **self._surroundings(word.line, self.scopes.innermost(word.offset)),
        )

    def is_keyword_argument(self, word: Word) -> bool:
        line = self.line(word.line)
        after = line[word.column + len(word.text) :]
        is_annotation = line[: word.column].rstrip().endswith((":", "|"))
        is_bare = not word.qualifiers and not is_annotation and not self.defined_at(word.offset)
        return is_bare and self.language.name != "java" and bool(re.match(r"=(?![=>])", after))

    def entries(self, name: str) -> Iterator[Word]:
        """Where the file gives a key or keyword a value: `{"beta": 1}`, `dict(beta=1)`."""
        wanted, offset = encode(name), -1
        for _ in range(_MOST_OCCURRENCES):
            if (offset := self._data.find(wanted, offset + 1)) < 0:
                return
            end = offset + len(wanted)
            if _VALUE_FOLLOWS.match(self._data[end : end + 12].decode(errors="ignore")):
                word = self.word_at(*self.position(offset))
                if (
                    word
                    and word.text == name
                    and (word.region is Region.KEY or self.is_keyword_argument(word))
                ):
                    yield word

    def _is_foreign_keyword(self, word: Word) -> bool:
        """Whether it names a parameter that this file did not choose: `plt.plot(alpha=0.5)`."""
        if word.region is not Region.CODE or not self.is_keyword_argument(word):
            return False
        before = self._data[max(0, word.offset - _CALL_BYTES) : word.offset]
        _, is_member, name = neighbours.callee(before.decode(errors="ignore")).rpartition(".")
        return bool(is_member) and all(definition.name != name for definition in self.definitions)

    def _is_imported(self, word: Word) -> bool:
        """Julia binds names in macros and includes, so an unknown one need not be a package's."""
        head, outline = (*word.qualifiers, word.text)[0], self.facts.outline
        is_named = head in outline.imports or bool(_IMPORT.match(self.line(word.line)))
        if self.language.name == "python" and not word.qualifiers:
            is_named |= bool(outline.wildcards) or hasattr(builtins, head)
        return is_named and word.region is Region.CODE

    def _surroundings(self, line: int, scope: int) -> "_Surroundings":
        owners = [
            self.definitions[i] for i in self.scopes.outward(scope) if self.definitions[i].name
        ]
        return {
            "language": self.language.name,
            "path": self.path,
            "line": line,
            "owners": tuple(owner.name for owner in owners),
            "owner_docs": (*map(self._owner_doc, owners), self._file_doc),
            "statement": self.line(line)[:_LOOK_AROUND].strip(),
            "imports": self._imports,
        }

    def _owner_doc(self, owner: Definition) -> str:
        if (doc := self._owner_docs.get(owner.offset)) is None:
            doc = self._owner_docs[owner.offset] = self.doc(owner)
        return doc

    def _lines_around(self, line: int) -> str:
        return "\n".join(self.line(n)[:_LOOK_AROUND] for n in range(line - 4, line + 9))

    def _region(self, offset: int) -> Region:
        if bisect_right(self.facts.details.comments, offset) % 2:
            return Region.COMMENT
        return (
            Region.STRING if bisect_right(self.facts.details.strings, offset) % 2 else Region.CODE
        )

    @cached_property
    def _owner_docs(self) -> dict[int, str]:
        return {}

    @cached_property
    def _by_offset(self) -> dict[int, Definition]:
        return {definition.offset: definition for definition in self.definitions if definition.name}

    @cached_property
    def _classes_by_line(self) -> dict[tuple[int, str], tuple[str, ...]]:
        classes = self.facts.outline.classes
        return {(c.line, c.name.rpartition(".")[2]): c.supertypes for c in classes}

    @cached_property
    def _file_doc(self) -> str:
        first = self.definitions[0].start if self.definitions else len(self._data)
        return self.comments.file_doc(first) if self.language.doc_follows_name else ""

    @cached_property
    def _imports(self) -> tuple[str, ...]:
        outline = self.facts.outline
        return tuple(filter(None, (outline.package, *outline.imported)))


class _Surroundings(TypedDict):
    language: str
    path: str
    line: int
    owners: tuple[str, ...]
    owner_docs: tuple[str, ...]
    statement: str
    imports: tuple[str, ...]
