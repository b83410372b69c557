"""The stages that bring a workspace's snapshot up to date. Each may run on its own thread."""

import itertools
import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import TypeVar

from cognate import CognateError
from cognate.books.records import Document
from cognate.languages.facts import Outline
from cognate.languages.registry import language_of
from cognate.store.cache import Cache
from cognate.store.progress import Report
from cognate.store.settings import load_settings
from cognate.store.workers import Workers
from cognate.workspace.discovery import MOST_FILES, Finder, outermost
from cognate.workspace.events import Listener
from cognate.workspace.inference import Inference
from cognate.workspace.publisher import Parts, Publisher
from cognate.workspace.reading import DOCUMENTS, SOURCES, FileKind, Rank, Reader
from cognate.workspace.snapshot import Snapshot
from cognate.workspace.sources import Sources
from cognate.workspace.vectors import Embedder

_R = TypeVar("_R", Outline, Document)


class Workspace:
    def __init__(
        self,
        folders: Iterable[str | Path],
        listener: Listener | None = None,
        personal_settings: object = None,
        *,
        trusted: bool = False,
    ) -> None:
        """`trusted` lets an interpreter run, and the workspace's environment lie outside it."""
        self.trusted = trusted
        self.roots = outermost(folders)
        self.listener = listener or Listener()
        self.personal_settings = personal_settings
        self.cache = Cache()
        self.workers = Workers()
        self.reader = Reader(self.cache, self.workers)
        self._parser = Workers(1)
        self.sources = Sources(self.cache, self._parser)
        self.inference = Inference(self.cache.folder)
        self.skipped: dict[str, str] = {}
        """Files and dependencies that could not be indexed, each with the reason."""
        self._told: set[str] = set()
        settings, problems = load_settings(self.roots, personal_settings)
        self.tell(problems)
        self.embedder = Embedder(self.cache, self.workers, settings.encoder_folder)
        parts = Parts(self.roots, settings)
        self.publisher = Publisher(parts, self.sources, self.inference, self.listener.published)

    def __enter__(self) -> "Workspace":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def snapshot(self) -> Snapshot:
        """The latest snapshot. The first has only the handbook."""
        if self.publisher.snapshot is None:
            self.include_languages(())
        assert self.publisher.snapshot
        return self.publisher.snapshot

    def include_languages(self, languages: Iterable[str]) -> None:
        """Serve these languages even if no file of the workspace is written in them."""
        wanted = set(languages)
        if self.publisher.snapshot is None or not wanted <= set(self.publisher.snapshot.views):
            with self.publisher.changing() as parts:
                for language in wanted:
                    parts.code_of(language)

    def configure(self, personal_settings: object) -> bool:
        """Read the settings again. True if they change what is indexed."""
        self.personal_settings = personal_settings
        settings, problems = load_settings(self.roots, personal_settings)
        self.tell(problems)
        before = self.publisher.parts.settings
        if settings.encoder_folder != before.encoder_folder:
            self.embedder = Embedder(self.cache, self.workers, settings.encoder_folder)
        if settings != before:
            with self.publisher.changing() as parts:
                parts.settings = settings
        indexed = ("exclude", "dependencies", "python", "java_libraries")
        return any(getattr(settings, name) != getattr(before, name) for name in indexed)

    def find(self, changed: Collection[str] | None = None) -> list[str]:
        """The workspace's files, or those at or below the `changed` paths."""
        if not self.roots:
            return [path for path in self.sources.buffers if changed is None or path in changed]
        finder = Finder(self.roots, self.publisher.parts.settings.exclude)
        found = finder.files() if changed is None else finder.files_at(changed)
        paths = list(itertools.islice(found, MOST_FILES + 1))
        if len(paths) > MOST_FILES:
            self.tell([f"Only {MOST_FILES:,} files are indexed. Choose them with `exclude`."])
        return paths[:MOST_FILES]

    def read_code(self, found: list[str], changed: Collection[str] | None, report: Report) -> None:
        """Index the source files among `found`, which `find(changed)` gave."""
        paths = [path for path in found if language_of(path)]
        known = [path for code in self.publisher.parts.code.values() for path in code.units]
        outlines = self._read(SOURCES, paths, known, changed, Rank.CODE, report)
        by_language: dict[str, dict[str, Outline | None]] = {}
        for path, outline in outlines.items():
            if language := language_of(path):
                by_language.setdefault(language.name, {})[path] = outline
        if by_language:
            with self.publisher.changing() as parts:
                for name, files in by_language.items():
                    parts.code_of(name).change(files)

    def read_documents(
        self, found: list[str], changed: Collection[str] | None, report: Report
    ) -> None:
        """Likewise for the documents."""
        paths = [path for path in found if not language_of(path)]
        known = self.publisher.parts.documents
        self.set_documents(self._read(DOCUMENTS, paths, known, changed, Rank.DOCUMENTS, report))

    def set_documents(self, documents: Mapping[str, Document | None]) -> None:
        """None removes a document."""
        known = self.publisher.parts.documents
        if changed := {path: new for path, new in documents.items() if new != known.get(path)}:
            with self.publisher.changing() as parts:
                merged = {**parts.documents, **changed}
                parts.documents = {path: document for path, document in merged.items() if document}

    def tell(self, problems: Iterable[str]) -> None:
        for message in problems:
            if message not in self._told:
                self._told.add(message)
                self.listener.problem(message)

    def close(self) -> None:
        self.workers.close()
        self._parser.close()
        self.inference.close()

    def _read(
        self,
        kind: FileKind[_R],
        paths: list[str],
        known: Collection[str],
        changed: Collection[str] | None,
        rank: Rank,
        report: Report,
    ) -> dict[str, _R | None]:
        """The new record of each path, and None for each known one that is gone or unreadable."""
        records: dict[str, _R | None] = dict.fromkeys(_affected(known, paths, changed))
        failures = {}
        rank = Rank.EDITS if changed is not None and len(paths) < 10 else rank
        results = self.reader.read(kind, paths, self.sources.buffers, rank)
        for done, (path, result) in enumerate(results, 1):
            records[path] = None if isinstance(result, CognateError) else result
            if isinstance(result, CognateError) and Path(path).exists():
                failures[path] = str(result).rstrip(".")
            else:
                self.skipped.pop(path, None)
            report(done, len(paths))
        if fresh := sorted(set(failures) - set(self.skipped)):
            self.skipped.update(failures)
            reason, name = failures[fresh[0]], Path(fresh[0]).name
            first = reason if name in reason else f"Skipped {name}: {reason}"
            more = f" `cognate doctor` lists {len(fresh) - 1} more." if fresh[1:] else ""
            self.tell([f"{first}.{more}"])
        return records


def _affected(
    known: Collection[str], found: list[str], changed: Collection[str] | None
) -> list[str]:
    """The known files at or below the changed paths."""
    if changed is None:
        return list(known)
    known = set(known)
    folders = tuple(path + os.sep for path in set(changed) - known - set(found))
    return [*known.intersection(changed), *(path for path in known if path.startswith(folders))]
