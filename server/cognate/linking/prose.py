"""The classes that a word in running text may name. Ordinary words name none."""

import re

from cognate.index.classpath import Classpath
from cognate.index.library import Class, Role
from cognate.linking.labels import fold, is_qualified_by, popularity, role_of, singulars, spelt_like
from cognate.linking.priors import Priors
from cognate.text.words import split_identifier

_WELL_KNOWN = {Role.WORKSPACE: 100, Role.DEPENDENCY: 400, Role.PACK: 22}
"""The popularity that a class needs before an English word alone is taken to mean it."""


def named_by(classpath: Classpath, priors: Priors, written: str) -> list[Class]:
    """The classes of a simple or dotted name, its plural, or a compound name in the wrong case."""
    qualifier, _, word = written.rpartition(".")
    for label in singulars(word):
        if qualifier and (found := classpath.find(f"{qualifier}.{label}")):
            return [found]
        classes = classpath.labelled(label) or _miscased(classpath, priors, label)
        if fitting := [c for c in classes if not qualifier or is_qualified_by(c, qualifier)]:
            return fitting
    return []


def is_plain_word(priors: Priors, written: str) -> bool:
    """Whether its spelling alone leaves open that a name is English: `set`, `Timer`, `URL`."""
    if "." in written or "_" in written:
        return False
    word = written.removesuffix("s")
    if word.isupper() or written in priors.proper_names:
        return True
    is_ordinary = not priors.ordinary_words.isdisjoint(singulars(written.lower()))
    return is_ordinary and (word.islower() or word.istitle())


def is_expected(classpath: Classpath, priors: Priors, found: Class, nearby: str) -> bool:
    """Large libraries have a class for most nouns, and few of those are ever what a text means."""
    if popularity(classpath, priors, found) >= _WELL_KNOWN[role_of(classpath, found)]:
        return True
    return bool(re.search(rf"\b{re.escape(found.package)}[.`]", nearby))


def _miscased(classpath: Classpath, priors: Priors, word: str) -> list[Class]:
    """`Jframe`, or a famous `arraylist`, but no variable such as `arrayList` or `nodelist`."""
    is_variable = "_" in word or word.isupper() or (word[:1].islower() and not word.islower())
    if is_variable or word.lower() in priors.ordinary_words:
        return []
    return [
        found
        for found in spelt_like(classpath, fold(word))
        if len(split_identifier(found.label)) > 1
        and (not word.islower() or priors.mentions.get(found.name, 0) >= _WELL_KNOWN[Role.PACK])
    ]
