"""Find Coordinate Classes, and opening what a link or choice names."""

from pathlib import Path

from cognate import CognateError
from cognate.analysis import classes
from cognate.coordinates.ranker import Related
from cognate.lsp.commands.messages import PREFIX, Call, Choice, Choices, Jump, Message, call
from cognate.lsp.commands.request import Request
from cognate.lsp.positions import link_target

_PLAUSIBLE = 0.05
_HINT = "Type a class, or words for one, such as “blocking queues”"


def open_location(request: Request) -> Jump | Message:
    location = request.argument.location
    if not link_target(location):
        return Message("It has neither source code nor documentation to open.")
    if Path(location.path).is_absolute() and not Path(location.path).exists():
        raise CognateError(f"{location.path} is no longer there.")
    return Jump(location)


def related(request: Request) -> Choices:
    """Of the typed mention, or else of the class at the cursor. Other readings come last."""
    mention, search = request.argument.query, f"{PREFIX}related"
    if not mention and (hover := request.hover()) and hover.subject:
        mention = hover.subject.name
    if not mention:
        return Choices("Find Coordinate Classes", [], _HINT, search)
    found = classes.worth_listing(request.snapshot, mention)
    choices = [
        class_choice(other, call("open", location=other.location)) for other in found.related
    ]
    hint = _HINT if choices else f"No class is like {found.subject.label}"
    if mention != found.subject.name:
        choices += (
            Choice(f"Related to {link.name}…", call("related", query=link.name))
            for link in classes.link(request.snapshot, mention)
            if link.name != found.subject.name and link.probability >= _PLAUSIBLE
        )
    return Choices(f"Related to {found.subject.name}", choices, hint, search)


def class_choice(other: Related, chosen: Call) -> Choice:
    return Choice(other.label, chosen, other.name.rpartition(".")[0], " · ".join(other.reasons))
