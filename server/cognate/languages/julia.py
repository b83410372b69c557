"""Julia. Structs and abstract types are its classes, and a call's first argument its receiver."""

import re
from collections.abc import Iterator

import tree_sitter_julia
from tree_sitter import Node

from cognate.languages.facts import Kind, Trait
from cognate.languages.language import Binding, Call, Imports, Language, text_of

_KEYWORDS = """abstract baremodule begin break catch const continue do else elseif end export false
    finally for function global if import in let local macro module mutable nothing primitive quote
    return struct true try using where while"""
_DOTTED = re.compile(r"[^\W\d][\w.]*")
_TYPE_DEFINITIONS = ("struct_definition", "abstract_definition", "primitive_definition")
_AROUND_A_SIGNATURE = ("signature", "where_expression", "typed_expression")


class Julia(Language):
    name = "julia"
    own_instance = frozenset()
    keywords = frozenset(_KEYWORDS.split())
    doc_follows_name = False
    sees_members = False

    def load_grammar(self) -> object:
        return tree_sitter_julia.language()

    def bindings(self, declaration: Node) -> Iterator[Binding]:
        if not (parts := declaration.named_children):
            return
        head = parts[0]
        if declaration.type in _TYPE_DEFINITIONS:
            yield _first_identifier(head), Kind.CLASS, ""
            for field in parts[1:]:
                if field.type in ("identifier", "typed_expression"):
                    yield from _targets(field, Kind.VARIABLE, "")
            return
        signature = head
        while signature.type in _AROUND_A_SIGNATURE and signature.named_child_count:
            signature = signature.named_children[0]
        if signature.type == "call_expression":
            callee, *_, arguments = signature.named_children
            if callee.type == "parenthesized_expression":  # `(model::Model)(x) = …`
                yield None, Kind.FUNCTION, ""
                for instance in callee.named_children:
                    yield from _targets(instance, Kind.PARAMETER, "")
            else:
                name = callee.named_children[-1] if callee.type == "field_expression" else callee
                yield _first_identifier(name), Kind.FUNCTION, ""
            yield from _targets(arguments, Kind.PARAMETER, "")
        elif head.type == "signature":
            yield _first_identifier(head), Kind.FUNCTION, ""
        else:
            yield from _targets(head, Kind.VARIABLE, _value_type(parts[-1]))

    def call(self, node: Node) -> Call:
        callee, *rest = node.named_children
        listed = rest[0].named_children if rest else []
        names = [_argument_name(argument) for argument in listed]
        method = (callee.text or b"").rpartition(b".")[2]
        return method, names[0] if names else "", names[1:]

    def read_import(self, node: Node, imports: Imports) -> None:
        if node.type == "module_definition":
            imports.package = imports.package or text_of(node.child_by_field_name("name"))
            return
        for imported in node.named_children:
            if imported.type == "selected_import":
                module, *selected = imported.named_children
                imports.names.update(
                    _import(s, text_of(module).lstrip(".") + ".") for s in selected
                )
            else:
                name, target = _import(imported, "")
                imports.names[name] = target
                if node.type == "using_statement":
                    imports.wildcards.append(target)

    def class_header(self, declaration: Node) -> tuple[list[str], Trait]:
        head = next(iter(declaration.named_children[0].named_children), None)
        has_supertype = head is not None and head.type == "binary_expression"
        supertype = _type_name(head.named_children[-1]) if head and has_supertype else ""
        traits = Trait.ABSTRACT if declaration.type == "abstract_definition" else Trait(0)
        return [supertype] if supertype else [], traits


def _targets(target: Node, kind: Kind, type_name: str) -> Iterator[Binding]:
    pending = [(target, type_name)]
    while pending:
        target, type_name = pending.pop()
        parts = target.named_children
        match target.type:
            case "identifier":
                yield target, kind, type_name
            case "typed_expression":
                pending.append((parts[0], _type_name(parts[-1])))
            case "named_argument" | "splat_expression":
                pending.append((parts[0], ""))
            case "open_tuple" | "tuple_expression" | "argument_list":
                pending += ((part, "") for part in reversed(parts))


def _first_identifier(node: Node) -> Node | None:
    while node.named_child_count:
        node = node.named_children[0]
    return node if node.type == "identifier" else None


def _type_name(node: Node) -> str:
    match = _DOTTED.match(text_of(node))
    return match[0] if match else ""


def _value_type(value: Node) -> str:
    if value.type == "identifier":
        return f"={text_of(value)}"
    return _type_name(value.named_children[0]) if value.type == "call_expression" else ""


def _argument_name(argument: Node) -> str:
    """A signature is a call too, so `f(x::T) = …` counts `f` among the methods of `T`."""
    if argument.type == "typed_expression":
        argument = argument.named_children[0]
    return text_of(argument) if argument.type == "identifier" else ""


def _import(node: Node, prefix: str) -> tuple[str, str]:
    parts = node.named_children if node.type == "import_alias" else [node]
    return text_of(parts[-1]).rpartition(".")[2], prefix + text_of(parts[0]).lstrip(".")
