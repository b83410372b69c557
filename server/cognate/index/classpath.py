"""The libraries of one language that a workspace sees together."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from cognate.index.library import Class, Library
from cognate.index.namespace import Namespace, Unit
from cognate.text.encoder import Vectors


class Classpath:
    """Nearest first: the workspace, its dependencies, the pack. The first of a name wins."""

    def __init__(
        self, language: str, libraries: Sequence[Library], vectors: Mapping[Library, Vectors]
    ) -> None:
        self.language = language
        self.libraries = tuple(libraries)
        self.vectors = vectors
        """One unit row for each class, or zeros. A library is absent until it has been embedded."""
        self.namespace = Namespace(language, self.libraries)
        self._ancestors: dict[str, dict[str, int]] = {}

    def locate(self, name: str) -> tuple[Library, int] | None:
        """The library and row of the class with exactly this qualified name."""
        for library in self.libraries:
            if (row := library.rows.get(name)) is not None:
                return library, row
        return None

    def find(self, name: str) -> Class | None:
        """The class with this qualified name, or exported under it."""
        located = self.locate(name) or self.locate(self.namespace.defined(name) or "")
        if located:
            return located[0].classes[located[1]]
        package, _, label = name.rpartition(".")
        if self.language != "python" or not package:
            return None
        # Packages that export lazily name their classes in no import statement.
        below = [found for found in self.labelled(label) if found.name.startswith(f"{package}.")]
        return below[0] if len(below) == 1 else None

    def resolve(self, written: str, unit: Unit, within: str = "") -> Class | None:
        """The class that a file means by a name, inside its class `within`."""
        for candidate in self.namespace.candidates(written, unit, within):
            if located := self.locate(self.namespace.defined(candidate) or ""):
                return located[0].classes[located[1]]
        head, dot, rest = written.partition(".")
        if head in unit.outline.imports:
            return self.find(unit.absolute(unit.outline.imports[head]) + dot + rest)
        if self.language == "julia":  # `include` shares names without importing them.
            return self.documented(written, unit.module)
        return self._inherited(written, unit, within) if self.language == "java" else None

    def documented(self, name: str, near: str) -> Class | None:
        """The class that documentation in the package `near` means by a name."""
        if found := self.find(name):
            return found
        package, _, label = name.rpartition(".")
        parts = set(package.split(".")) - {""}
        fitting = [c for c in self.labelled(label) if parts <= set(c.name.split("."))]
        return max(fitting, key=lambda c: _shared_depth(c.package, near), default=None)

    def labelled(self, label: str) -> list[Class]:
        """Every class with this simple name."""
        named: dict[str, Class] = {}
        for library in self.libraries:
            for found in library.by_label.get(label, ()):
                named.setdefault(found.name, found)
        return list(named.values())

    def ancestors(self, start: Class) -> dict[str, int]:
        """Qualified name to distance, nearest first; a parent is at 1. Some may be unindexed."""
        if (known := self._ancestors.get(start.name)) is not None:
            return known
        distances: dict[str, int] = {}
        queue = [(start, 1)]
        for current, distance in queue:
            for supertype in current.supertypes:
                parent = self.find(supertype)
                name = parent.name if parent else supertype
                if name not in distances and name != start.name:
                    distances[name] = distance
                    if parent:
                        queue.append((parent, distance + 1))
        self._ancestors[start.name] = distances
        return distances

    def _inherited(self, written: str, unit: Unit, within: str) -> Class | None:
        """A member class of an ancestor of any class around `within`."""
        while within:
            owner = self.find(f"{unit.module}.{within}".lstrip("."))
            for ancestor in self.ancestors(owner) if owner else ():
                if found := self.find(f"{ancestor}.{written}"):
                    return found
            within = within.rpartition(".")[0]
        return None


def _shared_depth(first: str, second: str) -> int:
    pairs = zip(first.split("."), second.split("."), strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
