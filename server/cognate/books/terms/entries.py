"""From a label and the text beside it to a term, and which column of a table is which."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from cognate.books.draft import EMPTY_CELL, one_line, unmarked
from cognate.books.records import Term
from cognate.books.sentences import split_sentences

MAX_NAME_WORDS = 8
MAX_DEFINITION_CHARACTERS = 400


def make_term(
    label: str, text: str, passage: int = 0, aliases: Iterable[str] = (), declared: bool = True
) -> Term | None:
    """`Binary tree (BT)` gives a name and an alias; a long text gives its first sentences."""
    name, *others = _names(label)
    definition = _opening(one_line(unmarked(text)))
    if not (_is_name(name) and any(map(str.isalpha, definition))):
        return None
    known = {name.lower()}
    kept = []
    for alias in [*others, *(one_line(unmarked(alias)).strip("`. ") for alias in aliases)]:
        if _is_name(alias) and alias.lower() not in known:
            known.add(alias.lower())
            kept.append(alias)
    return Term(name, definition, passage, tuple(kept), declared=declared)


def split_list(text: str) -> list[str]:
    return [item for part in re.split(r"[,;|\n]", text) if (item := part.strip(" ."))]


def field_of(label: str) -> str | None:
    """Which part of an entry a column's title, a key or a label such as `Synonyms:` names."""
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"\([^()]*\)", "", label.lower())))
    return next((field for field, pattern in _FIELDS.items() if pattern.fullmatch(words)), None)


class Columns(Struct, frozen=True):
    name: int = 0
    definition: int = 1
    aliases: tuple[int, ...] = ()
    see_also: tuple[int, ...] = ()

    @classmethod
    def titled(cls, header: Sequence[str]) -> "Columns | None":
        fields = [field_of(cell) if len(cell) < 60 else None for cell in header]
        names = [f for f in ("term", "name", "abbreviation") if f in fields]
        definitions = [f for f in ("definition", "description") if f in fields]
        if not (names and definitions):
            return None
        name = fields.index(names[0])
        return cls(
            name,
            fields.index(definitions[0]),
            tuple(i for i, f in enumerate(fields) if f in ("alias", "abbreviation") and i != name),
            tuple(i for i, f in enumerate(fields) if f == "see also"),
        )

    def term(self, cells: Sequence[str], passage: int = 0) -> Term | None:
        def cell(index: int) -> str:
            return cells[index] if index < len(cells) and cells[index] != EMPTY_CELL else ""

        aliases = [alias for index in self.aliases for alias in split_list(cell(index))]
        term = make_term(cell(self.name), cell(self.definition), passage, aliases)
        related = tuple(x for index in self.see_also for x in split_list(unmarked(cell(index))))
        return term and replace(term, see_also=related)


_FIELDS = {
    field: re.compile(pattern)
    for field, pattern in {
        "term": r"(?:\w+ )?(?:terms?|concepts?)(?: name)?|words?|phrase|begriff|terme|t[eé]rmino",
        "name": r"name|title|entry|entity|keyword",
        "abbreviation": r"abbreviations?|abbr|abbrev|acronyms?|short (?:form|name)",
        "definition": r"(?:\w+ )?(?:d[eé]finitions?|meanings?)|def|bedeutung|definici[oó]n",
        "description": r"(?:\w+ )?descriptions?|desc|explanation|stands for|what it means",
        "alias": r"alias(?:es)?|synonyms?|also (?:known as|called)|aka|a k a|other names?",
        "see also": r"see also|see|related(?: terms| concepts)?",
    }.items()
}
_BRACKETED = re.compile(r"\(([^()]*)\)")
_ALSO = re.compile(r"^(?:also (?:known as|called)|also|a\.?k\.?a\.?|or)\b:? ?")
_NOT_A_NAME = re.compile(r"[$\\=<>{}?|]|://")


def _names(label: str) -> list[str]:
    """A bracket holds another name when one of the two is an abbreviation, or when it says so."""
    label = one_line(unmarked(label)).replace("`", "").strip(" :–—")
    name = one_line(_BRACKETED.sub("", label))
    others = [
        _ALSO.sub("", part)
        for inside in _BRACKETED.findall(label)
        for part in split_list(inside)
        if _ALSO.match(inside) or _is_abbreviation(part) or _is_abbreviation(name)
    ]
    return [*(part.strip() for part in name.split(" / ")), *others]


def _is_abbreviation(word: str) -> bool:
    return " " not in word and sum(map(str.isupper, word)) * 2 >= max(len(word), 3)


def _is_name(name: str) -> bool:
    return (
        1 < len(name) <= 80
        and len(name.split()) <= MAX_NAME_WORDS
        and any(map(str.isalpha, name))
        and not _NOT_A_NAME.search(name)
    )


def _opening(text: str) -> str:
    opening, *rest = split_sentences(text) or [""]
    for sentence in rest:
        if len(opening) + len(sentence) >= MAX_DEFINITION_CHARACTERS or sentence.endswith(":"):
            break
        opening = f"{opening} {sentence}"
    if len(opening) > 2 * MAX_DEFINITION_CHARACTERS:
        return opening[:MAX_DEFINITION_CHARACTERS].rsplit(" ", 1)[0] + "…"
    return opening
