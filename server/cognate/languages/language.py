"""What a language module provides. Everything else about extraction is shared."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import tree_sitter
from tree_sitter import Node

from cognate.languages.facts import Kind, Trait

Binding = tuple[Node | None, Kind, str]
"""The name's node (None for a scope without a name), its kind, and its type as written.

A type `=other` stands for whatever the name `other` is.
"""

Call = tuple[bytes, str, list[str]]
"""The method's name, its receiver and its arguments, each a name or `self.name`, or empty."""


@dataclass
class Imports:
    package: str = ""
    names: dict[str, str] = field(default_factory=dict)
    wildcards: list[str] = field(default_factory=list)


class Language(ABC):
    """Reads the nodes that `NAME.scm` captures as @declaration, @call and @import.

    The query also captures @comment, @string, @docstring (a string that is a statement) and
    @quoted_type (a string that is code, unless it is also a @quoted_value).
    """

    name: str
    own_instance: frozenset[str]
    """Names for the enclosing class's instance."""
    keywords: frozenset[str]
    doc_follows_name: bool
    """Documentation is inside a declaration, not above it."""
    sees_members: bool
    """A method reaches its class's members by their bare names."""
    constructors: frozenset[str] = frozenset()

    @cached_property
    def grammar(self) -> tree_sitter.Language:
        return tree_sitter.Language(self.load_grammar())

    @cached_property
    def query(self) -> tree_sitter.Query:
        source = Path(__file__).with_name(f"{self.name}.scm").read_text("utf-8")
        return tree_sitter.Query(self.grammar, source)

    @abstractmethod
    def load_grammar(self) -> object: ...

    @abstractmethod
    def bindings(self, declaration: Node) -> Iterable[Binding]:
        """The names that a declaration binds; a class or function comes before its parameters."""

    @abstractmethod
    def call(self, node: Node) -> Call: ...

    @abstractmethod
    def read_import(self, node: Node, imports: Imports) -> None: ...

    @abstractmethod
    def class_header(self, declaration: Node) -> tuple[list[str], Trait]:
        """A class's supertypes as written, and the traits that its declaration states."""

    def is_public(self, name: str, modifiers: bytes, owner: Trait) -> bool:
        """Whether a class or member is meant for use, given the source before its name."""
        return not name.startswith("_")


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""
