"""Where a workspace's Java libraries are: the local Maven and Gradle caches, or a setting."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from cognate import CognateError
from cognate.workspace.dependencies.build_files import Artifact, named_artifacts

_MOST_ARTIFACTS = 500


class Jar(Struct, frozen=True):
    name: str
    path: Path
    """The sources jar where there is one."""
    documentation: str = ""
    """The address of its API pages."""
    is_direct: bool = True
    """The build names it; otherwise one of the build's libraries does."""


def cached_jars(artifacts: Iterable[Artifact]) -> tuple[list[Jar], list[str]]:
    """The jars of these artifacts and of what they bring, and the names of those not found."""
    queue = [(artifact, True) for artifact in artifacts]
    jars, absent, seen = [], [], set[str]()
    for artifact, is_direct in queue:
        name = f"{artifact.group}:{artifact.name}"
        if name in seen or len(seen) >= _MOST_ARTIFACTS:
            continue
        seen.add(name)
        version, files = _files_of(artifact)
        stem = f"{artifact.name}-{version}"
        if path := files.get(f"{stem}-sources.jar") or files.get(f"{stem}.jar"):
            pages = f"https://javadoc.io/doc/{artifact.group}/{artifact.name}/{version}/"
            jars.append(Jar(name, path, pages, is_direct))
        elif is_direct and not files:
            absent.append(name)
        try:
            if pom := files.get(f"{stem}.pom"):
                queue += ((brought, False) for brought in named_artifacts(pom, inherited_only=True))
        except CognateError:
            continue
    return jars, absent


def listed_jars(entry: str) -> Iterator[Jar]:
    """The jar that a setting names, or those below the folder that it names."""
    path = Path(os.path.expanduser(entry))  # noqa: PTH111  # pathlib raises for an unknown user.
    if not os.path.exists(path):  # noqa: PTH110
        raise CognateError("there is no such file or folder")
    for jar in sorted(path.rglob("*.jar")) if path.is_dir() else [path]:
        has_sources = (sources := jar.with_name(f"{jar.stem}-sources.jar")).is_file()
        if not jar.stem.endswith("-javadoc") and not (jar.is_symlink() and path.is_dir()):
            yield Jar(jar.stem.removesuffix("-sources"), sources if has_sources else jar)


def _files_of(artifact: Artifact) -> tuple[str, dict[str, Path]]:
    """The stated version if it is cached, or else the newest one that has a jar."""
    gradle = Path(os.environ.get("GRADLE_USER_HOME") or Path.home() / ".gradle")
    homes = {
        Path.home().joinpath(".m2/repository", *artifact.group.split("."), artifact.name): "*/*",
        gradle / "caches/modules-2/files-2.1" / artifact.group / artifact.name: "*/*/*",
    }
    versions: dict[str, dict[str, Path]] = {}
    for home, pattern in homes.items():
        with suppress(OSError):
            for file in sorted(home.glob(pattern)):
                versions.setdefault(file.relative_to(home).parts[0], {})[file.name] = file

    def preference(version: str) -> tuple[bool, bool, list[int]]:
        has_jar = any(name.endswith(".jar") for name in versions[version])
        return has_jar, version == artifact.version, [int(n) for n in re.findall(r"\d+", version)]

    best = max(sorted(versions), key=preference, default="")
    return best, versions.get(best, {})
