"""What a name, git URL or path refers to, and which of a team's books are still to be added."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from cognate import CognateError
from cognate.books.catalogue import CATALOGUE, Listing
from cognate.books.kinds import format_of
from cognate.books.shelf import list_books


class Source(Struct, frozen=True):
    key: str
    """The one spelling that is stored: a catalogue name, a git URL or an absolute path."""
    listing: Listing
    """Its `url` is empty for a local file or folder."""
    branch: str = ""


class Wanted(Struct, frozen=True):
    missing: tuple[str, ...]
    """To show to the user and, once they agree, to pass to `add_book`."""
    problems: tuple[str, ...]


def resolve(text: str) -> Source:
    """A catalogue name wins over a folder of that name, which `./name` reaches."""
    text = text.strip()
    for listing in CATALOGUE:
        if text.lower() in (listing.name, listing.title.lower()) or _same_url(text, listing.url):
            return Source(listing.name, listing)
    if _REMOTE.match(text):
        return _repository(text)
    path = Path(os.path.realpath(os.path.expanduser(text))) if _is_path(text) else None  # noqa: PTH111
    if not (path and os.path.exists(path)):  # noqa: PTH110 (it never raises)
        raise CognateError(_not_found(text))
    if _is_bare_repository(path):
        return _repository(path.as_uri())
    title = path.name if path.is_dir() else path.stem
    return Source(str(path), Listing(_slug(title), title, licence="", url=""))


def wanted_books(sources: Iterable[str], workspace: Path) -> Wanted:
    """Sort out a project's `books` setting. It fetches nothing and looks only in the workspace."""
    missing, problems = [], []
    try:
        added = {book.source for book in list_books()}
    except CognateError as error:
        return Wanted((), (str(error),))
    for text in sources:
        try:
            if (key := resolve(_confined(text.strip(), workspace)).key) not in added:
                missing.append(key)
        except CognateError as error:
            problems.append(f"The `books` setting: {error}")
    return Wanted(tuple(dict.fromkeys(missing)), tuple(problems))


def without_password(text: str) -> str:
    return re.sub(r"(?i)(https?://)[^/\s]*@", r"\1", text)


_REMOTE = re.compile(r"[A-Za-z][\w+.-]+:(?://|:)|[\w.-]+@[\w.-]+:")
_GIT_URL = re.compile(r"(?:(?:https?|ssh|git)://|[\w][\w.-]*@(?=[\w.-]+:))\w\S*|file:///.+")
_GITHUB_FOLDER = re.compile(r"(https://github\.com/[^/]+/[^/]+)/tree/(\w[^/]*)/?(.*)")


def _repository(url: str) -> Source:
    url = url.rstrip("/")
    if not (_GIT_URL.fullmatch(url) and url.isprintable()):
        raise CognateError(f"{without_password(url)!r} is not an https, ssh, git or file URL.")
    if format_of(url) and url.startswith("http"):
        raise CognateError(
            f"{without_password(url)} is a file, not a repository. Download it and add its path."
        )
    view = _GITHUB_FOLDER.fullmatch(url)
    repository, branch, folder = view.groups() if view else (url, "", "")
    title = re.split("[/:]", repository.removesuffix(".git").rstrip("/"))[-1]
    return Source(url, Listing(_slug(title), title, "", repository, folder), branch)


def _confined(text: str, workspace: Path) -> str:
    if any(text.lower() in (x.name, x.title.lower()) for x in CATALOGUE):
        return text
    if _REMOTE.match(text) and not text.lower().startswith("file:"):
        return text
    root = os.path.realpath(workspace)
    relative = Path(os.path.normpath(text.replace("\\", "/")))
    if _is_path(text) and not (relative.anchor or text.startswith(("~", "file:"))):
        path = Path(os.path.realpath(Path(root, relative)))
        # A repository can borrow its objects from any folder.
        if path.is_relative_to(root) and not _is_bare_repository(path):
            return str(path)
    raise CognateError(
        f"{text!r} is not a document or folder of the workspace. Use `cognate books add`."
    )


def _is_bare_repository(path: Path) -> bool:
    return all(os.path.lexists(path / part) for part in ("HEAD", "objects", "refs"))


def _is_path(text: str) -> bool:
    return bool(text) and "\0" not in text


def _same_url(text: str, url: str) -> bool:
    return text.lower().rstrip("/").removesuffix(".git") == url.lower()


def _slug(title: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", title.lower()))[:40].strip("-") or "book"


def _not_found(text: str) -> str:
    if re.search(r"[./\\]", text):
        return f"There is no file or folder at {text}."
    names = ", ".join(listing.name for listing in CATALOGUE)
    return f"{text!r} is not a file, a folder, a git URL or a book of the catalogue ({names})."
