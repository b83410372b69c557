"""Text for the client: Markdown or plain, in which nothing from code or books is ever markup."""

import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

import msgspec

from cognate.lsp.client import Client
from cognate.lsp.commands.messages import Call, call
from cognate.lsp.positions import link_target
from cognate.text.location import Location

_SPECIAL = re.compile(r"[\\`*\[\]<>#|~&$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.", re.I)
_UNFIT_FOR_TITLES = re.compile(r"[^\w .,:-]")
_QUALIFIED = re.compile(r"(?:[a-z_\d]\w*\.)+([A-Z][\w.]*)")


class Markup:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.line_break = "  \n" if client.reads_markdown else "\n"

    def text(self, words: str) -> str:
        words = " ".join(words.split())
        return _SPECIAL.sub(r"\\\g<0>", words) if self._client.reads_markdown else words

    def strong(self, marked: str) -> str:
        return f"**{marked}**" if self._client.reads_markdown else marked

    def page(self, title: str, blocks: Iterable[str]) -> str:
        return "\n\n".join([f"# {self.text(title)}", *filter(None, blocks)]) + "\n"

    def place(self, words: str, location: Location) -> str:
        """A link that opens a location. Only a command can name a notebook's cell."""
        if location.path and self._client.is_vscode:
            return self.command(words, call("open", location=location), Path(location.path).name)
        if not (target := link_target(location)) or not self._client.reads_markdown:
            return self.text(words)
        return f"[{self.text(words)}]({quote(target, safe=':/?#@&=+,%;~')})"

    def command(self, words: str, action: Call, tip: str) -> str:
        """A link that runs one of the server's commands; the words alone where links cannot."""
        return self.button(self.text(words), action, tip) or self.text(words)

    def button(self, marked: str, action: Call, tip: str) -> str:
        """Likewise, but nothing where links cannot."""
        if not self._client.is_vscode:
            return ""
        # VS Code decodes the arguments twice, so they must hold no percent sign of their own.
        arguments = msgspec.json.encode([action.argument]).replace(b"%", rb"\u0025")
        title = _UNFIT_FOR_TITLES.sub(" ", tip)
        return f'[{marked}](command:{action.command}?{quote(arguments, safe="")} "{title}")'


def short_name(name: str) -> str:
    """A class's name without its package. Any other text stays whole."""
    return qualified[1] if (qualified := _QUALIFIED.fullmatch(name)) else name


def without_links(message: str) -> str:
    """An editor turns Markdown links in a message into buttons, and file names are not ours."""
    return message.replace("](", "] (")
