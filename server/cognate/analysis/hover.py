"""What to say about the word at a position."""

import re
from concurrent.futures import Future
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from cognate.analysis.buffer import Buffer
from cognate.analysis.resolution import Resolver, class_meaning
from cognate.analysis.suggestions import (
    best_concepts,
    concepts_of,
    is_built_in,
    is_ignored,
    is_sure,
    related_classes,
    wanted_concepts,
)
from cognate.analysis.variables import inherited_concepts, variable_class
from cognate.concepts.concept import Concept
from cognate.concepts.graph.notes import with_note
from cognate.coordinates.ranker import Related
from cognate.index.library import Class
from cognate.languages.facts import Kind
from cognate.languages.neighbours import is_module_name
from cognate.languages.source import Region, Source, Word
from cognate.text.location import Location
from cognate.workspace.snapshot import Snapshot, View

_DRAWING = re.compile(r"\s*(?:plt|pyplot|fig|axe?s?)\d*(?:$|[.\[])")
_NEARBY_LINES = 3


class Hover(Struct, frozen=True):
    identifier: str
    start: int
    end: int
    """Columns in code points."""
    subject: Class | None = None
    """The class that the word names, or is a variable of."""
    related: list[Related] = []
    concepts: list[Concept] = []
    is_mention: bool = False
    """The word is in prose, where no other tool knows that it names a class."""
    pending: Future[str] | None = None
    """jedi is still typing the variable; the same question may get more once this is done."""

    @property
    def explained(self) -> str:
        """The name whose concepts these are, as the `hidden` setting spells it."""
        return self.subject.label if self.subject and self.is_mention else self.identifier

    @property
    def is_silent(self) -> bool:
        return not self.related and not self.concepts


def hover(snapshot: Snapshot, buffer: Buffer, line: int, column: int) -> Hover | None:
    """None where there is no word. Raises CognateError for a file past a limit."""
    if (written := _word_at(snapshot, buffer, line, column)) is None:
        is_prose = buffer.has_position(line, column) and buffer.is_prose(line)
        return _mention(snapshot, buffer, line, column, None) if is_prose else None
    source, word = written
    silent = Hover(word.text, word.column, word.column + len(word.text))
    if word.region is Region.COMMENT:
        return _mention(snapshot, buffer, line, column, source) or silent
    reserved = word.text in source.language.keywords or word.text in source.language.own_instance
    if (reserved and word.region is Region.CODE) or is_ignored(snapshot.settings, word.text):
        return silent
    if word.region is Region.STRING or _is_scaffolding(source, word):
        return silent
    found = _in_code(snapshot, source, word, buffer.location(line, column))
    return replace(found, concepts=list(map(buffer.placed, found.concepts)))


def hover_in_prose(snapshot: Snapshot, buffer: Buffer, line: int, column: int) -> Hover | None:
    """The hover on a class's name in a comment or in Markdown; None, and no work, in code."""
    if buffer.has_position(line, column) and buffer.is_prose(line):
        return _mention(snapshot, buffer, line, column, None)
    written = _word_at(snapshot, buffer, line, column)
    if written and written[1].region is Region.COMMENT:
        return _mention(snapshot, buffer, line, column, written[0])
    return None


def _word_at(
    snapshot: Snapshot, buffer: Buffer, line: int, column: int
) -> tuple[Source, Word] | None:
    """The word at a position in the code of a language that is served."""
    if not buffer.has_position(line, column):
        return None
    source, line_there = buffer.source_at(snapshot.sources, line) or (None, 0)
    word = source.word_at(line_there, column) if source else None
    return (source, word) if source and word and source.language.name in snapshot.views else None


def _is_scaffolding(source: Source, word: Word) -> bool:
    """A module's path, or what is called on a figure, says nothing of the program's subject."""
    line = source.line(word.line)
    if word.qualifiers and word.text.islower():
        receiver = word.qualifiers[0] or line
    else:
        receiver = line if source.is_keyword_argument(word) else ""
    return _DRAWING.match(receiver) is not None or is_module_name(line, word.column)


