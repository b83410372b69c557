"""Docstrings and comments: finding the one that belongs to a definition, and reading it."""

import html
import inspect
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from cognate.languages.facts import Definition, Kind
from cognate.languages.language import Language

SUMMARY_LENGTH = 240

_DOCSTRING = re.compile(r"[A-Za-z]{0,3}(\"\"\"|'''|\"|')(.*)\1", re.S)
_BLOCK_MARKS = re.compile(r"\A(?:/\*+|#=)|(?:\*/|=#)\Z|^[ \t]*\*+(?!/) ?", re.M)
_LINE_MARKS = re.compile(r"^[ \t]*(?:#+:?|//+) ?", re.M)
_ONLY_MODIFIERS = re.compile(rb"\s*+(?>(?:[\w.]*@[\w.]+(?:\([^\n]*\))?|const)\s+)*")
_PARAGRAPH_END = re.compile(r"\n\s*\n|<(?:p|pre|ul|ol|h\d)\b|\n\s*(?:@\w|:\w+[ :]|>>>)", re.I)
_INLINE_TAG = re.compile(r"\{@\w+\s+([^{}]*)\}")
_MARKUP = re.compile(r"</?\w[^<>\n]*>|:[\w:]+:(?=`)|[`*]+~?|^\s*[=~-]{3,}\s*$", re.M)
_SECTION = re.compile(
    r"\s*(?:Parameters|Attributes|Returns|Examples?|Explanation|See Also)\n\s*[=-]{3}"
)
_PROSE_AFTER_CALL = re.compile(r"\) [a-z]+ [a-z]+ ")
_DEPRECATED = re.compile(r"\A\W*deprecated\b|^@deprecated\b", re.M | re.I)
_DEPRECATION_NOTE = re.compile(r"^\.\. deprecated::.*(?:\n+ +(.+))?", re.M)
_OF_THE_WHOLE = ("This class", "This module", "Use ", "Please ", "Will be", "To be", "Replaced")
_SENTENCE_END = re.compile(r"(?<=[a-z)]{2}[.!?])\s+(?=[A-Z])")
_SEE_ALSO = re.compile(
    r"^See [Aa]lso:?\n(?:[-=]{3,}\n)?(?:.+\n?|\n(?!\w[\w ]*(?::|\n[-=]{3})))*"
    r"|^( *)\.\. seealso::.*\n(?:\1 +.*\n?|\n)*|@see [^\n]*",
    re.M,
)
_CLASS_NAME = re.compile(r"(?:[`~]|\{@\w+ +)((?:\w+\.)*[A-Z]\w+)|\b([A-Z][a-z\d]*[A-Z]\w*[a-z]\w*)")
_LISTED_NAME = re.compile(
    r"(?:^[ \t]*|[`~]|@see +|, +)((?:\w+\.)*[A-Z]\w+)(?=\s*(?:[:,`#]|$))", re.M
)


