"""Terms that a document declares: as a list, as a table, or a heading each."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import PurePath

from msgspec.structs import replace

from cognate.books.draft import END, Mark, unmarked
from cognate.books.kinds import names_glossary
from cognate.books.records import Block, Passage, Term
from cognate.books.terms.entries import Columns, field_of, make_term, split_list

_Section = Sequence[tuple[int, Passage]]


def declared_terms(passages: Sequence[Passage], path: PurePath) -> Iterator[Term]:
    """Outside a glossary the same shapes list features and options, so there they are not terms."""
    sections = [list(g) for _, g in groupby(enumerate(passages), key=lambda x: x[1].headings)]
    categories = {
        headings[:depth]
        for headings in (section[0][1].headings for section in sections)
        if headings and not _is_furniture(headings[-1])
        for depth in range(len(headings))
    }
    glossary_file = names_glossary(path.stem)
    glossary_folder = bool(_GLOSSARY_FOLDER.search(path.parent.name))
    for section in sections:
        headings = section[0][1].headings
        in_glossary = glossary_file or glossary_folder or any(map(names_glossary, headings))
        entry_heading = (
            bool(headings)
            and not names_glossary(headings[-1])
            and not _is_furniture(headings[-1])
            and (
                (len(headings) == 1 and path.stem.strip("_").lower() not in ("index", "readme"))
                if glossary_folder and not glossary_file
                else in_glossary
                and headings not in categories
                and any(map(_OF_WORDS.search, [path.stem, *headings[:-1]]))
            )
        )
        entries = [*_table_terms(section, in_glossary), *_listed_terms(section, in_glossary)]
        if entry_heading and not _is_list(entries, section):
            yield from _heading_term(section)
        elif not (headings and _is_furniture(headings[-1]) and len(headings[-1]) > 3):
            yield from entries


_GLOSSARY_FOLDER = re.compile(r"glossary$", re.IGNORECASE)
_OF_WORDS = re.compile(r"gloss|terminolog|ubiquitous|jargon|(?:key|domain).terms", re.IGNORECASE)
_FURNITURE = re.compile(
    r".|\w ?[-–] ?\w|(?:table of )?contents|introduction|overview|about.*|how to .*|purpose|usage"
    r"|examples?|notes?|warning|tip|important|references?|sources?|links?|further reading|e\.g"
    r"|avoid|status|owner|context|author|date|todo|version|last \w+|contributing|licen[sc]e"
    r"|relationships|example dialogue|flagged ambiguities|used? (?:in|by)|symbols|why|scope"
    r"|acknowledge?ments|credits",
    re.IGNORECASE,
)
_MARKED = rf"[\ufdd1-\ufdd4][^\ufdd0-\ufdd4]{{1,100}}{END}"
_MARKED_ENTRY = re.compile(
    rf"(?P<labels>{_MARKED}(?:(?:,| or| /|, or) {_MARKED})*)(?P<bracket> ?\([^()]{{1,80}}\))?"
    r"(?P<separator> ?(?::|[-–—]+|=|\.)(?: |$)|[–—])? ?(?P<text>.*)"
)
_PLAIN_ENTRY = re.compile(
    r"(?!(?:A|An|The|This|These|In|It|If|We|For|See) )"
    r"(?P<label>[^\s:,]+(?: [^\s:,]+){0,5}?)(?: ?: | (?:[-–—=]|--) |—)(?P<text>.+)"
)
_PHRASE = re.compile(rf"[\ufdd1-\ufdd4]([^\ufdd0-\ufdd4]*){END}")
_PROSE = (Block.PARAGRAPH, Block.ITEM)


def _is_furniture(label: str) -> bool:
    return bool(_FURNITURE.fullmatch(label)) or field_of(label) in _DETAILS


_DETAILS = ("alias", "abbreviation", "see also", "definition", "description")


def _is_list(entries: Sequence[Term], section: _Section) -> bool:
    """Whether a heading is a category above entries, rather than an entry itself."""
    return len(entries) > 1 or (
        bool(entries)
        and entries[0].name.lower() != section[0][1].headings[-1].lower()
        and entries[0].passage - section[0][0] <= (section[0][1].block is Block.HEADER)
    )


def _table_terms(section: _Section, in_glossary: bool) -> Iterator[Term]:
    columns = Columns() if in_glossary else None
    for index, passage in section:
        if passage.block not in (Block.HEADER, Block.ROW):
            continue
        cells = passage.text.split(" | ")
        titled = Columns.titled([unmarked(cell) for cell in cells])
        if titled:
            of_terms = field_of(unmarked(cells[titled.name])) != "name"
            columns = titled if in_glossary or of_terms else None
        elif passage.block is Block.HEADER:
            columns = Columns() if in_glossary else None
        elif columns and (term := columns.term(cells, index)):
            yield term


def _listed_terms(section: _Section, in_glossary: bool) -> list[Term]:
    terms: list[Term] = []
    waiting: tuple[int, list[str]] | None = None
    for index, passage in section:
        if passage.block not in _PROSE:
            continue
        if not (in_glossary or (passage.block is Block.ITEM and passage.text[0] == Mark.DEFINED)):
            continue
        labels, text = _entry(passage.text)
        if waiting and not labels:
            (index, labels), text = waiting, passage.text
        waiting = None
        if not labels:
            continue
        if _is_furniture(labels[0]) and passage.text[0] != Mark.DEFINED:
            terms[-1:] = [_with_detail(term, labels[0], text) for term in terms[-1:]]
        elif not text:
            waiting = index, labels
        elif term := make_term(labels[0], text, index, labels[1:]):
            terms.append(term)
    return terms


def _entry(text: str) -> tuple[list[str], str]:
    """The labels that open a passage, and the definition after them."""
    if match := _MARKED_ENTRY.match(text):
        first, *others = _PHRASE.findall(match["labels"])
        separated = (
            match["separator"] or first.endswith((":", ".")) or not match["text"][:1].islower()
        )
        labels = [first.rstrip(":. ") + (match["bracket"] or ""), *others]
        if separated or re.match(r"(?:is|are|means|refers|denotes) ", match["text"]):
            return labels, match["text"] if separated else text
    elif match := _PLAIN_ENTRY.match(unmarked(text)):
        return [match["label"]], match["text"]
    return [], ""


def _heading_term(section: _Section) -> Iterator[Term]:
    prose = [(index, p.text, *_entry(p.text)) for index, p in section if p.block in _PROSE]
    details = [(labels[0], rest) for _, _, labels, rest in prose if labels]
    for index, text, labels, rest in prose:
        label = labels[0] if labels else ""
        if field_of(label) in ("definition", "description"):
            text = rest
        elif label and _is_furniture(label):
            continue
        if term := make_term(section[0][1].headings[-1], text, index):
            for detail in details:
                term = _with_detail(term, *detail)
            yield term
            return


def _with_detail(term: Term, label: str, text: str) -> Term:
    names = tuple(name.strip("`") for name in split_list(unmarked(text)) if len(name) <= 60)
    match field_of(label):
        case "alias" | "abbreviation":
            return replace(term, aliases=term.aliases + names)
        case "see also":
            return replace(term, see_also=term.see_also + names)
    return term
