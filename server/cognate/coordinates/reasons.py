"""Why one class is offered for another, and how it differs: facts from the index."""

from cognate.index.classpath import Classpath
from cognate.index.library import Class


def reasons(classpath: Classpath, found: Class, other: Class) -> tuple[str, ...]:
    ours = classpath.ancestors(found)
    shared = [name for name in classpath.ancestors(other) if name in ours]
    added = [method for method in other.methods if method not in found.methods]
    facts = (
        shared and f"also a {shared[0].rpartition('.')[2]}",
        added and f"adds {', '.join(added[:2])}",
        f"in {other.package}",
    )
    return tuple(fact for fact in facts if fact)
