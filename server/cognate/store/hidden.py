"""The suggestions that the user has hidden with "Not this", as entries of the `hidden` setting.

Each is a file of its own, so two windows need no lock and a kill cannot harm the others.
"""

import os
from contextlib import suppress
from pathlib import Path

from cognate import CognateError
from cognate.store.cache import data_folder, digest


def entries() -> list[str]:
    found = []
    for path in (data_folder() / "hidden").glob("*.txt"):
        with suppress(OSError, UnicodeDecodeError):
            found.append(path.read_text(encoding="utf-8"))
    return sorted(filter(None, found))


def stamp() -> frozenset[tuple[str, int]]:
    """Cheap. It changes whenever the entries do."""
    try:
        with os.scandir(data_folder() / "hidden") as files:
            return frozenset((file.name, file.stat().st_size) for file in files)
    except OSError:
        return frozenset()


def hide(entry: str) -> None:
    path = _file(entry)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.write_text(entry, encoding="utf-8")
    except OSError as error:
        raise CognateError(f"Cannot save that choice: {error.strerror} ({path.parent}).") from error


def restore(entry: str) -> None:
    path = _file(entry)
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise CognateError(f"Cannot delete {path}: {error.strerror}.") from error


def _file(entry: str) -> Path:
    return data_folder() / "hidden" / f"{digest(entry.encode())}.txt"
