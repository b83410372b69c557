"""reStructuredText, with Sphinx's roles and directives."""

import re
from collections.abc import Sequence
from functools import cache
from optparse import Values
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers import rst
from docutils.parsers.rst import directives, roles, states
from docutils.statemachine import StringList

from cognate.books.draft import END, MAX_PASSAGE_CHARACTERS, Draft, Mark, inline_code
from cognate.books.formats import sphinx
from cognate.books.records import Block


def read(text: str, draft: Draft) -> None:
    # Replacing every directive that the text names also disarms those that would open a file.
    for name in set(_DIRECTIVE_NAME.findall(text)):
        directives.register_directive(name.lower(), _AnyDirective)
    for name in set(_ROLE_NAME.findall(text)):
        roles.register_local_role(name.lower(), _any_role)
    document = utils.new_document("", _settings())
    rst.Parser(inliner=_bounded_inliner()).parse(text, document)
    _blocks(document, draft, Block.PARAGRAPH, 0)


_DIRECTIVE_NAME = re.compile(r"(?<=\s)(\w[\w:.+-]{0,60}?) ?::(?!\S)")
_ROLE_NAME = re.compile(r":(\w[\w:.+-]{0,60}?):`")


@cache
def _settings() -> Values:
    settings = frontend.get_default_settings(rst.Parser)
    settings.report_level = settings.halt_level = utils.Reporter.SEVERE_LEVEL + 1
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.line_length_limit = 1 << 30
    return settings


def _bounded_inliner() -> Any:
    """Unmatched markup is quadratic in a paragraph's length. docutils breaks on a subclass."""
    inliner: Any = states.Inliner()
    parse = inliner.parse
    inliner.parse = lambda text, *context: parse(text[:MAX_PASSAGE_CHARACTERS], *context)
    return inliner


def _any_role(name: str, rawtext: str, text: str, *_: Any, **__: Any) -> Any:
    content = utils.unescape(text, restore_backslashes=True)
    return [nodes.Text(sphinx.role_text(name.lower(), content))], []


class _AnyDirective(rst.Directive):
    has_content = True

    def run(self) -> Sequence[nodes.Node]:
        name = self.name.lower()
        if name in sphinx.SILENT_DIRECTIVES:
            return []
        lines = self.content
        has_argument = bool(self.block_text.partition("\n")[0].partition("::")[2].strip())
        if has_argument and name not in _ARGUMENT_IS_TEXT:
            lines = lines[1:]
        lines = lines[sphinx.without_options("\n".join([*lines, ""]))[1] :]
        node: nodes.Element
        if name == "math" or name in sphinx.CODE_DIRECTIVES:
            body = "\n".join(line for line in lines if not line.startswith((":label:", ":nowrap:")))
            node = (nodes.math_block if name == "math" else nodes.literal_block)(body, body)
        else:
            node = nodes.container(classes=[name])
            if name == "glossary":
                lines = _one_line_a_term(lines)
            self.state.nested_parse(
                lines, self.content_offset + len(self.content) - len(lines), node
            )
        node.line = self.lineno
        return [node]


_ARGUMENT_IS_TEXT = {"math", "note", "warning", "tip", "hint", "important", "seealso", "replace"}
_SAME_TERM = f" {END} "


def _one_line_a_term(lines: StringList) -> StringList:
    """Unlike docutils, Sphinx lets several terms and a blank line stand above a definition."""
    joined = StringList(lines)
    for index in range(len(joined) - 1):
        above, below = joined[index], joined[index + 1]
        if not above[:1].strip() or above.startswith(".. "):
            continue
        if below[:1].strip():
            joined[index], joined[index + 1] = "", above + _SAME_TERM + below
        elif not below:
            joined[index], joined[index + 1] = "", above
    return joined


def _blocks(parent: nodes.Element, draft: Draft, block: Block, depth: int) -> None:
    for node in parent.children:
        if isinstance(node, nodes.Text | nodes.Invisible | nodes.system_message | nodes.label):
            continue
        assert isinstance(node, nodes.Element)
        if isinstance(node, nodes.title):
            draft.heading(depth, _inline(node))
        elif isinstance(node, nodes.math_block):
            draft.add(Block.MATH, node.astext(), _line(node))
        elif isinstance(node, nodes.FixedTextElement):
            draft.add(Block.CODE, node.astext(), _line(node))
        elif isinstance(node, nodes.TextElement):
            draft.add(block, _inline(node), _line(node))
        elif isinstance(node, nodes.row):
            kind = Block.HEADER if isinstance(parent, nodes.thead) else Block.ROW
            draft.row(kind, map(_inline, node.children), _line(node))
        elif isinstance(node, nodes.definition_list_item | nodes.field):
            _definition(node, draft, depth)
        elif "list-table" in node["classes"]:
            rows = [item for bullets in node.children for item in bullets.children]
            for index, row in enumerate(rows):
                cells = (_inline(cell) for bullets in row.children for cell in bullets.children)
                draft.row(Block.ROW if index else Block.HEADER, cells, _line(row))
        else:
            inner = Block.ITEM if isinstance(node, nodes.list_item) else block
            _blocks(node, draft, inner, depth + isinstance(node, nodes.section))


def _definition(item: nodes.Element, draft: Draft, depth: int) -> None:
    label, body = item.children[0], item.children[-1]
    assert isinstance(body, nodes.Element)
    body.children = [child for child in body.children if not isinstance(child, nodes.field_list)]
    text = ""
    if body.children and isinstance(body.children[0], nodes.paragraph):
        text = _inline(body.children.pop(0))
    mark = Mark.DEFINED if "glossary" in item.parent.parent["classes"] else Mark.LABEL
    draft.definition(mark, _inline(label).split(_SAME_TERM), text, _line(label))
    _blocks(body, draft, Block.PARAGRAPH, depth)


def _line(node: nodes.Node) -> int:
    return max(next((inner.line for inner in node.findall() if inner.line), 1) - 1, 0)


def _inline(node: nodes.Node) -> str:
    if isinstance(node, nodes.Text):
        return str(node).replace("\x00 ", "").replace("\x00", "")
    if isinstance(node, nodes.footnote_reference | nodes.citation_reference | nodes.system_message):
        return ""
    text = "".join(map(_inline, node.children))
    if isinstance(node, nodes.literal | nodes.title_reference):
        return inline_code(text)
    if isinstance(node, nodes.strong | nodes.emphasis):
        return (Mark.STRONG if isinstance(node, nodes.strong) else Mark.EMPHASIS).around(text)
    return f"{text} " if isinstance(node, nodes.paragraph) else text
