"""A labelled question cut down to a few classes, like an application or a user's first try."""

import random

from msgspec.structs import replace

from cognate.index.classpath import Classpath
from cognate.index.library import Class
from cognate.text.location import Location
from training.related.questions import Question


def small_project(
    classpath: Classpath, question: Question, scattered: float, chance: random.Random
) -> tuple[Classpath, Question]:
    """Keep the subject, its parents and some judged classes. A share of them, `scattered`, each
    move to a module of their own, as applications keep siblings apart."""
    library, pack = classpath.libraries
    subject = library.classes[library.rows[question.subject]]
    judged = chance.sample(list(question.grades), chance.randint(2, len(question.grades)))
    kept = sorted({subject.name, *subject.supertypes, *judged} & library.rows.keys())
    moves = {
        name: f"{chance.choice('abcdefgh')}{index}.{name.rpartition('.')[2]}"
        for index, name in enumerate(kept)
        if chance.random() < scattered
    }
    rows = [library.rows[name] for name in sorted(kept, key=lambda name: moves.get(name, name))]
    small = replace(library, classes=[_moved(library.classes[row], moves) for row in rows], uses={})
    vectors = {pack: classpath.vectors[pack]}
    if library in classpath.vectors:
        vectors[small] = classpath.vectors[library][rows]
    grades = {
        moves.get(name, name): grade
        for name, grade in question.grades.items()
        if name in kept or name in pack.rows
    }
    asked = Question(question.origin, moves.get(subject.name, subject.name), grades)
    return Classpath(classpath.language, [small, pack], vectors), asked


def _moved(found: Class, moves: dict[str, str]) -> Class:
    found = replace(found, supertypes=tuple(moves.get(name, name) for name in found.supertypes))
    if name := moves.get(found.name):
        return replace(found, name=name, package=name.partition(".")[0], location=Location(name))
    return found
