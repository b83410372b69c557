"""Source text to facts, for any language.

The contexts are those of Movshovitz-Attias and Cohen, Table 1: ARG-m counts a class passed to, or
declared as a parameter of, method m; API-m counts a class declaring m or receiving a call of it.
"""

from array import array
from collections import Counter, defaultdict
from itertools import chain
from operator import attrgetter
from zlib import crc32

from tree_sitter import Node, Parser, QueryCursor

from cognate.languages.documentation import Comments, is_deprecated, named_classes, summarise
from cognate.languages.facts import ClassFacts, Definition, Details, Facts, Kind, Outline, Trait
from cognate.languages.language import Imports, Language
from cognate.languages.limits import check_source
from cognate.languages.scopes import FILE, Scopes, is_class_like

_START = attrgetter("start_byte")
_NAMING_NODES = frozenset({"assignment", "variable_declarator"})
"""A construction in one of these is counted as its variable."""


def extract(language: Language, text: str) -> Facts:
    """Read normalised text. A syntax error loses only the declarations that it breaks."""
    data = encode(text)
    check_source(data)
    tree = Parser(language.grammar).parse(data)
    captured = defaultdict(list, QueryCursor(language.query).captures(tree.root_node))
    imports = Imports()
    for node in sorted(captured["import"], key=_START):
        language.read_import(node, imports)
    definitions, class_nodes = _definitions(language, data, captured["declaration"])
    scopes = Scopes(language, definitions)
    aliases = _follow_copies(scopes)
    comment_spans = _spans(captured["comment"] + captured["docstring"])
    reader = _ClassReader(language, data, scopes, Comments(language, data, comment_spans))
    contexts, uses = _usage(language, scopes, captured["call"])
    outline = Outline(
        package=imports.package,
        imports=imports.names,
        wildcards=tuple(imports.wildcards),
        aliases=aliases,
        classes=tuple(reader.read(index, node) for index, node in class_nodes.items()),
        functions=_names([d for d in definitions if d.scope == FILE], Kind.FUNCTION, set()),
        contexts=contexts,
        uses=uses,
    )
    quoted_types = {*map(_START, captured["quoted_type"])} - {
        *map(_START, captured["quoted_value"])
    }
    strings = [node for node in captured["string"] if node.start_byte not in quoted_types]
    return Facts(outline, Details(definitions, comment_spans, _spans(strings)))


def encode(text: str) -> bytes:
    """The bytes that offsets count. An editor may send half of a surrogate pair."""
    return text.encode("utf-8", "replace")


def _definitions(
    language: Language, data: bytes, declarations: list[Node]
) -> tuple[list[Definition], dict[int, Node]]:
    definitions: list[Definition] = []
    class_nodes: dict[int, Node] = {}
    scope = FILE
    for node in sorted(declarations, key=lambda node: (node.start_byte, -node.end_byte)):
        start, end = node.byte_range
        while scope != FILE and definitions[scope].end <= start:
            scope = definitions[scope].scope
        for name_node, kind, type_name in language.bindings(node):
            offset, name_end = name_node.byte_range if name_node else (start, start)
            if offset == name_end and kind != Kind.FUNCTION:
                continue
            name, owner = data[offset:name_end].decode(), scope
            if kind == Kind.FIELD:
                while owner != FILE and definitions[owner].kind != Kind.CLASS:
                    owner = definitions[owner].scope
                if owner == FILE:
                    continue
            elif kind == Kind.VARIABLE and owner in class_nodes:
                kind = Kind.FIELD
            elif kind <= Kind.FUNCTION:
                scope = len(definitions)
                if kind == Kind.CLASS:
                    class_nodes[scope] = node
            definitions.append(Definition(name, kind, offset, start, end, owner, type_name))
    return definitions, class_nodes


def _follow_copies(scopes: Scopes) -> dict[str, str]:
    """Give `a = b` the type of `b`, and return the file's second names for classes."""
    aliases = {}
    for definition in scopes.definitions:
        if definition.type.startswith("="):
            other, definition.type = definition.type[1:], ""
            if not is_class_like(other):
                scope = scopes.innermost(definition.offset)
                copied = scopes.type_of(other, scope, definition.start - 1)
                definition.type = "" if copied.startswith("=") else copied
            elif definition.scope == FILE and definition.name != other:
                aliases[definition.name] = other
    return aliases


