"""The one schema of settings, for the editor, `[tool.cognate]` and cognate.toml."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, field

from cognate.store import hidden
from cognate.store.decoding import decode

SETTINGS_FILES = ("pyproject.toml", "cognate.toml")
"""In a workspace's top folder; the later one wins."""

PERSONAL = frozenset({"python", "javaLibraries", "spacyPipeline", "encoderFolder"})
"""Keys that name a program or a file outside the workspace. A workspace's files cannot set them."""


class Settings(msgspec.Struct, frozen=True, rename="camel"):
    hover_related: Annotated[bool, Meta(description="Show related classes in hovers.")] = field(
        default=True, name="hover.related"
    )
    hover_concepts: Annotated[
        bool, Meta(description="Show concepts and the meanings of symbols in hovers.")
    ] = field(default=True, name="hover.concepts")
    hover_mentions: Annotated[
        bool, Meta(description="Answer on class names in comments, docstrings and Markdown.")
    ] = field(default=True, name="hover.mentions")
    lens_related: Annotated[bool, Meta(description="Show related classes above classes.")] = field(
        default=True, name="lens.related"
    )
    lens_concepts: Annotated[
        bool, Meta(description="Show concepts above classes and functions.")
    ] = field(default=True, name="lens.concepts")
    related_count: Annotated[
        int, Meta(ge=1, le=20, description="The most related classes that a hover shows.")
    ] = 5
    concept_count: Annotated[
        int, Meta(ge=1, le=2, description="The most concepts that a hover shows.")
    ] = 2
    exclude: Annotated[
        tuple[str, ...], Meta(description="Files and folders to leave out, as .gitignore patterns.")
    ] = ()
    books: Annotated[
        tuple[str, ...],
        Meta(
            description="Books that the team uses: names, git URLs or paths. You are asked first."
        ),
    ] = ()
    ignore_names: Annotated[
        tuple[str, ...],
        Meta(description="Identifiers and classes that get no hover and are never suggested."),
    ] = ()
    ignore_concepts: Annotated[
        tuple[str, ...], Meta(description="Concepts that are never shown.")
    ] = ()
    hidden: Annotated[
        tuple[str, ...],
        Meta(description='Single suggestions to hide, each as "name -> class or concept".'),
    ] = ()
    dependencies: Annotated[
        bool, Meta(description="Index the Python packages and Java libraries that the code uses.")
    ] = True
    python: Annotated[
        str, Meta(description="The project's Python interpreter, whose packages are indexed.")
    ] = ""
    java_libraries: Annotated[
        tuple[str, ...], Meta(description="More jars, or folders of jars, to index.")
    ] = ()
    encoder_folder: Annotated[
        str, Meta(description="A copy of Xenova/all-MiniLM-L6-v2 to use, so that none is fetched.")
    ] = ""
    spacy_pipeline: Annotated[
        str, Meta(description="An installed spaCy pipeline to parse books with, in place of ours.")
    ] = ""


def load_settings(roots: Sequence[str], personal: object = None) -> tuple[Settings, list[str]]:
    """Merge the workspace's files and the user's own values, and describe each wrong value.

    The user's value beats cognate.toml, which beats pyproject.toml. Lists add up.
    """
    problems: list[str] = []
    layers = [
        (name, _read_table(Path(root, name), problems)) for root in roots for name in SETTINGS_FILES
    ]
    fields = {entry.encode_name: entry for entry in msgspec.structs.fields(Settings)}
    values: dict[str, Any] = {"hidden": tuple(hidden.entries())}
    for origin, table in (*layers, ("", personal)):
        for key, given in _flatten(table if isinstance(table, Mapping) else {}):
            where = f"{origin}: {key}" if origin else f"cognate.{key}"
            if key not in fields:
                # An editor keeps its client's own settings in the same section.
                problems += [f"{where} is not a setting."] if origin else []
            elif origin and key in PERSONAL:
                problems.append(f"{where} is ignored: only your own settings may give it.")
            elif given is not None:
                name = fields[key].name
                try:
                    value = msgspec.convert(given, fields[key].type, strict=False)
                except msgspec.ValidationError as error:
                    problems.append(f"{where} is ignored: {error}.")
                else:
                    is_list = isinstance(value, tuple)
                    values[name] = (*values.get(name, ()), *value) if is_list else value
    return Settings(**values), problems


def _read_table(path: Path, problems: list[str]) -> object:
    if path.is_symlink() or not path.is_file():
        return {}
    try:
        table = tomllib.loads(decode(path.read_bytes()))
    except (OSError, ValueError, RecursionError) as error:
        problems.append(f"{path.name} is ignored: {error}.")
        return {}
    tool = table.get("tool")
    nested = tool.get("cognate") if isinstance(tool, dict) else None
    return nested if nested is not None or path.name == "pyproject.toml" else table


def _flatten(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if isinstance(value, Mapping) and not prefix:
            yield from _flatten(value, f"{key}.")
        else:
            yield prefix + key, value
