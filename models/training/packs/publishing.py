"""From everything in a standard library's source to the part that its users can name."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from cognate.index.classpath import Classpath
from cognate.index.library import Class, Library, Role

_MOST_CONTEXTS = 2_000


def publish(
    name: str, whole: Classpath, classes: Sequence[Class], published: Mapping[str, str]
) -> Library:
    """`published` maps each name in `whole` that stands for one of `classes` to that one's name."""
    contexts: defaultdict[str, bytes] = defaultdict(bytes)
    uses: Counter[str] = Counter()
    for library in whole.libraries:
        for used in sorted(library.contexts.keys() & published.keys()):
            contexts[published[used]] += library.contexts[used]
        for used in sorted(library.uses.keys() & published.keys()):
            uses[published[used]] += library.uses[used]
    return Library(
        name,
        whole.language,
        Role.PACK,
        sorted((_without_internals(c, whole, published) for c in classes), key=lambda c: c.name),
        contexts={used: _thinned(packed) for used, packed in contexts.items()},
        uses=dict(uses),
    )


def _without_internals(found: Class, whole: Classpath, published: Mapping[str, str]) -> Class:
    """A hidden supertype hands its members and its own supertypes down, as in API pages."""
    supertypes: list[str] = []
    methods, fields = list(found.methods), list(found.fields)
    pending = list(found.supertypes)
    for supertype in pending:
        parent = whole.find(supertype)
        public = published.get(supertype) or published.get(parent.name if parent else "")
        if public and public != found.name:
            supertypes.append(public)
        elif parent:
            methods += parent.methods
            fields += parent.fields
            pending += (name for name in parent.supertypes if name not in pending)

    def documented(names: Sequence[str]) -> tuple[str, ...]:
        meant = filter(None, (whole.documented(name, found.package) for name in names))
        public = (published[other.name] for other in meant if other.name in published)
        return tuple(name for name in dict.fromkeys(public) if name != found.name)

    return replace(
        found,
        supertypes=tuple(dict.fromkeys(supertypes)),
        methods=tuple(dict.fromkeys(methods)),
        fields=tuple(dict.fromkeys(fields)),
        references=documented(found.references),
        see_also=documented(found.see_also),
    )


def _thinned(packed: bytes) -> bytes:
    """Sorted, and for the few ubiquitous classes an even sample that keeps their distribution."""
    codes = np.sort(np.frombuffer(packed, np.uint32))
    return codes[:: len(codes) // _MOST_CONTEXTS + 1].tobytes()
