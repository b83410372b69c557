"""The libraries that Maven and Gradle build files name. They are read as text, never run."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from xml.etree import ElementTree

from msgspec import Struct

from cognate import CognateError
from cognate.store.decoding import decode
from cognate.workspace.reading import content

BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts", "gradle/libs.versions.toml")

_LARGEST_BYTES = 2_000_000
_LONGEST_PART = 200
_PART = rf"\w[\w.+-]{{0,{_LONGEST_PART}}}+"
_GRADLE_STRING = re.compile(rf"""["']({_PART}):({_PART})(?::([^"':@\s]*+))?[^"'\s]*["']""")
_GRADLE_MAP = re.compile(
    rf"""group\s*[:=]\s*["']({_PART})["']\s*,\s*name\s*[:=]\s*["']({_PART})["']"""
    r"""(?:\s*,\s*version\s*[:=]\s*["']([^"']*)["'])?"""
)
_GRADLE_COMMENT = re.compile(r"^[ \t]*//.*$|^[ \t]*/\*[\s\S]*?(?:\*/|\Z)", re.M)
_GRADLE_VARIABLE = re.compile(r"""\b(\w+)\s*=\s*["']([\w.+-]+)["']""")
_PLACEHOLDER = re.compile(r"\$\{([^{}]*)\}|\$(\w+)")


class Artifact(Struct, frozen=True, order=True):
    group: str
    name: str
    version: str
    """Empty where the build leaves it to a parent, a platform or a range."""


def named_artifacts(build_file: Path, *, inherited_only: bool = False) -> list[Artifact]:
    """`inherited_only` keeps what a library's own users get too."""
    try:
        text = decode(content(str(build_file), _LARGEST_BYTES))
        if build_file.suffix in (".xml", ".pom"):
            named = list(_maven(text, inherited_only))
        else:
            named = list(_catalogue(text) if build_file.suffix == ".toml" else _gradle(text))
    except (ElementTree.ParseError, ValueError, TypeError, AttributeError, RecursionError) as error:
        raise CognateError(f"it is malformed ({error})") from error
    return [
        Artifact(group, name, version if re.fullmatch(_PART, version) else "")
        for group, name, version in named
        if re.fullmatch(_PART, group) and re.fullmatch(_PART, name)
    ]


def _maven(text: str, inherited_only: bool) -> Iterator[tuple[str, str, str]]:
    project = ElementTree.fromstring(text.lstrip())
    properties = {
        element.tag.rpartition("}")[2]: (element.text or "").strip()
        for element in project.iterfind("{*}properties/*")
    }
    for tag in ("version", "groupId"):
        own = project.findtext(f"{{*}}{tag}") or project.findtext(f"{{*}}parent/{{*}}{tag}", "")
        properties[f"project.{tag}"] = own.strip()

    def value(dependency: ElementTree.Element, tag: str) -> str:
        return _expand(dependency.findtext(f"{{*}}{tag}", "").strip(), properties)

    managed = {
        (value(entry, "groupId"), value(entry, "artifactId")): value(entry, "version")
        for entry in project.iterfind("{*}dependencyManagement/{*}dependencies/{*}dependency")
    }
    for entry in project.iterfind("{*}dependencies/{*}dependency"):
        is_passed_on = (
            value(entry, "scope") in ("", "compile") and value(entry, "optional") != "true"
        )
        if is_passed_on or not inherited_only:
            group, name = value(entry, "groupId"), value(entry, "artifactId")
            yield group, name, value(entry, "version") or managed.get((group, name), "")


def _gradle(text: str) -> Iterator[tuple[str, str, str]]:
    text = _GRADLE_COMMENT.sub("", text)
    variables = dict(_GRADLE_VARIABLE.findall(text))
    for group, name, version in (*_GRADLE_STRING.findall(text), *_GRADLE_MAP.findall(text)):
        yield group, name, _expand(version, variables)


def _catalogue(text: str) -> Iterator[tuple[str, str, str]]:
    catalogue = tomllib.loads(text)
    for entry in catalogue.get("libraries", {}).values():
        table = {"module": entry} if isinstance(entry, str) else entry
        module = table.get("module") or f"{table.get('group')}:{table.get('name')}"
        group, name, version = f"{module}::".split(":")[:3]
        stated = table.get("version", version)
        if isinstance(stated, dict):
            stated = catalogue.get("versions", {}).get(stated.get("ref"))
        yield group, name, stated if isinstance(stated, str) else ""


def _expand(text: str, values: Mapping[str, str]) -> str:
    def value(match: re.Match[str]) -> str:
        return values.get(match[1] or match[2], match[0])[:_LONGEST_PART]

    return _PLACEHOLDER.sub(value, text[:_LONGEST_PART])
