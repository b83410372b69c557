"""Stack Overflow posts as plain text, with inline code between backticks and no code blocks."""

import gzip
import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import ParseError, iterparse

from msgspec import Struct

from cognate import CognateError

_CODE_BLOCK = re.compile(r"<pre\b[^>]*/>|<pre\b.*?</pre>", re.S)
_CODE_TAG = re.compile(r"</?code>")
_BLOCK_END = re.compile(r"</(?:p|li|h\d|blockquote|td)>|<br ?/?>")
_TAG = re.compile(r"</?[a-z][^<>]*>")


class Post(Struct, frozen=True):
    thread: str
    """Its question's identifier, or nothing where the source does not keep it."""
    text: str


def read_corpus(folder: Path, language: str) -> Iterator[Post]:
    """Every post about a language, once, from a dump's Posts.xml or LANGUAGE-*.jsonl.gz files."""
    dump = folder / "Posts.xml"
    samples = sorted(folder.glob(f"{language}-*.jsonl.gz"), reverse=True)
    if dump.is_file():
        try:
            yield from read_dump(dump, language)
        except ParseError as error:
            raise CognateError(f"{dump} is not well-formed XML: {error}") from error
    elif not samples:
        raise CognateError(f"{folder} holds neither Posts.xml nor {language}-*.jsonl.gz")
    seen: set[int] = set()
    for sample in samples:
        for post in _read_sample(sample):
            if (key := hash("".join(post.text.split()))) not in seen:
                seen.add(key)
                yield post


def read_dump(path: Path, tag: str) -> Iterator[Post]:
    """Stream the questions with a tag, and their answers, from a Stack Exchange Posts.xml."""
    questions: set[str] = set()
    events = iterparse(path, ("start", "end"))
    _, root = next(events)
    for event, row in events:
        if event == "end" and row.tag == "row":
            thread = row.get("ParentId") or row.attrib["Id"]
            if tag in re.split(r"[<>|]", row.get("Tags", "")):
                questions.add(thread)
                yield Post(thread, row.get("Title", ""))
            if thread in questions:
                yield Post(thread, plain_text(row.get("Body", "")))
            root.clear()


def plain_text(body: str) -> str:
    """Posts use a small, sanitised part of HTML, which needs no parser."""
    marked = _BLOCK_END.sub("\n\n", _CODE_TAG.sub("`", _CODE_BLOCK.sub("\n\n", body)))
    return html.unescape(_TAG.sub("", marked)).strip()


def _read_sample(path: Path) -> Iterator[Post]:
    """A line is a thread (`qid` or `slug`, `title`, `posts` with `html`) or a lone `text`."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            thread = str(record.get("qid") or record.get("slug") or "")
            if title := record.get("title"):
                yield Post(thread, html.unescape(title))
            if text := record.get("text"):
                yield Post(thread, plain_text(text))
            for post in record.get("posts", ()):
                yield Post(thread, plain_text(post["html"]))
