"""One package or jar as a library, kept in memory and in the cache until its files change."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from cognate import CognateError
from cognate.index.builder import LibraryBuilder
from cognate.index.library import Library, Role
from cognate.index.namespace import Unit
from cognate.index.packs import load_pack
from cognate.languages.facts import Outline, Trait
from cognate.languages.registry import language_of
from cognate.store.cache import content_key
from cognate.text.location import Location
from cognate.workspace.dependencies import jars
from cognate.workspace.dependencies.java_libraries import Jar
from cognate.workspace.discovery import Finder
from cognate.workspace.reading import SOURCES, Rank
from cognate.workspace.workspace import Workspace

MOST_FILES = 20_000

_NOT_API = ("tests/", "test_*.py", "conftest.py", "_vendor/", "vendored/")


class Loader:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._loaded: dict[Path, tuple[int, Library]] = {}

    def package(self, name: str, path: Path, starting: Callable[[], None]) -> Library:
        """`starting` is called before any slow work."""
        home = str(path.parents[name.count(".")])

        def units(files: list[str]) -> list[Unit]:
            return [Unit(file, _module(file, home), o) for file, o in self._outlines(files)]

        def load() -> Library:
            files = _source_files(path, "python") if path.is_dir() else [str(path)]
            return self._cached(name, "python", files, lambda: units(files), starting)

        return self._remembered(path, load)

    def jar(self, jar: Jar, starting: Callable[[], None]) -> Library:
        load = self._sources if jar.path.stem.endswith("-sources") else self._compiled
        return self._remembered(jar.path, lambda: load(jar, starting))

    def _sources(self, jar: Jar, starting: Callable[[], None]) -> Library:
        folder = jars.sources_folder(jar.path, self._workspace.cache.folder)
        if not folder.is_dir():
            starting()
            self._workspace.workers.submit(jars.unpack_sources, jar.path, folder).result()
        files = _source_files(folder, "java")

        def units() -> list[Unit]:
            return [Unit(file, o.package, o) for file, o in self._outlines(files)]

        return self._cached(jar.name, "java", files, units, starting)

    def _compiled(self, jar: Jar, starting: Callable[[], None]) -> Library:
        def units() -> list[Unit]:
            job = self._workspace.workers.submit(
                jars.compiled_outlines, jar.path, rank=Rank.DEPENDENCIES
            )
            return [Unit(page, o.package, o) for page, o in sorted(job.result().items())]

        def location(page: str) -> Location:
            return Location(url=jar.documentation + page) if jar.documentation else Location()

        library = self._cached(jar.name, "java", [str(jar.path)], units, starting)
        classes = [replace(c, location=location(c.location.path)) for c in library.classes]
        return replace(library, classes=classes)

    def _remembered(self, path: Path, load: Callable[[], Library]) -> Library:
        stamp = path.stat().st_mtime_ns
        if path not in self._loaded or self._loaded[path][0] != stamp:
            self._loaded[path] = stamp, load()
        return self._loaded[path][1]

    def _cached(
        self,
        name: str,
        language: str,
        files: Sequence[str],
        units: Callable[[], list[Unit]],
        starting: Callable[[], None],
    ) -> Library:
        stamps = [(file, (s := Path(file).stat()).st_mtime_ns, s.st_size) for file in files]
        key = content_key("index", content_key("languages", repr((name, stamps)).encode()).encode())
        if (library := self._workspace.cache.load(key, Library)) is None:
            starting()
            pack = load_pack(language)
            builder = LibraryBuilder(name, language, Role.DEPENDENCY, ())
            library = builder.build(units(), pack[:1] if pack else ())
            classes = [found for found in library.classes if not found.traits & Trait.LOCAL]
            library = replace(library, classes=classes)
            self._workspace.cache.save(key, library)
        return library

    def _outlines(self, files: list[str]) -> list[tuple[str, Outline]]:
        results = dict(self._workspace.reader.read(SOURCES, files, {}, Rank.DEPENDENCIES))
        return [(file, o) for file in files if isinstance(o := results[file], Outline)]


def _source_files(folder: Path, language: str) -> list[str]:
    found = Finder([str(folder)], _NOT_API).files()
    files = [file for file in found if (own := language_of(file)) and own.name == language]
    if len(files) > MOST_FILES:
        raise CognateError(f"it has more than {MOST_FILES:,} files")
    return sorted(files)


def _module(file: str, home: str) -> str:
    relative = file[len(home) + 1 :].rpartition(".")[0]
    return relative.replace(os.sep, ".").removesuffix(".__init__")
