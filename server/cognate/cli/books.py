"""`cognate books`."""

from collections.abc import Callable

import click

from cognate.books.adding import Added, add_book, remove_book, update_book
from cognate.books.catalogue import CATALOGUE
from cognate.books.shelf import ShelfEntry, list_books
from cognate.books.sources import without_password
from cognate.cli.output import answer_each, json_option, print_json, say, stages, warn
from cognate.store.progress import Progress


@click.group(
    epilog="""\b
Examples:
  cognate books add epirecipes
  cognate books add ~/Downloads/textbook.pdf
  cognate books add https://github.com/QuantEcon/lecture-python-intro
  cognate books list
"""
)
def books() -> None:
    """Add textbooks and glossaries, for all your projects."""


@books.command(epilog="Example: cognate books add epirecipes")
@click.argument("sources", metavar="PATH|GIT-URL|NAME...", nargs=-1, required=True)
@click.option("--title", default="", help="The title that hovers show. By default the book's own.")
@click.option("--licence", "--license", default="", help="By default, what its licence file says.")
@json_option
def add(sources: tuple[str, ...], title: str, licence: str, as_json: bool) -> None:
    """Add a file, a folder, a git repository or a book of the catalogue."""
    if title and len(sources) > 1:
        raise click.UsageError("--title names one book.")

    def add_one(source: str, report: Progress) -> Added:
        return add_book(source, report, title=title, licence=licence)

    _shelve_each(sources, add_one, "Added", as_json)


@books.command("list", epilog="Example: cognate books list --json")
@json_option
def list_(as_json: bool) -> None:
    """List the added books, and the catalogue's that could be added."""
    entries = list_books()
    if as_json:
        for entry in entries:
            print_json(_record(entry))
        return
    say(("Added" if entries else "No books have been added.", "bold"))
    for entry in entries:
        say((entry.name, "cyan"), f"  {_titled(entry.title, entry.licence)}", indent=2)
        say((f"{entry.counts} · {entry.url or without_password(entry.source)}", "dim"), indent=4)
    added = {entry.source for entry in entries}
    if available := [listing for listing in CATALOGUE if listing.name not in added]:
        say()
        say(("Catalogue", "bold"), " (cognate books add NAME)")
    for listing in available:
        say((f"{listing.name:23}", "cyan"), _titled(listing.title, listing.licence), indent=2)


@books.command(epilog="Example: cognate books update epirecipes")
@click.argument("names", metavar="[NAME]...", nargs=-1)
@json_option
def update(names: tuple[str, ...], as_json: bool) -> None:
    """Take books from their sources again: those named, or all."""
    names = names or tuple(entry.name for entry in list_books())
    if not names and not as_json:
        say("No books have been added.")
    _shelve_each(names, update_book, "Updated", as_json)


@books.command(epilog="Example: cognate books remove epirecipes")
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@json_option
def remove(names: tuple[str, ...], as_json: bool) -> None:
    """Delete Cognate's copy of a book. Its source is not touched."""

    def remove_one(name: str) -> ShelfEntry:
        with stages() as report:
            return remove_book(name, report)

    def show(entry: ShelfEntry) -> None:
        say("Removed ", (entry.title, "bold"), ".")

    answer_each(names, "book", remove_one, _record if as_json else None, show)


@books.command(epilog="Example: cognate books compare epirecipes handbook")
@click.argument("first", metavar="BOOK")
@click.argument("second", metavar="BOOK")
@json_option
def compare(first: str, second: str, as_json: bool) -> None:
    """Compare two books' knowledge graphs: shares, conductance, and the concepts that bridge them.

    A BOOK is an added book's name, "handbook", or a folder of documents and code.
    """
    from cognate.cli.book_comparison import compare_two

    compare_two(first, second, as_json)


def _shelve_each(
    arguments: tuple[str, ...], shelve: Callable[[str, Progress], Added], verb: str, as_json: bool
) -> None:
    in_order = iter(arguments)  # Messages name an argument without its password.

    def answer(_: str) -> Added:
        with stages() as report:
            return shelve(next(in_order), report)

    def to_json(added: Added) -> object:
        return _record(added.entry) | {"skipped": added.skipped}

    def show(added: Added) -> None:
        for message in added.skipped:
            warn(message)
        entry = added.entry
        title = _titled(entry.title, entry.licence)
        say(f"{verb} ", (title, "bold"), " as ", (entry.name, "cyan"), f": {entry.counts}.")

    shown = map(without_password, arguments)
    answer_each(shown, "book", answer, to_json if as_json else None, show)


def _record(entry: ShelfEntry) -> dict[str, object]:
    fields = ("name", "title", "licence", "url", "documents", "terms", "symbols")
    return {f: getattr(entry, f) for f in fields} | {"source": without_password(entry.source)}


def _titled(title: str, licence: str) -> str:
    return f"{title} ({licence})" if licence else title
