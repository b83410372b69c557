"""What a docstring says of one parameter, in numpydoc, Google, Sphinx, Javadoc or Julia style."""

import html
import re
from functools import lru_cache

from cognate.text.spelling import spell

LONGEST_DOC = 30_000


@lru_cache(maxsize=256)
def described_parameters(doc: str) -> dict[str, str]:
    """Each spelling's description as one line, with mathematics and code as in a passage."""
    lines = doc[:LONGEST_DOC].expandtabs().split("\n")
    found: dict[str, str] = {}
    in_numpydoc_list = False
    for at, line in enumerate(lines):
        if _UNDERLINE.fullmatch(line):
            in_numpydoc_list = bool(_LIST_TITLE.search(lines[at - 1]))
        elif entry := _TAGGED.match(line) or _LISTED.match(line):
            below = _continuation(lines, at, indented=not line.lstrip().startswith("@"))
            text = below if in_numpydoc_list and below else f"{entry['text'] or ''} {below}"
            if in_numpydoc_list or entry["text"] is not None:
                for name in entry["names"].split(","):
                    found.setdefault(spell(name.strip("`*$ ")), plain(text))
    return found


def plain(doc: str) -> str:
    """A doc's markup reduced to `$mathematics$` and code spans, on one line."""
    text = _MATH_ROLE.sub(r"$\1$", doc.replace("``", "`"))
    text = _INLINE_TAG.sub(r"`\1`", text)
    return " ".join(html.unescape(_MARKUP.sub("", text)).split())


_NAME = r"[`*$]{0,2}\\?[^\W\d][\w\u0300-\u036f]{0,30}"
_TAGGED = re.compile(
    rf"\s*(?::(?:param|parameter|arg|ivar|var) (?:\S+ )?|@param )\s*"
    rf"(?P<names>{_NAME}):?(?P<text>.*)"
)
_LISTED = re.compile(
    rf"\s*(?:[-*] +)?(?P<names>{_NAME}(?:[`*$]*, ?{_NAME}){{0,7}})"
    r"(?:::[^`\s]+|=[^`\s]+)?[`*$]{0,2}"
    r"(?: ?\([^()]{0,80}\))?(?:\s*(?::|--?|[–—]|=)(?=\s|$)(?P<text>.*)|\s*$)"
)
_UNDERLINE = re.compile(r"\s*[-=]{3,}\s*")
_LIST_TITLE = re.compile(r"Param|Attributes|Returns|Arg|Yields|Input|Output")
_MATH_ROLE = re.compile(r":math:`([^`]*)`")
_INLINE_TAG = re.compile(r"\{@\w+\s+([^{}]*)\}")
_MARKUP = re.compile(r"</?[a-z]{1,6}>|:\w{2,12}:(?=`)|\*\*")
_MOST_LINES = 6


def _continuation(lines: list[str], at: int, *, indented: bool) -> str:
    margin = len(lines[at]) - len(lines[at].lstrip())
    taken = []
    for line in lines[at + 1 : at + 1 + _MOST_LINES]:
        text = line.lstrip()
        if not text or text[0] == "@" or (indented and len(line) - len(text) <= margin):
            break
        taken.append(text)
    return " ".join(taken)
