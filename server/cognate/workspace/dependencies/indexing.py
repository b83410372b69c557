"""Which libraries a workspace uses, judged by its imports and build files."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path

from cognate import CognateError
from cognate.index.library import Library
from cognate.index.namespace import Unit
from cognate.store.progress import Report
from cognate.store.settings import Settings
from cognate.workspace.dependencies import jars, python_packages
from cognate.workspace.dependencies.build_files import BUILD_FILES, Artifact, named_artifacts
from cognate.workspace.dependencies.java_libraries import Jar, cached_jars, listed_jars
from cognate.workspace.dependencies.loading import Loader
from cognate.workspace.dependencies.python_packages import Environment
from cognate.workspace.discovery import is_inside
from cognate.workspace.workspace import Workspace

_MOST_HOMES = 50
_Load = Callable[[Callable[[], None]], Library]


class Dependencies:
    def __init__(self, workspace: Workspace) -> None:
        self.environment: Environment | None = None
        """The one whose packages were last looked for."""
        self.missing: dict[str, str] = {}
        """Each dependency that could not be indexed, with the reason."""
        self.uninstalled: list[str] = []
        """The Python packages that are imported, but are not in the environment."""
        self._workspace, self._trusted = workspace, workspace.trusted
        self._loader = Loader(workspace)
        self._asked: dict[str, Environment] = {}
        self._packages_in: dict[Path, set[str]] = {}

    def libraries(self, open_imports: Iterable[str], report: Report) -> dict[str, list[Library]]:
        """By language. `open_imports` are Python imports of notebooks and other open text."""
        snapshot, self.missing = self._workspace.snapshot, {}
        units = {language: view.units for language, view in snapshot.views.items()}
        found = {}
        if "python" in units and snapshot.settings.dependencies:
            found["python"] = self._python(units["python"], open_imports, snapshot.settings, report)
        if "java" in units and snapshot.settings.dependencies:
            jars_used = self._jars(units["java"], snapshot.settings)
            loads = {jar.name: partial(self._loader.jar, jar) for jar in jars_used}
            own = snapshot.views["java"].classpath.libraries[0]
            found["java"] = _without_releases_of(own, self._load(loads, report))
        return {language: libraries for language, libraries in found.items() if libraries}

    def _python(
        self, units: Mapping[str, Unit], more: Iterable[str], settings: Settings, report: Report
    ) -> list[Library]:
        environment = self.environment = self._environment(settings.python)
        own = {unit.module.partition(".")[0] for unit in units.values()}
        homes = sorted({unit.home for unit in units.values()}, key=lambda home: (len(home), home))
        self._workspace.inference.search_in((*homes[:_MOST_HOMES], *environment.search_path))

        def load(imports: Iterable[str]) -> list[Library]:
            foreign = {name for name in imports if name.partition(".")[0] not in own}
            packages = python_packages.find_packages(foreign, environment).items()
            return self._load({n: partial(self._loader.package, n, p) for n, p in packages}, report)

        imports = {*_imports(units), *more}
        direct = load(imports)
        known = {*own, *sys.stdlib_module_names, ""}
        known.update(name.partition(".")[0] for name in (*self.missing, *(d.name for d in direct)))
        self.uninstalled = sorted({name.partition(".")[0] for name in imports} - known)
        return load({*imports, *(_re_exported(name, direct) for name in imports)})

    def _environment(self, python: str) -> Environment:
        if python and python not in self._asked and self._trusted:
            try:
                job = self._workspace.workers.submit(python_packages.ask_interpreter, python)
                self._asked[python] = job.result()
            except CognateError as error:
                self.missing[python] = f"this interpreter does not run ({error})"
                self._workspace.tell([f"The Python interpreter {python} does not run."])
        roots = self._workspace.roots
        return self._asked.get(python) or python_packages.read_environment(
            roots, trusted=self._trusted
        )

    def _jars(self, units: Mapping[str, Unit], settings: Settings) -> list[Jar]:
        found, absent = cached_jars(self._artifacts(units))
        self.missing |= dict.fromkeys(absent, "it is in neither the Maven nor the Gradle cache")
        for entry in settings.java_libraries:
            try:
                found += listed_jars(entry)
            except CognateError as error:
                self.missing[entry] = str(error)
                self._workspace.tell([f"Skipped the Java library {entry}: {error}."])
        unopened = [j.path for j in found if not j.is_direct and j.path not in self._packages_in]
        for path, packages in self._workspace.workers.map(jars.packages_in, unopened, batch=16):
            self._packages_in[path] = packages if isinstance(packages, set) else set()
        imports = _imports(units)
        used = imports | {name.rpartition(".")[0] for name in imports}
        return [j for j in found if j.is_direct or not used.isdisjoint(self._packages_in[j.path])]

    def _artifacts(self, units: Mapping[str, Unit]) -> Iterator[Artifact]:
        roots = self._workspace.roots
        folders = {Path(root) for root in roots}
        for folder in {Path(path).parent for path in units}:
            while folder not in folders and any(is_inside(str(folder), root) for root in roots):
                folders.add(folder)
                folder = folder.parent
        for file in sorted(folder / name for folder in folders for name in BUILD_FILES):
            try:
                if file.is_file() and file.resolve() == file:
                    yield from named_artifacts(file)
            except (CognateError, OSError) as error:
                self.missing[str(file)] = str(error)

    def _load(self, loads: Mapping[str, _Load], report: Report) -> list[Library]:
        libraries = []
        for done, (name, load) in enumerate(loads.items()):
            try:
                libraries.append(load(partial(report, done, len(loads))))
            except (CognateError, OSError) as error:
                self.missing[name] = str(error)
                self._workspace.tell([f"Skipped the dependency {name}: {error}."])
        return libraries


def _imports(units: Mapping[str, Unit]) -> set[str]:
    return {name for unit in units.values() for name in unit.outline.imported}


def _without_releases_of(own: Library, libraries: list[Library]) -> list[Library]:
    """A module's build file may name its sibling, whose cached jar has classes since removed."""
    return [lib for lib in libraries if 2 * len(own.rows.keys() & lib.rows.keys()) <= len(lib.rows)]


def _re_exported(name: str, libraries: list[Library]) -> str:
    """Where a name leads when a package only passes it on from another."""
    for library in libraries:
        for _ in range(8):
            name = library.aliases.get(name, name)
    return name
