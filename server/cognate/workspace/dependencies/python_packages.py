"""Where a workspace's Python packages are installed."""

import os
import site
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from cognate.workspace.discovery import canonical, is_inside


class Environment(Struct, frozen=True):
    description: str
    """The interpreter or folder, for people."""
    search_path: tuple[str, ...]


def read_environment(roots: Sequence[str], *, trusted: bool) -> Environment:
    """The workspace's own environment, else the active one, else Cognate's. Nothing is run."""
    marks = (m for root in roots for m in sorted(Path(root).glob("*/pyvenv.cfg")))
    own = [mark.parent for mark in marks]
    active = [Path(os.environ[v]) for v in ("VIRTUAL_ENV", "CONDA_PREFIX") if os.environ.get(v)]
    for prefix in (*own, *active):
        layouts = ("lib/*/site-packages", "Lib/site-packages")
        folders = [canonical(folder) for layout in layouts for folder in prefix.glob(layout)]
        if not trusted and prefix in own:
            folders = [f for f in folders if any(is_inside(f, root) for root in roots)]
        if folders:
            return Environment(str(prefix), tuple(sorted(set(folders))))
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    return Environment(sys.executable, tuple(map(canonical, folders)))


def ask_interpreter(python: str) -> Environment:
    """Run an interpreter that the user chose, for its search path. Call this in a worker."""
    import shutil

    import jedi

    executable = shutil.which(os.path.expanduser(python)) or python  # noqa: PTH111
    search_path = jedi.create_environment(executable, safe=False).get_sys_path()
    folders = [canonical(folder) for folder in search_path if folder and Path(folder).is_dir()]
    return Environment(python, tuple(f for f in folders if not Path(f, "os.py").exists()))


def find_packages(imports: Iterable[str], environment: Environment) -> dict[str, Path]:
    """The package folder or module file behind each dotted import, by its dotted name."""
    packages = {}
    heads = {tuple(name.split(".")[:4]) for name in imports}
    for parts in sorted(h for h in heads if h[0] and h[0] not in sys.stdlib_module_names):
        if parts[0] in packages:
            continue
        for folder in environment.search_path:
            with suppress(OSError):  # An unreadable folder, or a name too long for a file.
                if found := _outermost_package(Path(folder), parts):
                    packages[found[0]] = found[1]
                    break
    return packages


def _outermost_package(path: Path, parts: tuple[str, ...]) -> tuple[str, Path] | None:
    """A namespace package is entered, so that `google.cloud.storage` brings nothing else."""
    for depth, part in enumerate(parts, 1):
        path, name = path / part, ".".join(parts[:depth])
        if not part.isidentifier() or path.is_symlink():
            return None
        if (path / "__init__.py").is_file() or (path / "__init__.pyi").is_file():
            return name, path
        if (module := path.with_suffix(".py")).is_file() and not module.is_symlink():
            return name, module
        if not path.is_dir():
            break
    return None
