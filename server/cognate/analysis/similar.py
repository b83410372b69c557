"""The files that implement the model most like a given one, and what they share with it."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from cognate import CognateError
from cognate.analysis.buffer import Buffer, read_buffer
from cognate.analysis.code_names import code_paths, names_in
from cognate.books.handbook import load_handbook
from cognate.books.kinds import size_limit
from cognate.books.records import Block, Document
from cognate.concepts.graph.contrast import Topics, contrast
from cognate.concepts.graph.matching import name_text
from cognate.concepts.graph.profiles import Profile
from cognate.concepts.graph.resemblance import Collection, Packed, pack
from cognate.concepts.lexicon import Lexicon
from cognate.languages.source import Source
from cognate.store.cache import Cache, content_key
from cognate.store.progress import Progress, ignore_progress
from cognate.workspace.reading import Rank, content
from cognate.workspace.sources import Sources
from cognate.workspace.workspace import Workspace

LEAST_SCORE = 0.04
"""Files below it have only stray words in common."""

_IN_PROCESS_FILES = 20


class SimilarFile(Struct, frozen=True):
    path: str
    score: float
    shared: tuple[str, ...]
    """Concepts of both files, most telling first; then words of their code, if those are few."""
    only_here: tuple[str, ...]
    """Concepts of the file that was asked about, and not of this one."""
    only_there: tuple[str, ...]


class SimilarFiles:
    """The workspace's files and notebooks, ready for any number of questions."""

    def __init__(self, workspace: Workspace, progress: Progress = ignore_progress) -> None:
        self._snapshot = workspace.snapshot
        self._prose = {d.path: _prose(d) for d in self._snapshot.books[0].documents}
        profiles = self._profiles(workspace, progress)
        self._paths = sorted(profiles)
        self._collection = Collection([profiles[path] for path in self._paths])

    def like(self, buffer: Buffer, limit: int = 5) -> list[SimilarFile]:
        """Best first. The file may be unsaved, or lie outside the workspace."""
        profile = self._profile(buffer)
        if not profile.weights:
            raise CognateError("it has no code in Python, Java or Julia")
        scores = self._collection.similarities(profile.weights)
        best = [
            i for i in (-scores).argsort(kind="stable")[: limit + 1] if scores[i] >= LEAST_SCORE
        ]
        best = [index for index in best if self._paths[index] != buffer.path][:limit]
        own = self._topics(buffer, profile)
        found = []
        for index in best:
            other = read_buffer(self._paths[index])
            differences = contrast(own, self._topics(other, self._profile(other)))
            found.append(SimilarFile(other.path, round(float(scores[index]), 3), *differences))
        return found

    def _profile(self, buffer: Buffer) -> Profile:
        return _profile(buffer.sources(self._snapshot.sources), self._prose.get(buffer.path, ""))

    def _topics(self, buffer: Buffer, profile: Profile) -> Topics:
        names = names_in(self._snapshot, buffer)
        meanings = {name_text(name.name): name.concept for name in names}
        return Topics(meanings, self._collection.weighted(profile.weights), profile.spellings)

    def _profiles(self, workspace: Workspace, progress: Progress) -> dict[str, Packed]:
        profiles, keys = {}, {}
        for path in code_paths(self._snapshot):
            try:
                data = content(path, size_limit(path))
            except CognateError:
                continue
            key = content_key(f"concepts/profile{Path(path).suffix}", data)
            if (packed := workspace.cache.load(key, Packed)) is None:
                keys[path, self._prose.get(path, "")] = key
            else:
                profiles[path] = packed
        jobs = list(keys)
        results: Iterable[tuple[tuple[str, str], Packed | CognateError]]
        if len(jobs) <= _IN_PROCESS_FILES:
            results = zip(jobs, _pack_files(jobs), strict=True)
        else:
            results = workspace.workers.map(_pack_files, jobs, batch=16, rank=Rank.DOCUMENTS)
        for done, (job, result) in enumerate(results, 1):
            if isinstance(result, Packed):
                profiles[job[0]] = result
            progress("Reading code", done, len(jobs))
        made = ((key, profiles[path]) for (path, _), key in keys.items() if path in profiles)
        workspace.cache.put((key, msgspec.msgpack.encode(packed)) for key, packed in made)
        return {path: packed for path, packed in profiles.items() if packed.features}


def _prose(document: Document) -> str:
    passages = (passage for passage in document.passages if passage.block is not Block.CODE)
    return " , ".join(dict.fromkeys(text for p in passages for text in (*p.headings, p.text)))


def _profile(sources: Sequence[Source], prose: str) -> Profile:
    profile = Profile(_handbook())
    for source in sources:
        profile.add_code(source)
    if profile.weights:
        profile.add_prose(prose)
    return profile


def _pack_files(jobs: list[tuple[str, str]]) -> list[Packed]:
    """A file that cannot be read, such as a notebook in R, has no features."""
    packed = []
    for path, prose in jobs:
        try:
            sources = read_buffer(path).sources(_sources())
        except CognateError:
            sources = []
        language = sources[0].language.name if sources else ""
        packed.append(pack(language, _profile(sources, prose).weights))
    return packed


@cache
def _sources() -> Sources:
    return Sources(Cache())


@cache
def _handbook() -> Lexicon:
    return Lexicon(load_handbook())
