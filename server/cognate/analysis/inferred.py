"""When to ask jedi for the class of a Python variable.

jedi takes up to seconds, and most variables turn out to be strings and lists. So it is asked only
when a trail of assignments and returns leads from the variable to a class worth talking about.
"""

import re
from concurrent.futures import Future

from cognate.analysis.resolution import Meaning, Resolver
from cognate.index.library import Class
from cognate.languages.facts import Definition, Kind
from cognate.languages.source import Source
from cognate.workspace.snapshot import Snapshot

_LONGEST_TRAIL = 4
_MOST_RETURNS = 3
_VALUE = r"[\s(\[]*(?:await )?([^\W\d][\w.]*)"
_ASSIGNED = re.compile(rf"(?:(?=.*\bas\b)|(?>[^=\n]*?(?:=|\bin\b))){_VALUE}")
_RETURNED = re.compile(rf"^[ \t]*(?:return|yield) {_VALUE}", re.M)
_PROMISES_A_CLASS = re.compile(r"\) *->[^:]*\b(?!None|Any|Optional|Union|Tuple|List|Dict)[A-Z]")


def inferred_class(snapshot: Snapshot, meaning: Meaning) -> tuple[Class | None, Future[str] | None]:
    """The class, once jedi has answered; until then, its answer to wait for."""
    source, variable = meaning.source, meaning.bindings[0]
    if source is None or source.language.name != "python":
        return None, None
    if not _leads_to_a_class(snapshot, source, variable, _LONGEST_TRAIL):
        return None, None
    answer = snapshot.inference.class_of(source, variable)
    if not answer.done():
        return None, answer
    name = "" if answer.exception() else answer.result()
    return snapshot.views["python"].classpath.find(name), None


def _leads_to_a_class(snapshot: Snapshot, source: Source, start: Definition, steps: int) -> bool:
    if start.kind == Kind.PARAMETER or not steps:
        return False
    text = source.text_of(start)
    if start.kind != Kind.FUNCTION:
        values = [match for match in [_ASSIGNED.match(text)] if match]
    elif _PROMISES_A_CLASS.search(text):
        return True
    else:
        values = list(_RETURNED.finditer(text))[-_MOST_RETURNS:]
    resolver = Resolver(snapshot, source)
    for value in values:
        names = tuple(value[1].split("."))
        if names in (("self",), ("cls",)):
            return True
        offset = start.start + value.start(1)
        scope = source.scopes.innermost(offset)
        meant = resolver.dotted(
            names, scope, offset if start.kind == Kind.FUNCTION else start.start - 1
        )
        through = resolver.dotted(names[:1], scope, offset).named if len(names) > 2 else None
        if found := meant.named or through or resolver.class_of(meant):
            if not snapshot.views["python"].ranker.is_everyday(found):
                return True
        elif meant.source and _leads_to_a_class(
            snapshot, meant.source, meant.bindings[0], steps - 1
        ):
            return True
    return False
