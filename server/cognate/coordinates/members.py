"""What a class offers, with all that it inherits."""

from itertools import chain

from msgspec import Struct

from cognate.index.classpath import Classpath
from cognate.index.library import Class

_OF_EVERY_OBJECT = ("toString", "equals", "hashCode", "clone", "finalize")
_PASSED_ON = frozenset({"kwargs", "kwds", "kw", "extra"})
"""The usual names of `**kwargs`."""


class Members(Struct, frozen=True):
    """Names in order: its own, then those of its nearest ancestors."""

    methods: dict[str, None]
    fields: dict[str, None]
    parameters: dict[str, None]
    """Of its constructors. In Python, also those that it inherits or passes on as `kwargs`."""


def members(classpath: Classpath, found: Class) -> Members:
    lineage = [found, *filter(None, map(classpath.find, classpath.ancestors(found)))]
    methods = dict.fromkeys(chain.from_iterable([one.methods for one in lineage]))
    for name in _OF_EVERY_OBJECT if classpath.language == "java" else ():
        methods.pop(name, None)
    fields = dict.fromkeys(chain.from_iterable([one.fields for one in lineage]))
    parameters: dict[str, None] = {}
    for one in lineage if classpath.language == "python" else [found]:
        parameters |= dict.fromkeys(one.parameters)
        if one.parameters and _PASSED_ON.isdisjoint(one.parameters):
            break
    for name in "args", *_PASSED_ON:
        parameters.pop(name, None)
    return Members(methods, fields, parameters)