def _usage(
    language: Language, scopes: Scopes, calls: list[Node]
) -> tuple[dict[str, bytes], dict[str, int]]:
    contexts: defaultdict[str, list[int]] = defaultdict(list)
    uses: Counter[str] = Counter()
    definitions = scopes.definitions
    for definition in definitions:
        if definition.kind == Kind.FUNCTION:
            if definition.scope != FILE and definitions[definition.scope].kind == Kind.CLASS:
                owner = scopes.dotted_name(definition.scope)
                contexts[owner].append(crc32(definition.name.encode()) & ~1)
        elif definition.type:
            uses[definition.type] += 1
            if definition.kind == Kind.PARAMETER and definition.scope != FILE:
                method_name = definitions[definition.scope].name
                contexts[definition.type].append(crc32(method_name.encode()) | 1)
    for node in calls:
        method, receiver, arguments = language.call(node)
        if method[:1].isupper() and (parent := node.parent) and parent.type not in _NAMING_NODES:
            uses[f"{receiver}.{method.decode()}".lstrip(".")] += 1
        if receiver or any(arguments):
            offset, code = node.start_byte, crc32(method)
            scope = scopes.innermost(offset)
            if receiver and (type_name := scopes.type_of(receiver, scope, offset)):
                contexts[type_name].append(code & ~1)
            for argument in arguments:
                if argument and (type_name := scopes.type_of(argument, scope, offset)):
                    contexts[type_name].append(code | 1)
    packed = {name: array("I", sorted(contexts[name])).tobytes() for name in sorted(contexts)}
    return packed, dict(uses)


def _spans(nodes: list[Node]) -> list[int]:
    """Sorted bounds, without those that lie inside another."""
    spans: list[int] = []
    for start, end in sorted(node.byte_range for node in nodes):
        if not spans or start >= spans[-1]:
            spans += start, end
    return spans


class _ClassReader:
    """Reads the classes of one file, in order."""

    def __init__(self, language: Language, data: bytes, scopes: Scopes, comments: Comments) -> None:
        self._language, self._data, self._scopes, self._comments = language, data, scopes, comments
        self._traits: dict[int, Trait] = {}
        self._line = self._counted = 0
        self._members: defaultdict[int, list[int]] = defaultdict(list)
        for index, definition in enumerate(scopes.definitions):
            self._members[definition.scope].append(index)

    def read(self, index: int, node: Node) -> ClassFacts:
        definitions, data = self._scopes.definitions, self._data
        definition = definitions[index]
        doc = self._comments.doc(definition, self._scopes.next_start(definition.offset, len(data)))
        supertypes, traits = self._language.class_header(node)
        traits |= self._inherited_traits(definition)
        traits |= Trait.DEPRECATED if is_deprecated(doc, definition.name) else 0
        self._traits[index] = traits
        own = self._members[index]
        constructors = {definition.name, *self._language.constructors}
        built_by = [i for i in own if definitions[i].name in constructors]
        arguments = (definitions[i] for i in chain(*(self._members[c] for c in built_by)))
        public = [definitions[i] for i in own if self._is_public(definitions[i], traits)]
        self._line += data.count(b"\n", self._counted, definition.offset)
        self._counted = definition.offset
        line_start = data.rfind(b"\n", 0, definition.offset) + 1
        references, see_also = named_classes(doc)
        return ClassFacts(
            name=self._scopes.dotted_name(index),
            line=self._line,
            column=len(data[line_start : definition.offset].decode()),
            traits=int(traits),
            supertypes=tuple(supertypes),
            methods=_names(public, Kind.FUNCTION, constructors),
            fields=_names(public, Kind.FIELD, set()),
            parameters=_names(list(arguments), Kind.PARAMETER, set(self._language.own_instance)),
            summary=summarise(doc, definition.name),
            references=references,
            see_also=see_also,
        )

    def _inherited_traits(self, definition: Definition) -> Trait:
        if definition.scope == FILE:
            return Trait(0) if self._is_public(definition, Trait(0)) else Trait.PRIVATE
        outer = self._traits.get(definition.scope)
        if outer is None:
            return Trait.LOCAL | Trait.PRIVATE
        traits = Trait.NESTED | outer & (Trait.PRIVATE | Trait.LOCAL | Trait.DEPRECATED)
        return traits if self._is_public(definition, outer) else traits | Trait.PRIVATE

    def _is_public(self, definition: Definition, owner: Trait) -> bool:
        modifiers = self._data[definition.start : min(definition.offset, definition.start + 1000)]
        return self._language.is_public(definition.name, modifiers, owner)


def _names(definitions: list[Definition], kind: Kind, unwanted: set[str]) -> tuple[str, ...]:
    names = (d.name for d in definitions if d.kind == kind and d.name and d.name not in unwanted)
    return tuple(dict.fromkeys(names))
