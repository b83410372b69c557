"""Sphinx's roles and directives, which reStructuredText and MyST share."""

import re

from cognate.books.draft import Mark, inline_code, inline_math

CODE_DIRECTIVES = frozenset(
    {"code", "code-block", "code-cell", "console", "doctest", "ipython", "sourcecode", "testcode"}
)
SILENT_DIRECTIVES = frozenset(
    """autoclass autofunction automodule autosummary avembed bibliography codeinclude contents
    currentmodule digraph graph graphviz highlight image include index inlineav jupyter-execute
    literalinclude mermaid meta module odsalink odsascript plot raw role tableofcontents
    testoutput testsetup tikz toctree youtube""".split()  # noqa: SIM905
)
"""Their bodies are not prose. Those that name another file are never followed."""


def role_text(role: str, content: str) -> str:
    """What a role such as `:math:` or `{py:class}` shows."""
    role = role.rpartition(":")[2] if not role.startswith("cite") else "cite"
    if role == "math":
        return inline_math(content)
    if role in ("cite", "footcite"):
        return ""
    shown = _TARGET.sub("", content).strip() or content.strip("<>")
    if role == "dfn":
        return Mark.DEFINED.around(shown)
    if role == "term":
        return Mark.EMPHASIS.around(shown)
    if role in _PROSE_ROLES:
        return shown.replace("%s", "")
    return inline_code(shown.rpartition(".")[2] if shown.startswith("~") else shown.lstrip("!"))


def without_options(body: str) -> tuple[str, int]:
    """A directive's body after its options, and how many lines they took."""
    options = match[0] if (match := _OPTIONS.match(body)) else ""
    return body[len(options) :], options.count("\n")


_TARGET = re.compile(r"<[^<>]*>$")
_OPTIONS = re.compile(r"---\n.*?\n---\n|(?::[\w-]+:(?: [^\n]*)?(?:\n|$))+", re.DOTALL)
_PROSE_ROLES = frozenset(
    {"abbr", "doc", "download", "eq", "guilabel", "index", "numref", "ref", "sub", "sup"}
)
