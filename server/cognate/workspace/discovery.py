"""Which files of a workspace are read."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from pathspec import GitIgnoreSpec
from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

from cognate.books.kinds import is_document
from cognate.languages.registry import language_of
from cognate.store.decoding import decode

MOST_FILES = 100_000

_NEVER_SOURCE = frozenset({"node_modules", "__pycache__", "site-packages", "__MACOSX"})
_OUTPUT_FOLDERS = frozenset({"build", "_build", "dist", "target", "out"})
_BUILD_FILES = frozenset(
    [
        "pom.xml",
        "build.gradle",
        "build.gradle.kts",
        "build.xml",
        "setup.py",
        "pyproject.toml",
        "package.json",
        "Makefile",
        "Cargo.toml",
        ".classpath",
        ".idea",
    ]
)
_ENVIRONMENT_MARKS = frozenset({"pyvenv.cfg", "conda-meta"})

_Rules = tuple[tuple[int, GitIgnoreSpec], ...]
"""Ignore files from the innermost outward, each with the length of its folder's prefix."""


def canonical(path: str | Path) -> str:
    """The one spelling of a path, whatever links or drive-letter case led to it."""
    return re.sub(r"^[a-z]:", lambda drive: drive[0].upper(), os.path.realpath(path))


def outermost(folders: Iterable[str | Path]) -> tuple[str, ...]:
    """Canonical roots, without those that lie inside another."""
    roots = dict.fromkeys(map(canonical, folders))
    return tuple(r for r in roots if not any(r != other and is_inside(r, other) for other in roots))


def is_inside(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


class Finder:
    """Walks the roots. It follows no link, so it stays inside them and meets no cycle."""

    def __init__(self, roots: Sequence[str], exclude: Sequence[str] = ()) -> None:
        self._roots = roots
        self._exclude = _spec(exclude)

    def files(self) -> Iterator[str]:
        """Every source file and document."""
        return self._walk(lambda _: True)

    def files_at(self, paths: Iterable[str]) -> Iterator[str]:
        """Those of `files` that are among `paths` or below them, without walking the rest."""
        wanted = set(paths)
        on_the_way = {str(parent) for path in wanted for parent in Path(path).parents}

        def leads_there(path: str) -> bool:
            if path in wanted or path in on_the_way:
                return True
            while path not in on_the_way and os.sep in path:
                if (path := path.rpartition(os.sep)[0]) in wanted:
                    return True
            return False

        return self._walk(leads_there)

    def _walk(self, enters: Callable[[str], bool]) -> Iterator[str]:
        for root in self._roots:
            root_length = len(root.rstrip(os.sep)) + 1
            folders: list[tuple[str, _Rules]] = [(root, ())]
            while folders:
                folder, rules = folders.pop()
                entries = _entries(folder)
                if folder != root and not _ENVIRONMENT_MARKS.isdisjoint(entries):
                    continue
                if (ignore := entries.get(".gitignore")) and ignore.is_file(follow_symlinks=False):
                    rules = ((len(folder.rstrip(os.sep)) + 1, _read_spec(ignore.path)), *rules)
                has_build = not _BUILD_FILES.isdisjoint(entries)
                for name, entry in entries.items():
                    path = entry.path
                    if not enters(path):
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        is_output = has_build and name in _OUTPUT_FOLDERS
                        is_hidden = name.startswith(".") and name != ".contextive"
                        if is_output or is_hidden or name in _NEVER_SOURCE:
                            continue
                        if not self._ignores(path + os.sep, root_length, rules):
                            folders.append((path, rules))
                    elif (
                        entry.is_file(follow_symlinks=False)
                        and (language_of(name) or is_document(path[root_length:]))
                        and not (name.endswith(".pyi") and name[:-1] in entries)
                        and not name.startswith("._")
                        and not self._ignores(path, root_length, rules)
                    ):
                        yield path

    def _ignores(self, path: str, root_length: int, rules: _Rules) -> bool:
        if self._exclude.patterns and self._exclude.match_file(path[root_length:]):
            return True
        for length, spec in rules:
            if (verdict := spec.check_file(path[length:]).include) is not None:
                return verdict
        return False


def _entries(folder: str) -> dict[str, os.DirEntry[str]]:
    """An unreadable folder is empty, and a name that is not text is left out."""
    try:
        with os.scandir(folder) as listing:
            named = (e for e in listing if e.name.isascii() or e.name.isprintable())
            return {entry.name: entry for entry in sorted(named, key=lambda entry: entry.name)}
    except OSError:
        return {}


def _read_spec(path: str) -> GitIgnoreSpec:
    try:
        return _spec(decode(Path(path).read_bytes()).split("\n"))
    except OSError:
        return _spec(())


def _spec(lines: Iterable[str]) -> GitIgnoreSpec:
    """Like git, pass over a pattern that makes no sense. RE2 matches any other in linear time."""
    usable: list[GitIgnoreSpecPattern] = []
    for line in lines:
        try:
            usable += GitIgnoreSpec.from_lines([line], backend="simple").patterns
        except (ValueError, re.error):
            continue
    return GitIgnoreSpec(usable, backend="re2")
