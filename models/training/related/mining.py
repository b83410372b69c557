"""Siblings according to a library's own documentation. They are noisy and incomplete."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from cognate.index.classpath import Classpath
from cognate.index.library import Class
from cognate.text.words import split_identifier

Siblings = dict[str, set[str]]
"""Qualified name to those of its siblings."""

_LARGEST_GROUP = 30
_HEADING = r"^(?P<title>\S.*)\n(?P<rule>[-=~^*#+\"'`._])(?P=rule){2,}$"
_MODULE = r"^\.\. (?:py:)?(?:current|auto)?module:: *(?P<module>[\w.]+)"
_CLASS = r"^ *\.\. (?:py:)?(?:auto)?(?:class|exception):: *(?P<name>[\w.]+)"
_LIST = r"^ *\.\. autosummary::.*\n(?P<names>(?: *\n| +:.*\n| +~?[\w.]+ *\n)*)"
_DIRECTIVE = re.compile("|".join((_HEADING, _MODULE, _CLASS, _LIST)), re.M)
_CODE = re.compile(r"(?::[\w:]+:)?`+[~.]*([^`]*)`+")
_LISTED = re.compile(r"^ +~?([\w.]+) *$", re.M)


def see_also(classpath: Classpath) -> Siblings:
    """What the first library lists under "See Also" or `@see`.

    Javadoc mostly points at collaborators, so there two classes must also be of one kind: they
    share a parent or the last word of their names, and neither is the other's ancestor.
    """
    siblings: Siblings = defaultdict(set)
    for found in classpath.libraries[0].classes:
        for other in filter(None, (classpath.documented(n, found.package) for n in found.see_also)):
            if other is not found and (
                classpath.language != "java" or _of_one_kind(classpath, found, other)
            ):
                siblings[found.name].add(other.name)
    return siblings


def reference_sections(classpath: Classpath, manual: Path) -> Siblings:
    """The classes that a Sphinx manual documents under one heading."""
    siblings: Siblings = defaultdict(set)
    for page in sorted(manual.rglob("*.rst")):
        for group in _groups(classpath, page.read_text("utf-8", "replace")):
            if 1 < len(group) <= _LARGEST_GROUP:
                for name in group:
                    siblings[name] |= group - {name}
    return siblings


def conjoined(pairs: Mapping[tuple[str, str], int], least: int) -> Siblings:
    """The classes that at least `least` texts list together."""
    siblings: Siblings = defaultdict(set)
    for (one, other), count in pairs.items():
        if count >= least:
            siblings[one].add(other)
            siblings[other].add(one)
    return siblings


def paragraphs(manual: Path) -> Iterator[str]:
    """The prose of a Sphinx manual, with each cross-reference as a code span."""
    for page in sorted(manual.rglob("*.rst")):
        for paragraph in page.read_text("utf-8", "replace").split("\n\n"):
            yield _CODE.sub(r"`\1`", " ".join(paragraph.split()))


def _of_one_kind(classpath: Classpath, found: Class, other: Class) -> bool:
    if other.name in classpath.ancestors(found) or found.name in classpath.ancestors(other):
        return False
    same_head = split_identifier(found.label)[-1:] == split_identifier(other.label)[-1:]
    return same_head or not set(found.supertypes).isdisjoint(other.supertypes)


def _groups(classpath: Classpath, page: str) -> Iterator[set[str]]:
    """A class with a heading to itself belongs with those under the heading above."""
    sections: defaultdict[tuple[int, ...], set[str]] = defaultdict(set)
    rules: list[str] = []
    path: tuple[int, ...] = ()
    module = ""
    for match in _DIRECTIVE.finditer(page):
        if rule := match["rule"]:
            rules += [rule] * (rule not in rules)
            path = (*path[: rules.index(rule)], match.start())
        module = match["module"] or module
        for name in [match["name"]] if match["name"] else _LISTED.findall(match["names"] or ""):
            found = classpath.find(f"{module}.{name}") or classpath.documented(name, module)
            if found and found.name in classpath.libraries[0].rows:
                sections[path].add(found.name)
    for path in [path for path, names in sections.items() if path and len(names) == 1]:
        sections[(*path[:-1], -1)] |= sections.pop(path)
    yield from sections.values()
