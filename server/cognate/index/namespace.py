"""From a name as a file writes it to the qualified name of its definition."""

import os
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import repeat
from operator import contains
from typing import Protocol

from msgspec import Struct

from cognate.languages.facts import Outline

IMPLICIT_PACKAGES = {"python": ("builtins",), "java": ("java.lang",), "julia": ()}
_LONGEST_CHAIN = 12


class Names(Protocol):
    """The part of a library that resolution reads."""

    @property
    def rows(self) -> Container[str]: ...
    @property
    def functions(self) -> Mapping[str, str]: ...
    @property
    def modules(self) -> Mapping[str, str]: ...
    @property
    def aliases(self) -> Mapping[str, str]: ...
    @property
    def wildcards(self) -> Mapping[str, tuple[str, ...]]: ...


class Unit(Struct, frozen=True, gc=False):
    """A file in its place."""

    path: str
    module: str
    """What qualifies the names that it defines."""
    outline: Outline

    @property
    def home(self) -> str:
        """The folder from which Python would import the module."""
        return self.path.rsplit(os.sep, self.module.count(".") + 1 + self._is_package)[0]

    @property
    def _is_package(self) -> bool:
        return self.path.endswith(("__init__.py", "__init__.pyi"))

    def absolute(self, target: str) -> str:
        """Make a relative import absolute."""
        name = target.lstrip(".")
        if name == target:
            return target
        parts = self.module.split(".")
        kept = max(0, len(parts) - (len(target) - len(name)) + self._is_package)
        return ".".join(filter(None, (*parts[:kept], name)))


class Namespace:
    """The names of several libraries of one language; the first to define a name wins."""

    def __init__(self, language: str, libraries: Sequence[Names]) -> None:
        self._language = language
        self._libraries = libraries
        self._definitions = [
            names for lib in libraries for names in (lib.rows, lib.functions) if names
        ]
        self._defined: dict[str, str | None] = {}
        self._last_nested: tuple[Outline | None, dict[str, list[str]]] = None, {}

    def resolve(self, written: str, unit: Unit, within: str = "") -> str | None:
        """The class, function or module that a file means, inside its class `within`."""
        return next(filter(None, map(self.defined, self.candidates(written, unit, within))), None)

    def candidates(self, written: str, unit: Unit, within: str = "") -> Iterator[str]:
        """What a written name may be qualified as, likeliest first."""
        head, dot, rest = written.partition(".")
        outline, prefix = unit.outline, f"{unit.module}." if unit.module else ""
        if head in outline.aliases:
            written = outline.aliases[head] + dot + rest
            head, dot, rest = written.partition(".")
        while within:
            yield f"{prefix}{within}.{written}"
            within = within.rpartition(".")[0]
        if self._language == "python":
            yield prefix + written
        if head in outline.imports:
            imported = unit.absolute(outline.imports[head]) + dot + rest
            yield imported
            if self._language == "python":
                yield from _beside_or_above(unit.module, imported)
            return
        yield prefix + written
        if self._language == "java":
            yield from (prefix + name + dot + rest for name in self._nested(outline).get(head, ()))
        for module in (*map(unit.absolute, outline.wildcards), *IMPLICIT_PACKAGES[self._language]):
            yield f"{module}.{written}"
        if dot:
            yield written

    def defined(self, name: str) -> str | None:
        """Follow re-exports from a qualified name to the one under which it is defined."""
        if self._language == "python":
            if name not in self._defined:
                self._defined[name] = self._follow(name, set())
            return self._defined[name]
        return name if self._is_definition(name) else None

    def _nested(self, outline: Outline) -> dict[str, list[str]]:
        """A file's nested classes by their simple names."""
        last, nested = self._last_nested
        if last is not outline:
            nested = {}
            for facts in outline.classes:
                if "." in facts.name:
                    nested.setdefault(facts.name.rpartition(".")[2], []).append(facts.name)
            self._last_nested = outline, nested
        return nested

    def _is_definition(self, name: str) -> bool:
        return any(map(contains, self._definitions, repeat(name)))

    def _follow(self, name: str, seen: set[str]) -> str | None:
        if name in seen or name.count(".") > _LONGEST_CHAIN or len(seen) > 400:
            return None
        seen.add(name)
        if self._is_definition(name):
            return name
        owner, _, label = name.rpartition(".")
        for library in self._libraries:
            if (target := library.aliases.get(name)) and (found := self._follow(target, seen)):
                return found
            if name in library.modules:
                return name
            for module in library.wildcards.get(owner, ()):
                if found := self._follow(f"{module}.{label}", seen):
                    return found
        home = self._follow(owner, seen) if owner else None
        return self._follow(f"{home}.{label}", seen) if home and home != owner else None


def _beside_or_above(module: str, imported: str) -> Iterator[str]:
    """An import as a script's neighbour, or as a folder around the module that has no __init__."""
    folders, head = module.split(".")[:-1], imported.partition(".")[0]
    if folders:
        yield ".".join((*folders, imported))
    if head in folders[1:]:
        yield ".".join((*folders[: folders.index(head, 1)], imported))
