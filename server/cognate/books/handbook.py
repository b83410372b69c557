"""The built-in book. Its fixed entry format (models/handbook.card.md) needs no Markdown parser."""

from functools import cache
from pathlib import Path

from cognate.books.records import Block, Book, Document, Origin, Passage, Term
from cognate.store.models import MODELS


@cache
def load_handbook(folder: Path = MODELS / "handbook") -> Book:
    chapters = tuple(_chapter(path) for path in sorted(folder.glob("*.md")))
    return Book("Handbook", Origin.HANDBOOK, chapters)


def _chapter(path: Path) -> Document:
    preamble, *entries = path.read_text(encoding="utf-8").split("\n## ")
    title = preamble.partition("\n")[0].removeprefix("# ")
    passages: list[Passage] = []
    terms = []
    line = preamble.count("\n") + 1
    for entry in entries:
        name, _, body = entry.partition("\n")
        definition, *items = body.split("\n- ")
        fields = {key: value.strip() for key, _, value in (item.partition(": ") for item in items)}
        link_title, _, url = fields.get("Read more", "")[1:-1].rpartition("](")
        term = Term(
            name,
            definition.strip().replace("\n", " "),
            len(passages),
            _listed(fields.get("Aliases")),
            _listed(fields.get("Cues")),
            _listed(fields.get("See also")),
            (link_title, url) if url else None,
        )
        terms.append(term)
        passages.append(Passage(term.definition, Block.PARAGRAPH, (title, name), line))
        line += entry.count("\n") + 1
    return Document(str(path), title, tuple(passages), tuple(terms), symbols=())


def _listed(field: str | None) -> tuple[str, ...]:
    return tuple(field.split("; ")) if field else ()
