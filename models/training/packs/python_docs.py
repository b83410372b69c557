"""What Python's library reference documents, and where."""

import re
from pathlib import Path

from bs4 import BeautifulSoup
from bs4.filter import SoupStrainer
from msgspec import Struct

from cognate.languages.documentation import summarise

_SITE = "https://docs.python.org/3/library"
_MODULE_ANCHOR = re.compile(r'id="module-([\w.]+)"')


class Entry(Struct, frozen=True):
    url: str
    summary: str = ""
    is_class: bool = False


class Reference(Struct, frozen=True):
    modules: dict[str, Entry]
    objects: dict[str, Entry]
    """By qualified name; a built-in's starts with `builtins.`."""


def read_reference(html: Path) -> Reference:
    """`html` is the top of the documentation that Sphinx built."""
    reference = Reference({"builtins": Entry(f"{_SITE}/builtins.html")}, {})
    for page in sorted((html / "library").glob("*.html")):
        text, url = page.read_text("utf-8"), f"{_SITE}/{page.name}"
        for module in _MODULE_ANCHOR.findall(text):
            reference.modules.setdefault(module, Entry(f"{url}#module-{module}"))
        soup = BeautifulSoup(text, "html.parser", parse_only=SoupStrainer("dl"))
        for block in soup.select("dl.py:is(.class, .exception, .function, .data)"):
            paragraph = block.select_one("dd > p")
            summary = summarise(paragraph.get_text(), "") if paragraph else ""
            for signature in block.find_all("dt", id=True, recursive=False):
                anchor = str(signature["id"])
                name = anchor if "." in anchor else f"builtins.{anchor}"
                reference.objects[name] = Entry(
                    f"{url}#{anchor}", summary, "class" in block["class"]
                )
    return reference
