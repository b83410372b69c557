"""The types of Python variables that syntax cannot tell, asked of jedi in one worker."""

import sys
import threading
import warnings
from collections import OrderedDict
from concurrent.futures import Future
from functools import cache
from pathlib import Path

from cognate.languages.facts import Definition
from cognate.languages.source import Source
from cognate.store.workers import Workers
from cognate.workspace.discovery import canonical, is_inside

_readable: list[str] = []
"""In the worker: the folders whose sources jedi may open."""
_KEPT = 5000
_PATIENCE_SECONDS = 10


class Inference:
    def __init__(self, cache_folder: Path) -> None:
        self._cache_folder = cache_folder
        self._worker = Workers(1, linger=2.5)
        self._lock = threading.Lock()
        self._search_path: tuple[str, ...] = ()
        self._answers: OrderedDict[tuple[str, int, str, str], Future[str]] = OrderedDict()

    def search_in(self, search_path: tuple[str, ...]) -> None:
        if search_path != self._search_path:
            self._search_path = search_path
            self.forget()

    def forget(self) -> None:
        """The files that the answers came from have changed."""
        with self._lock:
            self._answers.clear()

    def class_of(self, source: Source, variable: Definition) -> Future[str]:
        """The qualified name of the one class that a variable is an instance of, or nothing."""
        line, column = source.position(variable.offset)
        key = source.path, line, variable.name, source.line(line)
        with self._lock:
            if key not in self._answers:
                self._answers[key] = self._worker.submit(
                    _infer,
                    self._cache_folder,
                    self._search_path,
                    (source.path, source.text, line + 1, column),
                    timeout=_PATIENCE_SECONDS,
                )
                if len(self._answers) > _KEPT:
                    self._answers.popitem(last=False)
            return self._answers[key]

    def close(self) -> None:
        self._worker.close()


def _infer(
    cache_folder: Path, search_path: tuple[str, ...], place: tuple[str, str, int, int]
) -> str:
    import jedi

    path, text, line, column = place
    jedi.settings.cache_directory = str(cache_folder / "jedi")
    jedi.settings.auto_import_modules = []
    project, environment = _project(search_path)
    _readable[:] = map(
        canonical, (*search_path, *sys.path, str(Path(path).parent), str(cache_folder))
    )
    script = jedi.Script(text, path=path, project=project, environment=environment)
    names = {v.full_name for v in script.infer(line, column) if v.type == "instance"}
    names -= {None, "builtins.NoneType", "types.NoneType"}
    return str(names.pop()) if len(names) == 1 else ""


@cache
def _project(search_path: tuple[str, ...]) -> tuple[object, object]:
    """jedi reads the folders as text. It starts no interpreter and loads no extension from them."""
    import sysconfig

    import jedi

    warnings.simplefilter("ignore")  # It warns of each extension that it does not load.
    sys.addaudithook(_refuse_outside_sources)
    library = sysconfig.get_path("stdlib")
    project = jedi.Project(library, sys_path=[*search_path, library], load_unsafe_extensions=False)
    return project, jedi.InterpreterEnvironment()


def _refuse_outside_sources(event: str, arguments: tuple[object, ...]) -> None:
    """jedi would follow a workspace's links, and its changes to `sys.path`, anywhere."""
    if event == "open" and (name := str(arguments[0])).endswith((".py", ".pyi", ".zip", ".egg")):
        path = canonical(name)
        if not any(is_inside(path, folder) for folder in _readable):
            raise FileNotFoundError(name)
