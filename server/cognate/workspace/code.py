"""The workspace's own source files, as one library for each language."""

from collections.abc import Mapping, Sequence

from cognate.index.builder import LibraryBuilder
from cognate.index.layout import place
from cognate.index.library import Library, Role
from cognate.index.namespace import Unit
from cognate.languages.facts import Outline


class Code:
    """The files of one language. It rebuilds their library only when something has changed."""

    def __init__(self, language: str, roots: tuple[str, ...]) -> None:
        self.language = language
        self.units: Mapping[str, Unit] = {}
        self._roots = roots
        self._outlines: dict[str, Outline] = {}
        self._builder = LibraryBuilder("workspace", language, Role.WORKSPACE, roots)
        self._built: tuple[list[Library], Library] | None = None

    def change(self, outlines: Mapping[str, Outline | None]) -> None:
        """None removes a file."""
        changed = {p: o for p, o in outlines.items() if o != self._outlines.get(p)}
        if not changed:
            return
        keeps_places = all(
            outline and path in self.units and outline.package == self.units[path].outline.package
            for path, outline in changed.items()
        )
        for path, outline in changed.items():
            if outline:
                self._outlines[path] = outline
            else:
                del self._outlines[path]
        if keeps_places:
            edited = {p: Unit(p, self.units[p].module, self._outlines[p]) for p in changed}
            self.units = {**self.units, **edited}
        else:
            self.units = {u.path: u for u in place(self.language, self._roots, self._outlines)}
        self._built = None

    def library(self, others: Sequence[Library]) -> Library:
        if self._built is None or self._built[0] != others:
            self._built = list(others), self._builder.build(list(self.units.values()), others)
        return self._built[1]
