"""A compiled Java class as an outline: names, supertypes and members.

The format is that of The Java Virtual Machine Specification, chapter 4.
"""

import re
import struct
from array import array
from collections import defaultdict
from collections.abc import Iterator
from zlib import crc32

from cognate import CognateError
from cognate.languages.facts import ClassFacts, Outline, Trait

_UTF8, _LONG, _DOUBLE, _CLASS = 1, 5, 6, 7
_CONSTANT_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2} | dict.fromkeys(
    (9, 10, 11, 12, 17, 18), 4
)
_VISIBLE, _SYNTHETIC = 0x0001 | 0x0004, 0x1000
_TRAIT_OF_FLAG = {0x0200: Trait.INTERFACE, 0x0400: Trait.ABSTRACT, 0x4000: Trait.ENUM}
_IMPLIED = ("java.lang.Enum", "java.lang.Record", "java.lang.annotation.Annotation")
_CLASS_PARAMETER = re.compile(r"(\[*)L([^;]+);")


def read_class_file(data: bytes) -> Outline:
    try:
        return _ClassFile(data).outline()
    except (struct.error, LookupError) as error:
        raise CognateError("it is not a valid class file") from error


class _ClassFile:
    def __init__(self, data: bytes) -> None:
        self._data, self._position = data, 8
        self._texts: dict[int, str] = {}
        self._class_names: dict[int, int] = {}
        index, count = 1, self._number()
        while index < count:
            tag = self._bytes(1)[0]
            if tag == _UTF8:
                self._texts[index] = self._bytes(self._number()).decode(errors="replace")
            elif tag == _CLASS:
                self._class_names[index] = self._number()
            else:
                self._bytes(_CONSTANT_SIZES[tag])
            index += 2 if tag in (_LONG, _DOUBLE) else 1

    def outline(self) -> Outline:
        flags, own, parent = self._number(), self._number(), self._number()
        parents = [parent, *(self._number() for _ in range(self._number()))]
        fields, methods = list(self._members()), list(self._members())
        attributes = self._attributes()
        package, _, name = self._texts[self._class_names[own]].rpartition("/")
        name, traits = name.replace("$", "."), Trait(0)
        nestings = struct.iter_unpack(">4H", attributes.get("InnerClasses", b"")[2:])
        for inner, _, _, declared_flags in nestings:
            if inner == own:
                flags, traits = declared_flags, Trait.NESTED
        for flag, trait in _TRAIT_OF_FLAG.items():
            traits |= trait if flags & flag and Trait.INTERFACE not in traits else 0
        traits |= 0 if flags & _VISIBLE else Trait.PRIVATE
        traits |= Trait.DEPRECATED if "Deprecated" in attributes else 0
        supertypes = (_dotted(self._texts[self._class_names[index]]) for index in parents if index)
        contexts: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
        for method, descriptor in methods:
            code = crc32(method.encode())
            contexts[name].append(code & ~1)
            for brackets, parameter in _CLASS_PARAMETER.findall(descriptor.partition(")")[0]):
                if not brackets:
                    contexts[_dotted(parameter)].append(code | 1)
        facts = ClassFacts(
            name=name,
            line=0,
            column=0,
            traits=int(traits),
            supertypes=tuple(supertype for supertype in supertypes if supertype not in _IMPLIED),
            methods=tuple(dict.fromkeys(method for method, _ in methods if method != "<init>")),
            fields=tuple(field for field, _ in fields),
            parameters=(),
            summary="",
            references=(),
            see_also=(),
        )
        packed = {written: codes.tobytes() for written, codes in contexts.items()}
        return Outline(_dotted(package), {}, (), {}, (facts,), (), packed, {})

    def _members(self) -> Iterator[tuple[str, str]]:
        """The name and descriptor of each public or protected field or method."""
        for _ in range(self._number()):
            flags, name, descriptor = self._number(), self._number(), self._number()
            self._attributes()
            if flags & _VISIBLE and not flags & _SYNTHETIC:
                yield self._texts[name], self._texts[descriptor]

    def _attributes(self) -> dict[str, bytes]:
        count = self._number()
        return {self._texts[self._number()]: self._bytes(self._number(4)) for _ in range(count)}

    def _number(self, size: int = 2) -> int:
        return int.from_bytes(self._bytes(size))

    def _bytes(self, size: int) -> bytes:
        self._position += size
        if self._position > len(self._data):
            raise IndexError
        return self._data[self._position - size : self._position]


def _dotted(binary_name: str) -> str:
    return binary_name.replace("/", ".").replace("$", ".")
