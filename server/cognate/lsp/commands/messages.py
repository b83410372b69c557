"""Calls and their replies. The other side is client-vscode/src/protocol.ts."""

from collections.abc import Sequence
from typing import Annotated

from lsprotocol import types
from msgspec import Meta, Struct, to_builtins

from cognate.concepts.concept import Concept
from cognate.text.location import Location

PREFIX = "cognate.server."


class Position(Struct, frozen=True):
    line: Annotated[int, Meta(ge=0)]
    character: Annotated[int, Meta(ge=0)]


class Argument(Struct, frozen=True, omit_defaults=True):
    """The one argument of every command. Each reads the fields that it needs."""

    uri: str = ""
    position: Position | None = None
    query: str = ""
    """Typed text: a mention of a class, an idea, or a book's name, path or git URL."""
    name: str = ""
    """A concept, an added book or a hidden suggestion."""
    first: str = ""
    second: str = ""
    location: Location = Location()
    concept: Concept | None = None


class Call(Struct, frozen=True):
    command: str
    argument: Argument = Argument()


def call(name: str, /, **fields: object) -> Call:
    return Call(PREFIX + name, Argument(**fields))  # type: ignore[arg-type]


def as_command(title: str, action: Call) -> types.Command:
    arguments = [to_builtins(action.argument)]
    return types.Command(title=title, command=action.command, arguments=arguments)


class Choice(Struct, frozen=True):
    label: str
    call: Call
    description: str = ""
    detail: str = ""


class Choices(Struct, frozen=True, tag="choices"):
    title: str
    choices: Sequence[Choice]
    hint: str = ""
    """What to type, or why there is nothing to choose."""
    search: str = ""
    """The command that answers typed text, given as `query`."""


class Message(Struct, frozen=True, tag="message"):
    text: str
    choices: Sequence[Choice] = ()


class Failure(Struct, frozen=True, tag="failure", rename="camel"):
    text: str
    needs_graph_extra: bool = False


class Page(Struct, frozen=True, tag="page"):
    title: str
    text: str
    """Markdown, which VS Code gets as HTML."""


class View(Struct, frozen=True, tag="view"):
    title: str
    text: str
    """An interactive HTML page."""


class Jump(Struct, frozen=True, tag="jump"):
    location: Location


class Browse(Struct, frozen=True, tag="browse"):
    """VS Code asks for a file or folder, and gives its path to `command` as `query`."""

    title: str
    command: str


Reply = Choices | Message | Failure | Page | View | Jump | Browse