def _in_code(snapshot: Snapshot, source: Source, word: Word, cursor: Location) -> Hover:
    settings, view = snapshot.settings, snapshot.views[source.language.name]
    meaning = Resolver(snapshot, source).meaning(word)
    subject, pending = meaning.named, None
    is_variable = meaning.bindings and meaning.bindings[0].kind > Kind.FUNCTION
    if is_variable:
        subject, pending = variable_class(snapshot, source, word, meaning)
    concepts = []
    if settings.hover_concepts:
        if meaning.named or meaning.bindings:
            concepts = concepts_of(snapshot, meaning, cursor)
        else:
            concepts = _loose(snapshot, source, word, cursor)
        if is_variable and subject and not concepts:
            concepts = inherited_concepts(snapshot, source, subject)
        concepts = wanted_concepts(settings, word.text, concepts)
        concepts = [with_note(concept, snapshot.sources.cache) for concept in concepts]
    related = _offered(snapshot, view, subject) if subject else []
    if is_variable and not is_sure(related):
        related = []
    end = word.column + len(word.text)
    return Hover(word.text, word.column, end, subject, related, concepts, pending=pending)


def _offered(snapshot: Snapshot, view: View, found: Class) -> list[Related]:
    """Nobody who writes `range` or `String` wants another class, though `StringBuilder` has one."""
    is_basic = is_built_in(view, found) and (
        view.ranker.is_everyday(found) or found.label.islower()
    )
    if is_basic or not snapshot.settings.hover_related:
        return []
    return related_classes(snapshot, view, found)


def _loose(snapshot: Snapshot, source: Source, word: Word, cursor: Location) -> list[Concept]:
    """`p.beta`, `params["beta"]` and `f(beta=1)` mean what a field or key `beta` here means."""
    descriptions = [source.describe_use(word)]
    is_loose = word.qualifiers or word.region is Region.KEY or source.is_keyword_argument(word)
    if is_loose and not descriptions[0].imported:
        kinds = (Kind.FIELD, Kind.PARAMETER) if word.region is Region.CODE else (Kind.FIELD,)
        comments = source.comments
        named = [d for d in source.definitions if d.name == word.text]
        fields = [d for d in named if d.kind in kinds][:1]
        fields += [d for d in named if d.kind == Kind.VARIABLE and comments.trailing(d.offset)][:1]
        entries = (
            e
            for e in source.entries(word.text)
            if comments.trailing(e.offset) or comments.preceding(e.offset)
        )
        descriptions += *map(source.describe, fields), *map(source.describe_use, islice(entries, 1))
    return best_concepts(snapshot, [replace(each, place=cursor.line) for each in descriptions])


def _mention(
    snapshot: Snapshot, buffer: Buffer, line: int, column: int, source: Source | None
) -> Hover | None:
    settings = snapshot.settings
    if not settings.hover_mentions:
        return None
    text = buffer.lines[line]
    nearby = "\n".join(buffer.lines[max(0, line - _NEARBY_LINES) : line + _NEARBY_LINES + 1])
    unit = Resolver(snapshot, source).unit(source) if source else None
    for view in [snapshot.views[source.language.name]] if source else snapshot.views_by_size:
        if mention := view.linker.mention_at(text, column, nearby, unit):
            found, words = mention.found, text[mention.start : mention.end]
            if is_ignored(settings, found.name):
                return None
            related = _offered(snapshot, view, found)
            meaning = class_meaning(snapshot, found)
            concepts = concepts_of(snapshot, meaning) if settings.hover_concepts else []
            concepts = [with_note(concept, snapshot.sources.cache) for concept in concepts]
            return Hover(
                words, mention.start, mention.end, found, related, concepts, is_mention=True
            )
    return None
