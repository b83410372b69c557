""" "Not this", and undoing it."""

from cognate.lsp.commands.messages import Choice, Choices, Message, call
from cognate.lsp.commands.request import Request
from cognate.lsp.markup import short_name
from cognate.store import hidden


def hide(request: Request) -> Message | Choices:
    subject, suggestion = request.argument.first, request.argument.second
    if not subject or not suggestion:
        return _choose(request)
    hidden.hide(entry := f"{subject} -> {suggestion}")
    _apply(request)
    undo = Choice("Undo", call("restore", name=entry))
    return Message(
        f"{short_name(suggestion)} is no longer suggested for {short_name(subject)}.", [undo]
    )


def list_hidden(request: Request) -> Choices | Message:
    choices = [
        Choice(_shown(entry), call("restore", name=entry), entry if "." in entry else "")
        for entry in hidden.entries()
    ]
    if not choices:
        return Message("You have hidden no suggestions.")
    return Choices("Restore Hidden Suggestions", choices, "Choose one to show again")


def restore(request: Request) -> Message:
    hidden.restore(request.argument.name)
    _apply(request)
    return Message(f"Restored {_shown(request.argument.name)}.")


def _choose(request: Request) -> Choices:
    pairs = []
    if hover := request.hover():
        pairs += [(hover.subject.name, other.name) for other in hover.related if hover.subject]
        pairs += [(hover.explained, concept.name) for concept in hover.concepts]
    choices = [Choice(second, call("hide", first=first, second=second)) for first, second in pairs]
    return Choices("Hide for good", choices, "nothing is suggested here")


def _shown(entry: str) -> str:
    return " → ".join(map(short_name, entry.split(" -> ", 1)))


def _apply(request: Request) -> None:
    request.server.live.configure(request.server.personal_settings)
    request.server.live.wait_until_read()
