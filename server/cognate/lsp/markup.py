"""Text for the client: Markdown or plain, in which nothing from code or books is ever markup."""

import json
import re
from urllib.parse import quote

from cognate.lsp.client import Client

_SPECIAL = re.compile(r"[\\`*\[\]<>#|~&$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.", re.I)


class Markup:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.line_break = "  \n" if client.reads_markdown else "\n"

    def text(self, words: str) -> str:
        words = " ".join(words.split())
        return _SPECIAL.sub(r"\\\g<0>", words) if self._client.reads_markdown else words

    def strong(self, marked: str) -> str:
        return f"**{marked}**" if self._client.reads_markdown else marked

    def link(self, words: str, target: str) -> str:
        if not target or not self._client.reads_markdown:
            return self.text(words)
        return f"[{self.text(words)}]({quote(target, safe=':/?#@&=+,%;~')})"

    def command(self, words: str, name: str, argument: object) -> str:
        """A link that runs one of the server's commands; empty where links cannot."""
        if not self._client.is_vscode:
            return ""
        arguments = quote(json.dumps([argument]), safe="")
        return f"[{self.text(words)}](command:cognate.server.{name}?{arguments})"