class Comments:
    """The comments and docstrings of one file."""

    def __init__(self, language: Language, data: bytes, spans: Sequence[int]) -> None:
        self._language, self._data, self._spans = language, data, spans

    def doc(self, definition: Definition, limit: int) -> str:
        """A definition's documentation; `limit` is where the next class or function starts."""
        if not self._language.doc_follows_name:
            above = self._above(definition.start)
            return _without_marks(above) if above.startswith(("/**", '"', 'raw"')) else ""
        if definition.kind in (Kind.CLASS, Kind.FUNCTION):
            return self._first_docstring(definition.offset, min(limit, definition.end))
        next_line = self._data.find(b"\n", definition.end) + 1
        index = bisect_left(self._spans, next_line)
        if next_line and index % 2 == 0 and index < len(self._spans):
            start = self._spans[index]
            if not self._data[next_line:start].strip(b" \t"):
                return self._first_docstring(start, start + 1)
        return ""

    def file_doc(self, limit: int) -> str:
        return self._first_docstring(0, limit)

    def trailing(self, offset: int) -> str:
        """The comment that ends the line of `offset`."""
        index = bisect_right(self._spans, offset) // 2 * 2
        if index >= len(self._spans) or self._data.find(b"\n", offset, self._spans[index]) >= 0:
            return ""
        text = self._text(index)
        return "" if _DOCSTRING.fullmatch(text) else _without_marks(text)

    def preceding(self, offset: int) -> str:
        """The comment on the lines straight above the line of `offset`."""
        line_start = self._data.rfind(b"\n", 0, offset) + 1
        text = self._above(line_start)
        touches = self._data[max(0, line_start - 2) : line_start] != b"\n\n"
        is_comment = text.startswith(("#", "/")) and not text.startswith("/**")
        return _without_marks(text) if touches and is_comment else ""

    def _first_docstring(self, start: int, end: int) -> str:
        for index in range(bisect_left(self._spans, start) // 2 * 2, len(self._spans), 2):
            if self._spans[index] >= end:
                break
            if self._spans[index] >= start and _DOCSTRING.fullmatch(text := self._text(index)):
                return _without_marks(text)
        return ""

    def _above(self, offset: int) -> str:
        """The block comment, or run of line comments, that leads up to `offset`."""
        lines: list[str] = []
        for index in range(bisect_right(self._spans, offset) // 2 * 2 - 2, -1, -2):
            start, end = self._spans[index : index + 2]
            line_start = self._data.rfind(b"\n", 0, start) + 1
            if (
                not _ONLY_MODIFIERS.fullmatch(self._data, end, offset)
                or (
                    self._data[line_start:start].strip() and self._data[start : start + 3] != b"/**"
                )
                or (lines and self._data.count(b"\n", end, offset) > 1)
            ):
                break
            text = self._text(index)
            if not text.startswith(("#", "//")) or text.startswith("#="):
                return "\n".join(reversed(lines)) or text
            lines.append(text)
            offset = start
        return "\n".join(reversed(lines))

    def _text(self, index: int) -> str:
        return self._data[self._spans[index] : self._spans[index + 1]].decode()


def summarise(doc: str, name: str) -> str:
    """The opening sentences of a doc as plain text, past any line that repeats the signature."""
    for paragraph in _PARAGRAPH_END.split(doc[:2000], maxsplit=3)[:3]:
        text = html.unescape(_MARKUP.sub("", _INLINE_TAG.sub(r"\1", paragraph)))
        text = " ".join(text.lstrip(">").split())
        if text.startswith(("@", ".. ", ":")) or _SECTION.match(paragraph):
            break
        is_call = text.startswith((f"{name}(", f"{name}{{", f"{name} <:"))
        if text and text != name and (not is_call or _PROSE_AFTER_CALL.search(text)):
            summary, *rest = _SENTENCE_END.split(text)
            for sentence in rest:
                if len(summary) + len(sentence) >= SUMMARY_LENGTH:
                    break
                summary += f" {sentence}"
            return summary[:SUMMARY_LENGTH]
    return ""


def is_deprecated(doc: str, name: str) -> bool:
    """Whether a class's doc retires the class. Sphinx's directive often retires only some use."""
    notes = (_MARKUP.sub("", note) for note in _DEPRECATION_NOTE.findall(doc))
    return _DEPRECATED.search(doc) is not None or any(
        not note or note.startswith(_OF_THE_WHOLE) or name in " ".join(note.split()[:3])
        for note in notes
    )


def named_classes(doc: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The capitalised names in a doc's text, and those that it lists under "See Also"."""
    listed = [n for section in _SEE_ALSO.finditer(doc) for n in _LISTED_NAME.findall(section[0])]
    in_text = [a or b for a, b in _CLASS_NAME.findall(_SEE_ALSO.sub("", doc))]
    return tuple(dict.fromkeys(in_text)), tuple(dict.fromkeys(listed))


def _without_marks(comment: str) -> str:
    if docstring := _DOCSTRING.fullmatch(comment):
        return inspect.cleandoc(docstring[2])
    marks = _BLOCK_MARKS if comment.startswith(("/*", "#=")) else _LINE_MARKS
    return marks.sub("", comment).strip()
