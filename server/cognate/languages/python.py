"""Python."""

import keyword
import re
from collections.abc import Iterator
from functools import lru_cache

import tree_sitter_python
from tree_sitter import Node

from cognate.languages.facts import Kind, Trait
from cognate.languages.language import Binding, Call, Imports, Language, text_of

_DOTTED = re.compile(r"[^\W\d][\w.]*")
_WRAPPER = re.compile(r"(?:\w+\.)?(?:Optional|Final|ClassVar|Annotated|Mapped)\[")
_OPTIONAL_UNION = re.compile(r"(?:\w+\.)?Union\[(?:None,\s*([^,]+)|([^,]+),\s*None)\]")
_NONE = re.compile(r"None\s*\|\s*|\s*\|\s*None|[\"']")
_PATTERNS = frozenset({"pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern"})
_TRAIT_OF_BASE = {
    "ABC": Trait.ABSTRACT,
    "ABCMeta": Trait.ABSTRACT,
    "Protocol": Trait.INTERFACE,
    **dict.fromkeys(("Enum", "IntEnum", "StrEnum", "Flag", "IntFlag"), Trait.ENUM),
}


class Python(Language):
    name = "python"
    own_instance = frozenset({"self", "cls"})
    keywords = frozenset(keyword.kwlist)
    doc_follows_name = True
    sees_members = False
    constructors = frozenset({"__init__", "__new__"})

    def load_grammar(self) -> object:
        return tree_sitter_python.language()

    def bindings(self, declaration: Node) -> Iterator[Binding]:
        part = declaration.child_by_field_name
        match declaration.type:
            case "assignment":
                type_name = _annotation(part("type")) or _value_type(part("right"))
                yield from _targets(part("left"), type_name)
            case "function_definition":
                yield part("name"), Kind.FUNCTION, _annotation(part("return_type"))
                yield from _parameters(part("parameters"))
            case "class_definition":
                yield part("name"), Kind.CLASS, ""
            case "lambda":
                yield None, Kind.FUNCTION, ""
                yield from _parameters(part("parameters"))
            case "named_expression":
                yield from _targets(part("name"), _value_type(part("value")))
            case "as_pattern":
                if alias := part("alias"):
                    value_type = _value_type(declaration.named_child(0))
                    yield from _targets(next(iter(alias.named_children), None), value_type)
            case _:
                yield from _targets(part("left"), "")

    def call(self, node: Node) -> Call:
        function = node.child_by_field_name("function")
        receiver = ""
        if function and function.type == "attribute":
            receiver = _plain_name(function.child_by_field_name("object"))
            function = function.child_by_field_name("attribute")
        arguments = node.child_by_field_name("arguments")
        if not function or not arguments or function.type != "identifier":
            return b"", "", []
        values = [a.child_by_field_name("value") or a for a in arguments.named_children]
        return function.text or b"", receiver, [_plain_name(value) for value in values]

    def read_import(self, node: Node, imports: Imports) -> None:
        module = text_of(node.child_by_field_name("module_name"))
        prefix = module if module.endswith(".") or not module else f"{module}."
        if node.children[-1].type == "wildcard_import":
            imports.wildcards.append(module)
        for imported in node.children_by_field_name("name"):
            alias = text_of(imported.child_by_field_name("alias"))
            name = text_of(imported.child_by_field_name("name") or imported)
            if not (alias or module):
                name = name.partition(".")[0]
            imports.names.setdefault(alias or name, prefix + name)

    def class_header(self, declaration: Node) -> tuple[list[str], Trait]:
        supertypes, traits = [], Trait(0)
        bases = declaration.child_by_field_name("superclasses")
        for base in bases.named_children if bases else ():
            is_option = base.type == "keyword_argument"
            written = base.child_by_field_name("value") if is_option else base
            if base.type != "call" and (match := _DOTTED.match(text_of(written))):
                traits |= _TRAIT_OF_BASE.get(match[0].rpartition(".")[2], 0)
                if not is_option:
                    supertypes.append(match[0])
        if b"abstractmethod\n" in (declaration.text or b""):
            traits |= Trait.ABSTRACT
        parent = declaration.parent
        decorators = parent.children[:-1] if parent and parent.type[:3] == "dec" else ()
        if any("deprecate" in text_of(d).partition("(")[0].rpartition("_")[2] for d in decorators):
            traits |= Trait.DEPRECATED
        return supertypes, traits


def _targets(target: Node | None, type_name: str) -> Iterator[Binding]:
    pending = [target] if target else []
    while pending:
        node_type = (node := pending.pop()).type
        if node_type == "identifier":
            yield node, Kind.VARIABLE, type_name
        elif node_type == "attribute":
            if text_of(node.child_by_field_name("object")) in Python.own_instance:
                yield node.child_by_field_name("attribute"), Kind.FIELD, type_name
        elif node_type in _PATTERNS or node_type == "tuple":
            pending += reversed(node.named_children)
            type_name = ""


def _parameters(parameters: Node | None) -> Iterator[Binding]:
    for parameter in parameters.named_children if parameters else ():
        name = parameter
        while name.named_child_count:
            name = name.named_children[0]
        if name.type == "identifier":
            yield name, Kind.PARAMETER, _annotation(parameter.child_by_field_name("type"))


def _annotation(node: Node | None) -> str:
    return _annotated_class(node.text or b"") if node else ""


@lru_cache(maxsize=4096)
def _annotated_class(annotation: bytes) -> str:
    """`Optional["a.B[int]"]` is `a.B`; a union of several classes is none of them."""
    written = _OPTIONAL_UNION.sub(r"\1\2", annotation.decode())
    written = _NONE.sub("", _WRAPPER.sub("", written)).strip()
    match = _DOTTED.match(written)
    return match[0] if match and "|" not in written.partition("[")[0] else ""


def _value_type(value: Node | None) -> str:
    while value and value.type == "assignment":
        value = value.child_by_field_name("right")
    if value is None:
        return ""
    if value.type == "call":
        callee = text_of(value.child_by_field_name("function"))
        return callee if _DOTTED.fullmatch(callee) else ""
    name = _plain_name(value)
    return name and f"={name}"


def _plain_name(node: Node | None) -> str:
    if node is None or node.type not in ("identifier", "attribute"):
        return ""
    name = text_of(node)
    return name if "(" not in name and _DOTTED.fullmatch(name) else ""
