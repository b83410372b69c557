"""Java."""

import re
from collections.abc import Iterator
from functools import lru_cache

import tree_sitter_java
from tree_sitter import Node

from cognate.languages.facts import Kind, Trait
from cognate.languages.language import Binding, Call, Imports, Language, text_of

_KEYWORDS = """abstract assert boolean break byte case catch char class continue default do double
    else enum extends false final finally float for if implements import instanceof int interface
    long native new null package private protected public return short static strictfp super switch
    synchronized this throw throws transient true try var void volatile while"""
_TRAIT_OF_DECLARATION = {
    "class_declaration": Trait(0),
    "record_declaration": Trait(0),
    "enum_declaration": Trait.ENUM,
    "interface_declaration": Trait.INTERFACE,
    "annotation_type_declaration": Trait.INTERFACE,
}
_DECLARATOR_LISTS = ("local_variable_declaration", "field_declaration", "constant_declaration")
_METHODS = ("method_declaration", "constructor_declaration", "compact_constructor_declaration")
_SUPERTYPE_LISTS = ("superclass", "super_interfaces", "extends_interfaces")
_TYPE = re.compile(r"(?:@[\w.]+\s+)*([\w.$]+)")


class Java(Language):
    name = "java"
    own_instance = frozenset({"this"})
    keywords = frozenset(_KEYWORDS.split())
    doc_follows_name = False
    sees_members = True

    def load_grammar(self) -> object:
        return tree_sitter_java.language()

    def bindings(self, declaration: Node) -> Iterator[Binding]:
        part = declaration.child_by_field_name
        node_type = declaration.type
        if node_type in _DECLARATOR_LISTS:
            declared = _type_name(part("type"))
            for declarator in declaration.children_by_field_name("declarator"):
                type_name = declared or _constructed(declarator.child_by_field_name("value"))
                yield declarator.child_by_field_name("name"), Kind.VARIABLE, type_name
        elif node_type in ("formal_parameter", "catch_formal_parameter"):
            yield part("name"), Kind.PARAMETER, _type_name(part("type"))
        elif node_type in _METHODS:
            yield part("name"), Kind.FUNCTION, _type_name(part("type"))
        elif node_type in _TRAIT_OF_DECLARATION:
            yield part("name"), Kind.CLASS, ""
        elif node_type == "object_creation_expression":
            if declaration.children[-1].type == "class_body":
                yield None, Kind.FUNCTION, ""
        elif node_type == "static_initializer":
            yield None, Kind.FUNCTION, ""
        elif node_type == "lambda_expression":
            yield None, Kind.FUNCTION, ""
            if parameters := part("parameters"):
                for name in parameters.named_children or [parameters]:
                    if name.type == "identifier":
                        yield name, Kind.PARAMETER, ""
        elif node_type == "spread_parameter":
            yield declaration.named_children[-1].child_by_field_name("name"), Kind.PARAMETER, ""
        elif node_type in ("type_pattern", "record_pattern_component"):
            parts = declaration.named_children
            if parts[-1].type == "identifier":
                yield parts[-1], Kind.VARIABLE, _type_name(parts[0])
        elif variable := part("name"):
            declared = _type_name(part("type") or part("right"))
            yield variable, Kind.VARIABLE, declared or _constructed(part("value"))
            if node_type == "enum_constant" and part("body"):
                yield None, Kind.FUNCTION, ""

    def call(self, node: Node) -> Call:
        part = node.child_by_field_name
        arguments = part("arguments")
        names = [_plain_name(a) for a in arguments.named_children] if arguments else []
        if method := part("name"):
            return method.text or b"", _plain_name(part("object")), names
        return _type_name(part("type")).encode(), "", names

    def read_import(self, node: Node, imports: Imports) -> None:
        parts = {child.type: text_of(child) for child in node.named_children}
        name = parts.get("scoped_identifier") or parts.get("identifier", "")
        if node.type == "package_declaration":
            imports.package = name
        elif "asterisk" in parts:
            imports.wildcards.append(name)
        else:
            imports.names[name.rpartition(".")[2]] = name

    def class_header(self, declaration: Node) -> tuple[list[str], Trait]:
        supertypes: list[str] = []
        traits = _TRAIT_OF_DECLARATION[declaration.type]
        for child in declaration.named_children:
            if child.type == "modifiers":
                modifiers = text_of(child)
                traits |= Trait.ABSTRACT if "abstract" in modifiers.split() else 0
                traits |= Trait.DEPRECATED if "@Deprecated" in modifiers else 0
            elif child.type in _SUPERTYPE_LISTS:
                for listed in child.named_children:
                    types = listed.named_children if listed.type == "type_list" else [listed]
                    supertypes += filter(None, map(_type_name, types))
        return supertypes, traits

    def is_public(self, name: str, modifiers: bytes, owner: Trait) -> bool:
        if b"public" in modifiers or b"protected" in modifiers:
            return True
        if not modifiers:
            return Trait.ENUM in owner
        return Trait.INTERFACE in owner and b"private" not in modifiers


def _type_name(node: Node | None) -> str:
    return _class_in_type(node.text or b"") if node else ""


@lru_cache(maxsize=4096)
def _class_in_type(written: bytes) -> str:
    """`Map.Entry<K, V>` is `Map.Entry`; primitives, arrays and `var` name no class."""
    match = _TYPE.match(written.decode())
    return "" if not match or written.endswith(b"]") or match[1] in Java.keywords else match[1]


def _constructed(value: Node | None) -> str:
    if value and value.type == "object_creation_expression":
        return _type_name(value.child_by_field_name("type"))
    return ""


def _plain_name(node: Node | None) -> str:
    if node is None:
        return ""
    if node.type in ("identifier", "this"):
        return text_of(node)
    name = text_of(node) if node.type == "field_access" else ""
    return name if name.startswith("this.") else ""
