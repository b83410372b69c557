"""Which files of a folder or repository make up the book."""

import os
import re
from collections.abc import Collection

from cognate import CognateError
from cognate.books.catalogue import Listing
from cognate.books.kinds import format_of, is_book_file

MAX_FILES = 10_000


def book_files(names: Collection[str], listing: Listing) -> dict[str, str]:
    """Each chosen relative path, and where it stands in the book."""
    prefix = f"{listing.folder}/" if listing.folder else ""
    inside = {
        place
        for name in names
        if name.startswith(prefix)
        and _is_portable(place := name.removeprefix(prefix))
        and is_book_file(place)
        and (not listing.parts or place.partition("/")[0] in listing.parts)
    }
    english = {match[1] for place in inside if (match := _ENGLISH_FOLDER.match(place))}
    written = {p.rpartition(".")[0] for p in inside if format_of(p) not in ("pdf", "html")}
    chosen = {
        prefix + place: place
        for place in sorted(inside)
        if not _is_translation(place, english, inside)
        and not (format_of(place) in ("pdf", "html") and place.rpartition(".")[0] in written)
    }
    if len(chosen) > MAX_FILES:
        raise CognateError(
            f"It has {len(chosen):,} documents; the limit is {MAX_FILES:,}. Add a folder of it."
        )
    return chosen


def licence_file(names: Collection[str]) -> str | None:
    return min((name for name in names if _LICENCE_FILE.fullmatch(name)), key=len, default=None)


def licence_named(text: str) -> str:
    """The short name of the licence that a licence file opens with, or nothing."""
    opening = " ".join(text[:3000].split())
    if commons := _COMMONS_NAME.search(opening) or _COMMONS_URL.search(opening):
        terms = [short for word, short in _COMMONS_TERMS if re.search(word, commons[1], re.I)]
        return f"CC {'-'.join(['BY', *terms])} {commons[2]}"
    return next((name for words, name in _OTHER_LICENCES if words in opening), "")


_LANGUAGE = r"[a-z]{2}(?:[-_][A-Za-z]{2,4})?"
_ENGLISH_FOLDER = re.compile(r"((?:[^/]+/)*?)en/")
_TRANSLATED_FILE = re.compile(
    r"(.+)[-_.](?:ar|de|es|fa|fr|it|ja|ko|pt|ru|tr|zh)(?:[-_]\w+)?(\.\w+)"
)
_LICENCE_FILE = re.compile(r"(?:\w+-)?(?:licen[sc]e|copying)(?:\.md|\.txt|\.rst)?", re.IGNORECASE)
_COMMONS_NAME = re.compile(r"Attribution([-\w ]{0,40}?) (\d\.\d)")
_COMMONS_URL = re.compile(r"creativecommons\.org/licenses/by([-a-z]*)/(\d\.\d)")
_COMMONS_TERMS = (("non.?comm|-nc", "NC"), ("share|-sa", "SA"), ("no.?deriv|-nd", "ND"))
_OTHER_LICENCES = (
    ("CC0 1.0", "CC0 1.0"),
    ("Apache License Version 2.0", "Apache 2.0"),
    ("GNU Free Documentation License", "GNU FDL"),
    ("MIT License", "MIT"),
    ("BSD 3-Clause", "BSD 3-Clause"),
)


def _is_portable(place: str) -> bool:
    """A repository can hold names that would leave the book's folder, here or on Windows."""
    parts = place.split("/")
    return (
        place.isprintable()
        and not re.search(r"\\|^\w:", place)
        and all(part and (part == ".contextive" or not part.startswith(".")) for part in parts)
        and (os.name != "nt" or not re.search(r'[:*?"<>|]', place))
    )


def _is_translation(place: str, english_parents: Collection[str], places: Collection[str]) -> bool:
    """It stands in `fr/` beside `en/`, or is `README-fr.md` beside `README.md`."""
    for folder in re.finditer(rf"(?:^|(?<=/))(?!en/){_LANGUAGE}/", place):
        if place[: folder.start()] in english_parents:
            return True
    file = _TRANSLATED_FILE.fullmatch(place)
    return file is not None and file[1] + file[2] in places
