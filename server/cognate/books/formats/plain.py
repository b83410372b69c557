"""Plain text, which often turns out to be reStructuredText or Markdown."""

import re

from cognate.books.draft import Draft, Mark
from cognate.books.records import Block


def read(text: str, draft: Draft) -> None:
    if _RESTRUCTURED.search(text):
        from cognate.books.formats import restructured

        restructured.read(text, draft)
    elif _MARKDOWN.search(text):
        from cognate.books.formats import markdown

        markdown.read(text, draft)
    else:
        line, position = 0, 0
        for paragraph in _PARAGRAPH.finditer(text):
            line += text.count("\n", position, paragraph.start())
            position = paragraph.start()
            _paragraph(paragraph[0].rstrip().split("\n"), draft, line)


_RESTRUCTURED = re.compile(r"^\.\. (?:_|[\w:-]+::)|:[a-z]{3,12}:`|\s``[^`\n]+``\W", re.MULTILINE)
_MARKDOWN = re.compile(r"^#{1,3} \w.*\n\n|^```|\*\*\w[\w ]*:?\*\*", re.MULTILINE)
_PARAGRAPH = re.compile(r"(?:^[^\S\n]*+\S.*\n?)++", re.MULTILINE)
_RULE = re.compile(r"\s*([=~*-])\1{2,}\s*")
_NUMBERED_HEADING = re.compile(r"(?:Chapter \d+[.:]?|\d+((?:\.\d+)*)\.?) +[A-Z][^.:]{2,60}")
_BULLET = re.compile(r"\s*(?:[-*•]|\d{1,2}[.)]) +")
_ENTRY = re.compile(r"\s*\S+(?: \S+){0,4}(?::| +[-–—=]|\t| {2,})\s*(?<=\s)\S")


def _paragraph(lines: list[str], draft: Draft, line: int) -> None:
    if len(lines) > 2 and _RULE.fullmatch(lines[0]):
        lines, line = lines[1:], line + 1
    if len(lines) > 1 and (rule := _RULE.fullmatch(lines[1])):
        draft.heading(1 if rule[1] == "=" else 2, lines[0])
        lines, line = lines[2:], line + 2
    elif len(lines) == 1 and (numbered := _NUMBERED_HEADING.fullmatch(lines[0].strip())):
        return draft.heading(1 + (numbered[1] or "").count("."), lines[0])
    elif len(lines) == 1 and lines[0].isupper() and len(lines[0]) < 60 and "=" not in lines[0]:
        return draft.heading(1, lines[0])
    if _is_term_above_definition(lines):
        return draft.definition(Mark.LABEL, [lines[0]], " ".join(lines[1:]), line)
    return _prose_and_items(lines, draft, line)


def _is_term_above_definition(lines: list[str]) -> bool:
    return (
        len(lines) > 1
        and len(lines[0].split()) <= 5
        and _indent(lines[1]) > _indent(lines[0])
        and not any(_ENTRY.match(text) or _BULLET.match(text) for text in lines[:2])
    )


def _prose_and_items(lines: list[str], draft: Draft, line: int) -> None:
    entries = {i for i, text in enumerate(lines) if _ENTRY.match(text) and ".  " not in text[:40]}
    listed = len(entries) > 1 and len(entries) * 3 >= len(lines)
    starts = [
        index
        for index, text in enumerate(lines)
        if index == 0 or _BULLET.match(text) or (listed and index in entries)
    ]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        bullet = _BULLET.match(lines[start])
        first = lines[start][bullet.end() if bullet else 0 :].strip()
        if listed and start in entries and not re.search(r": | [-–—=] ", first):
            first = re.sub(r"\t|  ", ": ", first, count=1)
        block = Block.ITEM if bullet or (listed and start in entries) else Block.PARAGRAPH
        draft.add(block, " ".join([first, *lines[start + 1 : end]]), line + start)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
