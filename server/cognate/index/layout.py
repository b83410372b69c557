"""What a file's place in the tree says: its module, and whether it is a test."""

import os
import re
from collections import Counter
from collections.abc import Mapping

from cognate.index.namespace import Unit
from cognate.languages.facts import Outline

_TEST_PATH = re.compile(
    r"(?:^|/)(?:tests(?:[_-]\w+)?|\w+[_-]tests|testFixtures|src/test|src/it)/|^test/"
    r"|(?:^|/)(?:test_[^/]*|[^/]*_test|tests|conftest)\.py$|Tests?\.java$"
)


def place(language: str, roots: tuple[str, ...], outlines: Mapping[str, Outline]) -> list[Unit]:
    """Give each file, in order of path, the module that qualifies its names."""
    paths = sorted(outlines)
    if language == "python":
        modules = _python_modules(roots, paths)
    elif language == "julia":
        modules = _julia_modules(paths, outlines)
    else:
        modules = [outlines[path].package for path in paths]
    return [Unit(path, module, outlines[path]) for path, module in zip(paths, modules, strict=True)]


def longer_names(unit: Unit, roots: tuple[str, ...]) -> set[str]:
    """A Python module as it is imported from the workspace's top folder, or from above `src`."""
    whole = _relative(unit.path, roots).rpartition(".")[0].replace("/", ".")
    whole = whole.removesuffix(".__init__")
    if not whole.endswith(f".{unit.module}"):
        return set()
    from_src = f"src.{unit.module}"
    return {whole, from_src} if whole.endswith(f".{from_src}") else {whole}


def is_test(path: str, roots: tuple[str, ...]) -> bool:
    return _TEST_PATH.search(_relative(path, roots)) is not None


def _relative(path: str, roots: tuple[str, ...]) -> str:
    root = next((root for root in roots if path.startswith(root.rstrip(os.sep) + os.sep)), None)
    inside = path[len(root) :] if root else path.rpartition(os.sep)[2]
    return inside.replace(os.sep, "/").lstrip("/")


def _python_modules(roots: tuple[str, ...], paths: list[str]) -> list[str]:
    """A module is named from its outermost package, or by its whole path if that name is taken."""
    packages = {
        p.rpartition(os.sep)[0] for p in paths if p.endswith(("__init__.py", "__init__.pyi"))
    }
    roots = tuple(r.rpartition(os.sep)[0] or os.sep if r in packages else r for r in roots)
    short, whole = [], []
    for path in paths:
        parts = _relative(path, roots).rpartition(".")[0].split("/")
        first = len(parts) - 1 - parts[::-1].index("src", 1) + 1 if "src" in parts[:-1] else 0
        folder, outermost = path, first
        for depth in range(len(parts) - 2, first - 1, -1):
            folder = folder.rpartition(os.sep)[0]
            outermost = depth if folder in packages else outermost
        parts = parts[:-1] if parts[-1] == "__init__" else parts
        short.append(".".join(parts[first if first else outermost :]))
        whole.append(".".join(parts))
    taken = Counter(short)
    return [name if taken[name] == 1 else other for name, other in zip(short, whole, strict=True)]


def _julia_modules(paths: list[str], outlines: Mapping[str, Outline]) -> list[str]:
    """Files under a package's src/ are included into the module that is named after it."""
    source = f"{os.sep}src{os.sep}"
    packages = {
        path.rpartition(source)[0]: outlines[path].package
        for path in reversed(paths)
        if path.endswith(f"{source}{outlines[path].package}.jl")
    }
    return [
        packages.get(path.rpartition(source)[0])
        or outlines[path].package
        or path.rpartition(os.sep)[2].rpartition(".")[0]
        for path in paths
    ]
