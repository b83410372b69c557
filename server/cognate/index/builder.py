"""Outlines to a library."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from cognate.index.layout import is_test, longer_names
from cognate.index.library import Class, Library, Role
from cognate.index.namespace import Namespace, Unit
from cognate.languages.facts import ClassFacts, Trait
from cognate.text.location import Location

_MOST_CHANGED_WORDS = 50
_ROOT_TYPES = frozenset({"builtins.object", "java.lang.Object", "typing.Generic"})


class LibraryBuilder:
    """Builds a library again and again, resolving only the files whose answer may have changed."""

    def __init__(self, name: str, language: str, role: Role, roots: tuple[str, ...]) -> None:
        self._name, self._language, self._role, self._roots = name, language, role, roots
        self._basis: tuple[_Names, list[Library]] | None = None
        self._resolved: dict[str, _Resolved] = {}

    def build(self, units: Sequence[Unit], others: Sequence[Library]) -> Library:
        """`others` are the libraries that its code may refer to."""
        names = _declared_names(self._language, units, self._roots)
        known = self._still_valid(names, list(others))
        namespace = Namespace(self._language, [names, *others])
        resolved = {}
        for unit in units:
            earlier = known.get(unit.path)
            is_current = earlier is not None and earlier.unit == unit
            resolved[unit.path] = (
                earlier if earlier and is_current else self._resolve(unit, namespace)
            )
        self._basis, self._resolved = (names, list(others)), resolved

        classes: dict[str, Class] = {}
        contexts: defaultdict[str, list[bytes]] = defaultdict(list)
        uses: Counter[str] = Counter()
        for file in resolved.values():
            for found in file.classes:
                classes.setdefault(found.name, found)
            for name, packed in file.contexts:
                contexts[name].append(packed)
            for name, count in file.uses:
                uses[name] += count
        return Library(
            self._name,
            self._language,
            self._role,
            [classes[name] for name in sorted(classes)],
            aliases=names.aliases,
            wildcards=names.wildcards,
            modules=names.modules,
            functions=names.functions,
            contexts={name: b"".join(parts) for name, parts in contexts.items()},
            uses=dict(uses),
        )

    def _still_valid(self, names: "_Names", others: list[Library]) -> dict[str, "_Resolved"]:
        """The earlier results that use no word whose meaning may have changed."""
        if self._basis is None or self._basis[1] != others:
            return {}
        words = _changed_words(self._basis[0], names)
        if words is None:
            return {}
        if not words:
            return self._resolved
        wanted = [f".{word}." for word in words]
        return {
            path: file
            for path, file in self._resolved.items()
            if not any(map(file.words.__contains__, wanted))
        }

    def _resolve(self, unit: Unit, namespace: Namespace) -> "_Resolved":
        outline = unit.outline
        written = {*outline.contexts, *outline.uses}
        for facts in outline.classes:
            written.update(facts.references, facts.see_also)
        meant = {name: found for name in written if (found := namespace.resolve(name, unit))}
        test = Trait.TEST.value if outline.classes and is_test(unit.path, self._roots) else 0
        classes = [
            Class(
                name=(name := _qualified(unit, facts.name)),
                package=unit.module,
                traits=facts.traits | test,
                supertypes=_supertypes(facts, unit, namespace),
                methods=facts.methods,
                fields=facts.fields,
                parameters=facts.parameters,
                summary=facts.summary,
                references=_documented(facts.references, name, meant),
                see_also=_documented(facts.see_also, name, meant),
                location=Location(unit.path, facts.line, facts.column),
            )
            for facts in outline.classes
        ]
        supertypes = (name for facts in outline.classes for name in facts.supertypes)
        used = (unit.module, *written, *supertypes, *outline.wildcards)
        return _Resolved(
            unit,
            f".{'.'.join(used)}.{'.'.join(outline.imports.values())}.",
            classes,
            [(meant[name], packed) for name, packed in outline.contexts.items() if name in meant],
            [(meant[name], count) for name, count in outline.uses.items() if name in meant],
        )


class _Names(Struct):
    rows: set[str]
    functions: dict[str, str]
    modules: dict[str, str]
    aliases: dict[str, str]
    wildcards: dict[str, tuple[str, ...]]


class _Resolved(Struct, gc=False):
    unit: Unit
    words: str
    """Each part of every name that was resolved, between dots."""
    classes: list[Class]
    contexts: list[tuple[str, bytes]]
    uses: list[tuple[str, int]]


def _changed_words(before: _Names, after: _Names) -> set[str] | None:
    """The last parts of the names that came or went, and their aliases. None for too many."""
    if before.wildcards != after.wildcards:
        return None
    changed = before.rows ^ after.rows
    changed |= before.functions.keys() ^ after.functions.keys()
    changed |= before.modules.keys() ^ after.modules.keys()
    if before.aliases != after.aliases:
        changed |= {name for name, _ in before.aliases.items() ^ after.aliases.items()}
    words: set[str] = set()
    while fresh := {name.rpartition(".")[2] for name in changed} - words:
        words |= fresh
        wholesale = (module for modules in after.wildcards.values() for module in modules)
        if len(words) > _MOST_CHANGED_WORDS or any(fresh & {*m.split(".")} for m in wholesale):
            return None
        aliases = after.aliases.items()
        changed = {alias for alias, target in aliases if not fresh.isdisjoint(target.split("."))}
    return words


def _declared_names(language: str, units: Sequence[Unit], roots: tuple[str, ...]) -> _Names:
    names = _Names(set(), {}, {}, {}, {})
    for unit in units:
        outline = unit.outline
        names.rows.update([_qualified(unit, facts.name) for facts in outline.classes])
        for function in outline.functions:
            names.functions.setdefault(_qualified(unit, function), unit.path)
        if language == "python":
            names.modules[unit.module] = unit.path
            for name in sorted(longer_names(unit, roots)):
                names.aliases.setdefault(name, unit.module)
            for alias, written in outline.aliases.items():
                head, dot, rest = written.partition(".")
                home = unit.absolute(outline.imports.get(head) or _qualified(unit, head))
                names.aliases[_qualified(unit, alias)] = home + dot + rest
            for alias, target in outline.imports.items():
                names.aliases[_qualified(unit, alias)] = unit.absolute(target)
            if outline.wildcards:
                names.wildcards[unit.module] = tuple(map(unit.absolute, outline.wildcards))
    return names


def _qualified(unit: Unit, name: str) -> str:
    return f"{unit.module}.{name}" if unit.module else name


def _supertypes(facts: ClassFacts, unit: Unit, namespace: Namespace) -> tuple[str, ...]:
    """A supertype that no library defines keeps the name that its import gives it."""
    own, outer = _qualified(unit, facts.name), facts.name.rpartition(".")[0]
    supertypes = []
    for written in facts.supertypes:
        head, dot, rest = written.partition(".")
        imported = unit.absolute(unit.outline.imports.get(head, head)) + dot + rest
        defined = map(namespace.defined, namespace.candidates(written, unit, outer))
        supertypes.append(next((name for name in defined if name and name != own), imported))
    return tuple(n for n in dict.fromkeys(supertypes) if n != own and n not in _ROOT_TYPES)


def _documented(written: tuple[str, ...], own: str, meant: dict[str, str]) -> tuple[str, ...]:
    """Documentation names classes that its file does not import; those stay as written."""
    return tuple(n for n in dict.fromkeys(meant.get(name, name) for name in written) if n != own)
