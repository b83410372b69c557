"""What a word in code refers to."""

from msgspec import Struct

from cognate.index.library import Class
from cognate.index.namespace import Unit
from cognate.languages.facts import Definition, Kind
from cognate.languages.scopes import FILE, latest
from cognate.languages.source import Region, Source, Word
from cognate.workspace.snapshot import Snapshot

_MOST_ANCESTORS = 8


class Meaning(Struct, frozen=True):
    named: Class | None = None
    """The class that the word names."""
    source: Source | None = None
    bindings: tuple[Definition, ...] = ()
    """Where `source` binds the name, the binding in force first."""


def class_meaning(snapshot: Snapshot, found: Class, at_hand: Source | None = None) -> Meaning:
    """A class with its definition, where it has a source file."""
    path = found.location.path
    source = at_hand if at_hand and at_hand.path == path else snapshot.sources.at(path)
    scope = _scope_of(source, found) if source else None
    if source is None or scope is None:
        return Meaning(found)
    return Meaning(found, source, (source.definitions[scope],))


class Resolver:
    """Resolves the words of one source file."""

    def __init__(self, snapshot: Snapshot, source: Source) -> None:
        self._snapshot, self._source = snapshot, source
        self._view = snapshot.views[source.language.name]
        self._classpath = self._view.classpath
        self._is_following = False

    def meaning(self, word: Word) -> Meaning:
        source = self._source
        scope = source.scopes.innermost(word.offset)
        if definition := source.defined_at(word.offset):
            return self._bound(
                source, source.scopes.bindings(definition.scope, word.text), word.offset
            )
        if word.region is Region.KEY or source.is_keyword_argument(word):
            return Meaning()
        line = source.line(word.line)
        is_called = line.startswith("(", word.column + len(word.text))
        names = (*word.qualifiers, word.text)
        if names[:-1] == ("",) and line.endswith("super().", 0, word.column):
            names = ("super", word.text)
        meaning = self.dotted(names, scope, word.offset)
        return _used_as(meaning, is_function=is_called or line.endswith("::", 0, word.column))

    def declared_class(self, source: Source, definition: Definition) -> Class | None:
        """The indexed class that a class definition or a constructor declares."""
        outer = source.scopes.dotted_name(definition.scope)
        is_constructor = definition.kind == Kind.FUNCTION and bool(outer)
        if is_constructor and outer.rpartition(".")[2] != definition.name:
            return None
        # A function at the top of a file that has a class's name is a Julia outer constructor.
        parts = self.unit(source).module, outer, "" if is_constructor else definition.name
        located = self._classpath.locate(".".join(filter(None, parts)))
        return located[0].classes[located[1]] if located else None

    def class_of(self, meaning: Meaning) -> Class | None:
        """The class of a variable, or of what a function returns."""
        if not meaning.source or not meaning.bindings:
            return None
        source, first = meaning.source, meaning.bindings[0]
        typed = (binding for binding in meaning.bindings if binding.type)
        definition = next(typed, first) if first.kind == Kind.FIELD else first
        if not definition.type:
            return None
        within = source.scopes.dotted_name(definition.scope)
        if found := self._classpath.resolve(definition.type, self.unit(source), within):
            return found
        if definition.kind == Kind.FUNCTION or source is not self._source or self._is_following:
            return None
        self._is_following = True  # `x = f()`: what `f` says that it returns, one step only.
        scope = source.scopes.innermost(definition.offset)
        callee = self.dotted(tuple(definition.type.split(".")), scope, definition.start - 1)
        is_function = callee.bindings and callee.bindings[0].kind == Kind.FUNCTION
        found = self.class_of(callee) if is_function else None
        self._is_following = False
        return found

    def unit(self, source: Source) -> Unit:
        """A file in its place, with the imports that it has right now."""
        outline = source.facts.outline
        if indexed := self._view.units.get(source.path):
            return Unit(source.path, indexed.module, outline)
        modules = (m for lib in self._classpath.libraries if (m := lib.module_of.get(source.path)))
        return Unit(source.path, outline.package or next(modules, ""), outline)

    def dotted(self, names: tuple[str, ...], scope: int, offset: int) -> Meaning:
        """What `a.b.c` means at an offset in a scope."""
        source, (*qualifiers, name) = self._source, names
        if not names[0]:
            return Meaning()
        if not qualifiers and (bindings := source.scopes.visible(name, scope)):
            is_import = bindings[0].scope == FILE and name in source.facts.outline.imports
            if not is_import and name not in source.facts.outline.aliases:
                return self._bound(source, bindings, offset)
        if len(names) == 2 and names[0] in (*source.language.own_instance, "super"):
            return self._own_member(scope, name)
        if not qualifiers or not self._is_variable(names[0], scope):
            written, unit = ".".join(names), self.unit(source)
            if found := self._classpath.resolve(written, unit, source.scopes.dotted_name(scope)):
                return class_meaning(self._snapshot, found, source)
            if (top_level := self._top_level(written, unit)).bindings:
                return top_level
        if not qualifiers and not source.language.sees_members:
            return Meaning()
        if not qualifiers:
            if imported := source.facts.outline.imports.get(name):
                return self._member(self._classpath.find(imported.rpartition(".")[0]), name)
            return self._own_member(scope, name)
        owner = _used_as(self.dotted(tuple(qualifiers), scope, offset), is_function=False)
        if (declared := self._declared_member(owner, name)).bindings:
            return declared
        return self._member(owner.named or self.class_of(owner), name)

    def _is_variable(self, name: str, scope: int) -> bool:
        bindings = self._source.scopes.visible(name, scope)
        is_alias = name in self._source.facts.outline.aliases
        return bool(bindings) and bindings[0].kind > Kind.FUNCTION and not is_alias

    def _bound(self, source: Source, bindings: list[Definition], offset: int) -> Meaning:
        current = latest(bindings, offset)
        if current.kind <= Kind.FUNCTION and (found := self.declared_class(source, current)):
            return (
                Meaning(found, source, (current,))
                if current.kind == Kind.CLASS
                else class_meaning(self._snapshot, found, source)
            )
        return Meaning(
            None, source, (current, *(other for other in bindings if other is not current))
        )

    def _top_level(self, written: str, unit: Unit) -> Meaning:
        """A function or constant of another module."""
        namespace, libraries = self._classpath.namespace, self._classpath.libraries
        for candidate in namespace.candidates(written, unit):
            module, _, name = (namespace.defined(candidate) or candidate).rpartition(".")
            for library in libraries:
                path = library.functions.get(f"{module}.{name}") or library.modules.get(module)
                source = self._file(path) if path else None
                if source and (bindings := source.scopes.bindings(FILE, name)):
                    return self._bound(source, bindings, 0)
        return Meaning()

    def _own_member(self, scope: int, name: str) -> Meaning:
        source = self._source
        if (owner := source.scopes.enclosing_class(scope)) == FILE:
            return Meaning()
        if bindings := source.scopes.bindings(owner, name):
            return self._bound(source, bindings, 0)
        return self._member(self.declared_class(source, source.definitions[owner]), name)

    def _member(self, owner: Class | None, name: str) -> Meaning:
        if owner is None:
            return Meaning()
        ancestors = map(
            self._classpath.find, list(self._classpath.ancestors(owner))[:_MOST_ANCESTORS]
        )
        for found in filter(None, (owner, *ancestors)):
            if found is owner or name.startswith("_") or name in (*found.methods, *found.fields):
                declared = self._declared_member(
                    class_meaning(self._snapshot, found, self._source), name
                )
                if declared.bindings:
                    return declared
        return Meaning()

    def _declared_member(self, owner: Meaning, name: str) -> Meaning:
        if owner.source and owner.bindings and owner.bindings[0].kind == Kind.CLASS:
            inside = owner.source.scopes.innermost(owner.bindings[0].offset)
            if members := owner.source.scopes.bindings(inside, name):
                return self._bound(owner.source, members, 0)
        return Meaning()

    def _file(self, path: str) -> Source | None:
        return self._source if path == self._source.path else self._snapshot.sources.at(path)


def _used_as(meaning: Meaning, *, is_function: bool) -> Meaning:
    """In Java a field and a method may share a name."""
    if meaning.source is None or not meaning.source.language.sees_members:
        return meaning
    fitting = tuple(b for b in meaning.bindings if (b.kind == Kind.FUNCTION) == is_function)
    return Meaning(meaning.named, meaning.source, fitting or meaning.bindings)


def _scope_of(source: Source, found: Class) -> int | None:
    scopes, label = source.scopes, found.label
    named = (i for i in scopes.indexes if source.definitions[i].name == label)
    return next((i for i in named if scopes.dotted_name(i) == found.short_name), None)
