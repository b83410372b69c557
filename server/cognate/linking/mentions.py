"""The class that is named at a place in a comment, a docstring or a document."""

import re

from msgspec import Struct

from cognate.index.classpath import Classpath
from cognate.index.library import Class
from cognate.index.namespace import Unit
from cognate.linking.homonyms import choose
from cognate.linking.labels import singulars
from cognate.linking.priors import Priors
from cognate.linking.prose import is_expected, is_plain_word, named_by

_REACH = 200

_NAME_BEFORE = re.compile(r"(?<![\w.])\.?((?:\w+\.)*\w*)\Z")
_WORD_AFTER = re.compile(r"\w+")
_IN_ADDRESS = re.compile(r"(?:://|\]\(|www\.|href=)[^\s)>\]]*\Z")
_OPEN_CODE = re.compile(
    r"(?:\{@(?:link|linkplain|code) [^{}]*|<(?:code|tt)>[^<]*|@(?:see|throws|exception) +[\w.]*"
    r"|:(?:raises?|rtype:|type \w+:) +[\w.]*)\Z"
)
_BACKTICKS = re.compile("`+")
_USED_AS_CODE = re.compile(r"\(\)|<[A-Z?]|\[\]|[.#]\w+\(")
_CALLED_MEMBER = re.compile(r"[.#]([a-z]\w*)\(")
_HEADING_OR_TAG = re.compile(r"\A#{2,6} |@(?:param|throws) +\S+ +\Z")
_IN_SENTENCE = re.compile(r"(?:(?<![\w@:'’])[a-z]+,?|\bAn?|\bThe) [*_\[]*\Z")
_IN_TITLE = re.compile(r"[ -][A-Z\d]|-\w")


class Mention(Struct, frozen=True):
    found: Class
    start: int
    end: int
    """The columns of its simple name as written, in code points."""


def find_mention(
    classpath: Classpath, priors: Priors, line: str, column: int, nearby: str, unit: Unit | None
) -> Mention | None:
    ahead = _WORD_AFTER.match(line, column, column + _REACH)
    behind = _NAME_BEFORE.search(line, max(0, column - _REACH), column)
    if not ahead or not behind:
        return None
    written, end = behind[1] + ahead[0], ahead.end()
    before = line[max(0, behind.start(1) - _REACH) : behind.start(1)]
    after = line[end : end + _REACH]
    if _IN_ADDRESS.search(before):
        return None
    is_code = _is_marked_as_code(before, after)
    is_plain = is_plain_word(priors, written)
    stands_out = written not in priors.proper_names and _stands_out(written, before, after)
    if is_plain and not is_code and not stands_out:
        return None
    found = _visible(classpath, written, unit)
    if not found and not (is_plain and written.islower()) and not _is_imported(written, unit):
        rivals = named_by(classpath, priors, written)
        if is_plain or (written.islower() and "." not in written):
            rivals = [c for c in rivals if is_expected(classpath, priors, c, nearby)]
        if is_plain and (member := _CALLED_MEMBER.match(after)):
            rivals = [found for found in rivals if _has_method(classpath, found, member[1])]
        imports = (*unit.outline.imports.values(), f"{unit.module}.") if unit else ()
        rivals = [c for c in rivals if c.package.partition(".")[0] in imports] or rivals
        found = choose(classpath, priors, rivals, nearby, imports) if rivals else None
    return Mention(found, end - len(written.rpartition(".")[2]), end) if found else None


def _is_marked_as_code(before: str, after: str) -> bool:
    in_backticks = len(_BACKTICKS.findall(before)) % 2 == 1
    return in_backticks or bool(_OPEN_CODE.search(before) or _USED_AS_CODE.match(after))


def _stands_out(word: str, before: str, after: str) -> bool:
    """It has a capital that neither a sentence's start, a title nor an acronym explains."""
    has_capital = word.istitle() and not word.removesuffix("s").isupper()
    is_explained = _HEADING_OR_TAG.search(before) or _IN_TITLE.match(after)
    return has_capital and not is_explained and bool(_IN_SENTENCE.search(before))


def _visible(classpath: Classpath, written: str, unit: Unit | None) -> Class | None:
    """What the name would mean in the file's code."""
    if unit is None:
        return classpath.find(f"builtins.{written}")
    return next(filter(None, (classpath.resolve(form, unit) for form in singulars(written))), None)


def _has_method(classpath: Classpath, found: Class, method: str) -> bool:
    lineage = map(classpath.find, (found.name, *classpath.ancestors(found)))
    return any(owner is None or method in owner.methods for owner in lineage)


def _is_imported(written: str, unit: Unit | None) -> bool:
    """The file then means that import, even if its library is not indexed."""
    return unit is not None and not unit.outline.imports.keys().isdisjoint(singulars(written))
