"""Which definition a name means at a place in a file."""

from bisect import bisect_right
from collections.abc import Iterator

from cognate.languages.facts import Definition, Kind
from cognate.languages.language import Language

FILE = -1


class Scopes:
    def __init__(self, language: Language, definitions: list[Definition]) -> None:
        self.definitions = definitions
        self._language = language
        self._bindings: dict[tuple[int, str], list[Definition]] = {}
        self.indexes = [i for i, d in enumerate(definitions) if d.kind <= Kind.FUNCTION]
        """The definitions that open a scope."""
        self._starts = [definitions[index].start for index in self.indexes]
        for definition in definitions:
            self._bindings.setdefault((definition.scope, definition.name), []).append(definition)

    def innermost(self, offset: int) -> int:
        """The class or function around `offset`."""
        position = bisect_right(self._starts, offset)
        scope = self.indexes[position - 1] if position else FILE
        while scope != FILE and self.definitions[scope].end <= offset:
            scope = self.definitions[scope].scope
        return scope

    def outward(self, scope: int) -> Iterator[int]:
        """`scope` and the classes and functions around it."""
        while scope != FILE:
            yield scope
            scope = self.definitions[scope].scope

    def enclosing_class(self, scope: int) -> int:
        while scope != FILE and self.definitions[scope].kind != Kind.CLASS:
            scope = self.definitions[scope].scope
        return scope

    def next_start(self, offset: int, default: int) -> int:
        """Where the first class or function after `offset` starts."""
        position = bisect_right(self._starts, offset)
        return self._starts[position] if position < len(self._starts) else default

    def bindings(self, scope: int, name: str) -> list[Definition]:
        """Every binding of a name directly in a scope."""
        return self._bindings.get((scope, name), [])

    def visible(self, name: str, scope: int) -> list[Definition]:
        """Every binding of a bare name in the nearest scope that has one."""
        start = scope
        while True:
            found = self._bindings.get((scope, name))
            if scope == FILE:
                return found or []
            owner = self.definitions[scope]
            if found and (
                scope == start or self._language.sees_members or owner.kind != Kind.CLASS
            ):
                return found
            scope = owner.scope

    def type_of(self, name: str, scope: int, offset: int) -> str:
        """The type as written of a variable, `self` or `self.field`; a class's name is itself."""
        head, _, member = name.partition(".")
        if head in self._language.own_instance:
            owner = self.enclosing_class(scope)
            if not member:
                return self.dotted_name(owner)
            found = self._bindings.get((owner, member), ())
            return next((d.type for d in found if d.type and d.kind == Kind.FIELD), "")
        if bindings := self.visible(head, scope):
            definition = bindings[0] if len(bindings) == 1 else latest(bindings, offset)
            if definition.kind != Kind.CLASS:
                return "" if member or definition.kind == Kind.FUNCTION else definition.type
        return name if is_class_like(name) else ""

    def dotted_name(self, scope: int) -> str:
        names = [self.definitions[index].name for index in self.outward(scope)]
        return ".".join(filter(None, reversed(names)))


def latest(bindings: list[Definition], offset: int) -> Definition:
    """The binding in force at `offset`."""
    return bindings[max(0, bisect_right(bindings, offset, key=lambda d: d.offset) - 1)]


def is_class_like(name: str) -> bool:
    label = name.rpartition(".")[2].lstrip("_")
    return label[:1].isupper() and not label.isupper()
