"""Glossaries in YAML: Contextive's, a list of entries, or a mapping from term to definition."""

from collections.abc import Iterator

import yaml
from msgspec.structs import replace

from cognate import CognateError
from cognate.books.draft import Draft
from cognate.books.formats.markdown import inline_text
from cognate.books.terms.entries import field_of, make_term, split_list

MAX_NESTING = 50
MAX_ALIASES = 1000


def read(text: str, draft: Draft) -> None:
    """Contextive's `imports` name other files and URLs, and are never followed."""
    try:
        _check_shape(text)
        roots = list(yaml.compose_all(text, yaml.CBaseLoader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        tabs = "; indent with spaces, not tabs" if "\n\t" in text else ""
        raise CognateError(
            f"it is not valid YAML at line {line} ({error.problem}{tabs})"
        ) from error
    except yaml.YAMLError as error:
        raise CognateError("it is not valid YAML (it holds a control character)") from error
    seen: set[int] = set()
    for root in roots:
        keys = _fields(root)
        draft.confined = "contexts" in keys
        for context in _items(keys.get("contexts")):
            fields = _fields(context)
            draft.heading(1, _text(fields.get("name")))
            paths = tuple(_glob(_text(path)) for path in _items(fields.get("paths")))
            _entries(fields.get("terms"), draft, paths, seen)
        if not draft.confined and "imports" not in keys:
            _entries(keys.get("terms") or keys.get("glossary") or root, draft, (), seen)


def _check_shape(text: str) -> None:
    """libyaml composes recursively, and an alias can multiply the work."""
    depth = aliases = 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > MAX_NESTING:
            raise CognateError(f"it is nested more than {MAX_NESTING} levels deep")
        if aliases > MAX_ALIASES:
            raise CognateError(f"it has more than {MAX_ALIASES:,} YAML references")


def _entries(node: yaml.Node | None, draft: Draft, paths: tuple[str, ...], seen: set[int]) -> None:
    if id(node) in seen:
        return
    seen.add(id(node))
    for key, entry in _keyed(node):
        fields = _fields(entry)
        parts = {field_of(name): value for name, value in _fields(fields.get("en", entry)).items()}
        name = _text(parts.get("term") or parts.get("name") or key)
        definition = _text(parts.get("definition") or parts.get("description") or entry)
        others = [*_items(parts.get("alias")), *_items(parts.get("abbreviation"))]
        aliases = [alias for other in others for alias in split_list(_text(other))]
        if term := make_term(name, inline_text(definition[:4000]), aliases=aliases):
            line = (key or entry).start_mark.line
            draft.entry(replace(term, paths=paths), line)


def _keyed(node: yaml.Node | None) -> Iterator[tuple[yaml.Node | None, yaml.Node]]:
    if isinstance(node, yaml.MappingNode):
        yield from node.value
    for item in _items(node) if isinstance(node, yaml.SequenceNode) else ():
        lone_pair = isinstance(item, yaml.MappingNode) and len(item.value) == 1
        named = lone_pair and not field_of(_text(item.value[0][0])) and "en" not in _fields(item)
        yield item.value[0] if named else (None, item)


def _fields(node: yaml.Node | None) -> dict[str, yaml.Node]:
    pairs = node.value if isinstance(node, yaml.MappingNode) else ()
    return {_text(key).lower(): value for key, value in pairs}


def _items(node: yaml.Node | None) -> list[yaml.Node]:
    if isinstance(node, yaml.SequenceNode):
        return list(node.value)
    return [node] if node and _text(node) else []


def _text(node: yaml.Node | None) -> str:
    text = str(node.value) if isinstance(node, yaml.ScalarNode) else ""
    return "" if text in ("~", "null") else text


def _glob(path: str) -> str:
    glob = path.replace("\\", "/").removeprefix("./").removeprefix("**/").strip("/")
    return glob.replace("**/", "*") if glob not in ("", ".") else "*"
