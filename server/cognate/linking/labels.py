"""Classes by the ways their simple names are written, and how likely each is to be meant."""

from weakref import WeakKeyDictionary

from cognate.index.classpath import Classpath
from cognate.index.library import Class, Library, Role
from cognate.languages.facts import HIDDEN
from cognate.linking.priors import Priors
from cognate.text.words import singular

_MENTIONS_BY_ROLE = {Role.WORKSPACE: 100_000.0, Role.DEPENDENCY: 100.0, Role.PACK: 0.1}
_MENTIONS_PER_USE_HERE = 1_000
_HIDDEN_SHARE = 0.0001

_TABLES: WeakKeyDictionary[Library, dict[str, list[Class]]] = WeakKeyDictionary()


def fold(name: str) -> str:
    """A name without its case, spaces and underscores."""
    return name.lower().replace("_", "").replace(" ", "")


def singulars(word: str) -> list[str]:
    """The word, then whatever it may be the plural of: `Aliases`, `Caches`, `Entries`, `URLs`."""
    if not word.endswith("s") or word.endswith("ss"):
        return [word]
    forms = [word, singular(word), word[:-1]]
    if word.endswith(("ses", "xes", "hes", "oes")):
        forms.append(word[:-2])
    return list(dict.fromkeys(forms))


def folded_labels(library: Library) -> dict[str, list[Class]]:
    """A pack's classes are listed under their second names too: `IOError` is `OSError`."""
    if (table := _TABLES.get(library)) is None:
        table = {fold(label): [] for label in library.by_label}
        for label, classes in library.by_label.items():
            table[fold(label)] += classes
        for alias, name in library.aliases.items() if library.role is Role.PACK else ():
            listed = table.setdefault(fold(alias.rpartition(".")[2]), [])
            if (found := library.classes[library.rows[name]]) not in listed:
                listed.append(found)
        _TABLES[library] = table
    return table


def spelt_like(classpath: Classpath, key: str) -> list[Class]:
    """Every class whose folded label is `key`."""
    named: dict[str, Class] = {}
    for library in classpath.libraries:
        for found in folded_labels(library).get(key, ()):
            named.setdefault(found.name, found)
    return list(named.values())


def family_roots(classpath: Classpath, key: str) -> list[Class]:
    """`AbstractDelta` is what "deltas" means, where no class in reach is called `Delta`."""
    if any(not found.traits & HIDDEN for found in spelt_like(classpath, key)):
        return []
    spellings = f"abstract{key}", f"base{key}", f"{key}base"
    return [found for spelling in spellings for found in spelt_like(classpath, spelling)]


def role_of(classpath: Classpath, found: Class) -> Role:
    return next(library.role for library in classpath.libraries if found.name in library.rows)


def popularity(classpath: Classpath, priors: Priors, found: Class) -> float:
    """f(C), in mentions. The workspace's own classes, and those that it uses, count as famous."""
    count = _MENTIONS_BY_ROLE[role_of(classpath, found)] + priors.mentions.get(found.name, 0)
    for library in classpath.libraries:
        weight = _MENTIONS_PER_USE_HERE if library.role is Role.WORKSPACE else 0.01
        count += weight * library.uses.get(found.name, 0)
    return count * _HIDDEN_SHARE if found.traits & HIDDEN else count


def is_qualified_by(found: Class, qualifier: str) -> bool:
    """Whether each dotted part of `qualifier` occurs before the label: `sql` for java.sql.Date."""
    return set(qualifier.lower().split(".")) <= set(found.name.lower().split(".")[:-1])
