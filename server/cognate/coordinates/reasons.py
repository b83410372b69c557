"""Why one class is offered for another, and how it differs: facts from the index."""

import re
from collections.abc import Iterator
from functools import cached_property

from cognate.coordinates.candidates import Candidate
from cognate.coordinates.members import Members, members
from cognate.coordinates.model import Cooccurrence, conjunctions, lists
from cognate.coordinates.profiles import BASE_WORDS, MARKERS, public_package
from cognate.index.classpath import Classpath
from cognate.index.library import Class, Role
from cognate.languages.facts import Trait
from cognate.text.words import split_identifier

_MOST_NAMES = 2
_FEWEST_IN_COMMON = 3
_VOWEL_SOUND = re.compile(r"_*(?:[AEIO]|U[np]|[FHLMNRSX](?![a-z])|Ht|Sql|Ss|Xm)")


class Reasons:
    """For the classes that are offered for `found`."""

    def __init__(self, classpath: Classpath, cooccurrence: Cooccurrence, found: Class) -> None:
        self._classpath, self._cooccurrence, self._found = classpath, cooccurrence, found
        self._lacks: set[str] = set()
        """What others lack is a fact about `found`, so it is said once."""

    def about(self, candidate: Candidate) -> tuple[str, ...]:
        """The best reason, the first difference, and what else a user would want to know."""
        theirs = members(self._classpath, candidate.found)
        why = next(self._likenesses(candidate, theirs), None)
        difference = next(self._differences(theirs), "")
        if difference in self._lacks:
            difference = ""
        elif difference.startswith("has no"):
            self._lacks.add(difference)
        return tuple(filter(None, (why, difference, *self._circumstances(candidate))))

    @cached_property
    def _members(self) -> Members:
        return members(self._classpath, self._found)

    @cached_property
    def _home(self) -> str:
        located = self._classpath.locate(self._found.name)
        return public_package(self._found, located[0]) if located else self._found.package

    def _likenesses(self, candidate: Candidate, theirs: Members) -> Iterator[str]:
        found, other = self._found, candidate.found
        if found.name in self._classpath.ancestors(other):
            yield "a subtype"
        if other.name in self._classpath.ancestors(found):
            yield "its supertype"
        if kind := self._shared_kind(candidate):
            yield f"also {'an' if _VOWEL_SOUND.match(kind) else 'a'} {kind}"
        ours = self._members
        for noun, mine, others in (
            ("methods", ours.methods, theirs.methods),
            ("parameters", ours.parameters, theirs.parameters),
            ("fields", ours.fields, theirs.fields),
        ):
            if (count := len(mine.keys() & others.keys())) >= _FEWEST_IN_COMMON:
                yield f"{count} {noun} in common"
        if lists(found, other) or lists(other, found):
            yield "linked by See Also"
        if conjunctions(self._cooccurrence, found, other):
            yield "named together in the documents"
        if shared := [method for method in ours.methods if method in theirs.methods]:
            yield f"also has {', '.join(shared)}"
        if not set(split_identifier(found.label)).isdisjoint(candidate.profile.words):
            yield "same name" if found.label == other.label else "similar name"
        if candidate.profile.home == self._home:
            yield f"same {'package' if self._classpath.language == 'java' else 'module'}"

    def _shared_kind(self, candidate: Candidate) -> str:
        """The shared ancestor that says most: one whose name a user would say, and a deep one."""
        ours = self._classpath.ancestors(self._found)
        head = split_identifier(self._found.label)[-1:]
        ranked = []
        for name, distance in self._classpath.ancestors(candidate.found).items():
            label = name.rpartition(".")[2]
            if name in ours and label not in MARKERS and not self._is_marker(name):
                words = split_identifier(label)
                oddness = label.startswith("_"), words[-1:] != head, bool(BASE_WORDS & {*words})
                ranked.append((oddness, -self._depth(name), distance, label))
        return min(ranked)[-1] if ranked else ""

    def _depth(self, name: str) -> int:
        found = self._classpath.find(name)
        return len(self._classpath.ancestors(found)) if found else 0

    def _is_marker(self, name: str) -> bool:
        found = self._classpath.find(name)
        is_interface = found is not None and found.traits & Trait.INTERFACE.value
        return bool(found and is_interface and not found.methods and not found.supertypes)

    def _differences(self, theirs: Members) -> Iterator[str]:
        """A property and a field of one name are no difference, and constants come last."""
        ours = self._members
        our_names, their_names = ours.methods | ours.fields, theirs.methods | theirs.fields
        names_parameters = self._classpath.language == "python"
        for verb, have, lack in (
            ("takes", theirs.parameters if names_parameters else {}, ours.parameters),
            ("adds", theirs.methods, our_names),
            ("adds", theirs.fields, our_names),
            ("has no", ours.parameters if names_parameters else {}, theirs.parameters),
            ("has no", ours.methods, their_names),
        ):
            if names := sorted((name for name in have if name not in lack), key=str.isupper):
                yield f"{verb} {', '.join(names[:_MOST_NAMES])}"

    def _circumstances(self, candidate: Candidate) -> Iterator[str]:
        other = candidate.found
        if other.traits & Trait.DEPRECATED.value:
            yield "deprecated"
        if candidate.profile.home not in ("", self._home):
            yield f"in {candidate.profile.home}"
        libraries = self._classpath.libraries
        if uses := sum(
            one.uses.get(other.name, 0) for one in libraries if one.role is Role.WORKSPACE
        ):
            yield f"used {uses}× here"
