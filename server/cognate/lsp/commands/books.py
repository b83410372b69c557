"""Adding, updating and removing books."""

import os
from pathlib import Path

from cognate import CognateError
from cognate.books.adding import Added, add_book, remove_book, update_book
from cognate.books.catalogue import CATALOGUE
from cognate.books.shelf import list_books
from cognate.books.sources import without_password
from cognate.lsp.commands.messages import PREFIX, Browse, Choice, Choices, Message, call
from cognate.lsp.commands.request import Request
from cognate.lsp.project_books import declined_entry, missing_books
from cognate.store import hidden


def manage(request: Request) -> Choices:
    books = [
        Choice(book.title, call("book", name=book.name), book.licence, book.counts)
        for book in list_books()
    ]
    return Choices("Books", [*books, Choice("Add a book…", call("chooseBook"))])


def manage_one(request: Request) -> Choices:
    name = request.argument.name
    choices = [
        Choice("Update", call("updateBook", name=name), "Take it from its source again"),
        Choice("Remove", call("removeBook", name=name), "Delete Cognate's copy, not the source"),
    ]
    return Choices(name, choices)


def choose(request: Request) -> Choices:
    typed, added = request.argument.query.strip(), {book.source for book in list_books()}
    choices = [
        Choice(book.title, call("addBook", query=book.name), book.licence, book.url)
        for book in CATALOGUE
        if book.name not in added and typed.lower() in f"{book.name} {book.title}".lower()
    ]
    if typed:
        choices.append(Choice(f"Add {typed}", call("addBook", query=typed)))
    elif request.server.client.is_vscode:
        choices.insert(0, Choice("A file on this machine…", call("browseForBook")))
    hint = "Choose an open textbook, or type a path or a git URL"
    return Choices("Add Book", choices, hint, f"{PREFIX}chooseBook")


def browse(request: Request) -> Browse:
    return Browse("Add Book", f"{PREFIX}addBook")


def add(request: Request) -> Message | Choices:
    if not (source := request.argument.query.strip()):
        return choose(request)
    if source not in (book.name for book in CATALOGUE):
        inside = (Path(root, source) for root in request.server.snapshot.roots)
        source = next((str(path) for path in inside if os.path.exists(path)), source)  # noqa: PTH110
    return _announce(request, _describe("Added", add_book(source, request.progress)))


def update(request: Request) -> Message:
    updated = update_book(request.argument.name, request.progress)
    return _announce(request, _describe("Updated", updated))


def remove(request: Request) -> Message:
    removed = remove_book(request.argument.name, request.progress)
    return _announce(request, f"Removed {removed.title}.")


def add_for_project(request: Request) -> Message:
    """Only the books that the user was shown, and that the project still lists."""
    outcomes = []
    for source in _agreed(request):
        try:
            outcomes.append(_describe("Added", add_book(source, request.progress)))
        except CognateError as error:
            outcomes.append(f"Could not add {without_password(source)}: {error}")
    return _announce(request, " ".join(outcomes) or "The project's books are there already.")


def decline_for_project(request: Request) -> Message:
    for source in _agreed(request):
        hidden.hide(declined_entry(source))
    return Message("You will not be asked about these books again.")


def _agreed(request: Request) -> list[str]:
    shown = request.argument.query.split("\n")
    return [source for source in missing_books(request.snapshot).missing if source in shown]


def _describe(verb: str, added: Added) -> str:
    more = f" (and {len(added.skipped) - 1} more)" if added.skipped[1:] else ""
    skipped = f" {added.skipped[0]}{more}" if added.skipped else ""
    return f"{verb} {added.entry.title}: {added.entry.counts}.{skipped}"


def _announce(request: Request, text: str) -> Message:
    request.server.live.notice_books()
    request.server.live.wait_until_read()
    return Message(text)
