"""The languages that Cognate reads."""

import os

from cognate.languages.java import Java
from cognate.languages.julia import Julia
from cognate.languages.language import Language
from cognate.languages.python import Python

LANGUAGES: dict[str, Language] = {lang.name: lang for lang in (Python(), Java(), Julia())}

_BY_SUFFIX = {".py": "python", ".pyi": "python", ".java": "java", ".jl": "julia"}


def language_of(path: str) -> Language | None:
    return LANGUAGES.get(_BY_SUFFIX.get(os.path.splitext(path)[1].lower(), ""))  # noqa: PTH122
