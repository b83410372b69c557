"""Questions as the ranker sees them. The wrong candidates are the hard negatives."""

import random
from collections.abc import Iterator
from enum import StrEnum

import msgspec
import numpy as np
from numpy.typing import NDArray

from cognate.coordinates.candidates import candidates
from cognate.coordinates.evidence import evidence
from cognate.coordinates.model import citations
from cognate.coordinates.tables import Floats
from cognate.index.classpath import Classpath
from training.related.questions import Lesson, Origin, Question
from training.related.small_projects import small_project

UNJUDGED = -1

_SCATTERED_SHARE = 0.5


class Condition(StrEnum):
    FULL = "Source, embedded"
    NO_VECTORS = "Source, vectors not ready"
    BARE = "Binary jar, embedded"
    BARE_NO_VECTORS = "Binary jar, vectors not ready"
    SMALL = "Project of a few classes"


class Example(msgspec.Struct, frozen=True):
    library: str
    origin: Origin
    condition: Condition
    evidence: Floats
    citations: Floats
    grades: NDArray[np.int64]
    """For each candidate, as in `Question`, or `UNJUDGED`."""
    wanted: int
    closest: int
    """How many classes, retrieved or not, have a grade of at least 1, and of 2."""


def examples(lesson: Lesson) -> Iterator[Example]:
    """Each question under each condition."""
    classpaths = {
        Condition.FULL: lesson.classpath,
        Condition.NO_VECTORS: _without_vectors(lesson.classpath),
        Condition.BARE: lesson.bare,
        Condition.BARE_NO_VECTORS: _without_vectors(lesson.bare),
    }
    questions = [q for q in lesson.questions if q.subject in lesson.classpath.libraries[0].rows]
    for condition, classpath in classpaths.items():
        for question in questions:
            yield _example(lesson, condition, classpath, question)
    chance = random.Random(0)
    for question in questions:
        if question.origin is Origin.MODEL and len(lesson.classpath.libraries) > 1:
            for scattered in 0, _SCATTERED_SHARE:
                whole = chance.choice(list(classpaths.values()))
                small, asked = small_project(whole, question, scattered, chance)
                yield _example(lesson, Condition.SMALL, small, asked)


def _example(
    lesson: Lesson, condition: Condition, classpath: Classpath, question: Question
) -> Example:
    library = classpath.libraries[0]
    near = candidates(classpath, library.classes[library.rows[question.subject]])
    return Example(
        lesson.name,
        question.origin,
        condition,
        evidence(classpath, near),
        citations(near, lesson.cooccurrence),
        np.array([question.grades.get(other.found.name, UNJUDGED) for other in near.others]),
        _count(question, 1),
        _count(question, 2),
    )


def _without_vectors(classpath: Classpath) -> Classpath:
    """The pack behind a library keeps its own."""
    packs = classpath.libraries[1:]
    vectors = {library: classpath.vectors[library] for library in packs}
    return Classpath(classpath.language, classpath.libraries, vectors)


def _count(question: Question, least: int) -> int:
    return sum(grade >= least for grade in question.grades.values())
