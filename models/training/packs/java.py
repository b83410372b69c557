"""The JDK: the public classes of the packages that its modules export to everyone."""

import re
from pathlib import Path

from msgspec.structs import replace

from cognate.index.classpath import Classpath
from cognate.index.library import Class, Library
from cognate.languages.facts import Trait
from cognate.text.location import Location
from training.packs.publishing import publish
from training.sources import read_library

_API = "https://docs.oracle.com/en/java/javase/17/docs/api"
_EXPORT = re.compile(r"^\s*exports\s+([\w.]+)\s*;", re.M)


def java_library(source: Path) -> Library:
    """`source` holds one folder for each module. The classes keep their summaries and files."""
    module_of = {
        package: declaration.parent.name
        for declaration in sorted(source.glob("*/module-info.java"))
        if not declaration.parent.name.startswith("jdk.unsupported")  # These have no API pages.
        for package in _EXPORT.findall(declaration.read_text("utf-8"))
    }
    whole = read_library("JDK", "java", source)
    classes = [
        replace(found, location=_page(module_of[found.package], found))
        for found in whole.classes
        if found.package in module_of and not found.traits & Trait.PRIVATE
    ]
    return publish(
        "JDK", Classpath("java", [whole], {}), classes, {c.name: c.name for c in classes}
    )


def _page(module: str, found: Class) -> Location:
    folder = found.package.replace(".", "/")
    return replace(found.location, url=f"{_API}/{module}/{folder}/{found.short_name}.html")
