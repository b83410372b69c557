"""Python's standard library: the classes that its documented modules offer.

Importing the modules tells which names are one class. Facts come from the source, and from jedi's
copy of typeshed for a class that is written in C.
"""

import contextlib
import importlib
import inspect
import pkgutil
import shutil
import sys
import sysconfig
import typing
import warnings
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import jedi
from msgspec.structs import replace

from cognate.index.classpath import Classpath
from cognate.index.library import Class, Library
from cognate.languages.documentation import summarise
from cognate.languages.facts import Trait
from training.packs.publishing import publish
from training.packs.python_docs import Reference, read_reference
from training.sources import read_library

_NOT_LIBRARY = ("test", "tests", "site-packages", "idlelib", "turtledemo", "lib2to3", "distutils")
_NOT_COPIED = shutil.ignore_patterns(*_NOT_LIBRARY, "__main__.py", "__pycache__", "*.so", "*.a")


def python_library(docs: Path, scratch: Path) -> Library:
    """The library of the running interpreter. Its classes keep their files, copied to `scratch`."""
    warnings.simplefilter("ignore", DeprecationWarning)
    reference = read_reference(docs)
    stubs = read_library(
        "stubs", "python", Path(jedi.__file__).parent / "third_party/typeshed/stdlib"
    )
    root = shutil.copytree(sysconfig.get_path("stdlib"), scratch / "lib", ignore=_NOT_COPIED)
    source = read_library("source", "python", root, [stubs])
    whole = Classpath("python", [source, stubs], {})
    classes: dict[str, Class] = {}
    name_of: dict[int, str] = {}
    for value, names in _offered(reference).values():
        if found := _described(value, names, whole, reference):
            classes.setdefault(found.name, found)
            name_of[id(value)] = found.name
    spellings = {*source.rows, *stubs.rows, *reference.objects, *_module_attributes(reference)}
    published = {name: name_of[key] for name in spellings if (key := id(_value(name))) in name_of}
    published |= {name: name for name in classes}
    for name, entry in reference.objects.items():
        if entry.is_class and name not in published and not _is_typing_construct(name):
            found = _made_by_factory(name, whole)
            if found and found.name not in classes:
                classes[found.name] = replace(
                    found, summary=entry.summary, location=replace(found.location, url=entry.url)
                )
            if found:
                published[name] = published[found.name] = found.name
    library = publish("Python", whole, list(classes.values()), published)
    aliases = {name: published[name] for name in sorted(published) if name != published[name]}
    return replace(library, aliases=aliases)


def _module_attributes(reference: Reference) -> Iterator[str]:
    for name in sorted(reference.modules):
        if name.partition(".")[0] not in (*_NOT_LIBRARY, "__main__"):
            with contextlib.suppress(ImportError):  # A module of another platform.
                module = importlib.import_module(name)
                for attribute in sorted(getattr(module, "__all__", vars(module))):
                    home = getattr(getattr(module, attribute, None), "__module__", None) or ""
                    is_own = home.lstrip("_").partition(".")[0] == name.partition(".")[0]
                    if not attribute.startswith("_") and (is_own or hasattr(module, "__all__")):
                        yield f"{name}.{attribute}"


def _offered(reference: Reference) -> dict[int, tuple[type, list[str]]]:
    """Each public class with its public names, the best first."""
    names: defaultdict[int, list[str]] = defaultdict(list)
    for name in dict.fromkeys([*_module_attributes(reference), *reference.objects]):
        if inspect.isclass(value := _value(name)) and name.rpartition(".")[2][0] != "_":
            names[id(value)].append(name)
    offered = {}
    for key, spellings in names.items():
        value = typing.cast(type, _value(spellings[0]))
        own = (value.__module__.lstrip("_"), value.__name__)
        spellings.sort(
            key=lambda name: (
                name.rpartition(".")[::2] != own,
                name.rpartition(".")[2] != own[1],
                name not in reference.objects,
                name.count("."),
            )
        )
        offered[key] = (value, spellings)
    return offered


def _value(name: str) -> object:
    """What a qualified name holds at run time; `typing.List` holds `list`."""
    if name.partition(".")[0] in (*_NOT_LIBRARY, "antigravity", "this") or "__main__" in name:
        return None
    try:
        value = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError):
        return None
    return (
        name.startswith("typing.") and value is not typing.Generic and typing.get_origin(value)
    ) or value


def _described(
    value: type, names: list[str], whole: Classpath, reference: Reference
) -> Class | None:
    source, stubs = (Classpath("python", [library], {}) for library in whole.libraries)
    defined = f"{value.__module__}.{value.__qualname__}"
    in_source = source.find(defined)
    stub = next(filter(None, map(stubs.find, (*names, defined))), None)
    facts = in_source or stub
    if not facts or (facts.traits & Trait.PRIVATE and not stub):
        return None
    is_python = in_source is not None and not _is_written_in_c(value)
    name = defined if is_python and not value.__name__.startswith("_") else names[0]
    entries = [
        reference.objects.get(n) for n in names if n == names[0] or not n.startswith("typing.")
    ]
    entries += (reference.modules.get(n.rpartition(".")[0]) for n in names)
    entry = next(filter(None, entries))
    bases = [f"{base.__module__}.{base.__qualname__}" for base in value.__bases__]
    if not is_python and stub:
        facts = stub
        bases += stub.supertypes
    own_doc = summarise(vars(value).get("__doc__") or "", value.__name__) if is_python else ""
    return replace(
        facts,
        name=name,
        package=value.__module__ if name == defined else name.rpartition(".")[0],
        traits=facts.traits & ~Trait.PRIVATE.value,
        supertypes=tuple(b for b in bases if b not in ("builtins.object", "typing.Generic")),
        summary=max(entry.summary, own_doc, key=len),
        location=replace(facts.location, url=entry.url),
    )


def _is_written_in_c(value: type) -> bool:
    """Static types, types with methods in C, and types of extension modules."""
    is_static = not value.__flags__ & 1 << 9
    has_c_methods = any(map(inspect.ismethoddescriptor, _own_callables(value)))
    module_file = getattr(sys.modules.get(value.__module__), "__file__", None) or ""
    return is_static or has_c_methods or not module_file.endswith(".py")


def _own_callables(value: type) -> list[object]:
    return [m for m in vars(value).values() if getattr(m, "__objclass__", None) is value]


def _is_typing_construct(name: str) -> bool:
    return name.startswith("typing.") and not inspect.isfunction(_value(name))


def _made_by_factory(name: str, whole: Classpath) -> Class | None:
    """The reference calls `multiprocessing.Queue` a class, though that name is a function's."""
    if not inspect.isroutine(_value(name)):
        return None
    package, _, label = name.rpartition(".")
    source, stubs = whole.libraries
    below = [c for c in source.by_label.get(label, ()) if c.package.startswith(f"{package}.")]
    if real := [found for found in below if "dummy" not in found.package]:
        return real[0]
    stub = Classpath("python", [stubs], {}).find(name) or whole.find(f"{package}._{label}")
    return stub and replace(stub, name=name, package=package, traits=0)
