"""A workspace that follows an editor. Its methods return at once; lanes do the work."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

from cognate import CognateError
from cognate.books.records import Document
from cognate.languages.source import Source
from cognate.store.decoding import decode
from cognate.store.progress import Report, unreported
from cognate.store.settings import SETTINGS_FILES
from cognate.workspace.enrichment import REFINING, Enrichment
from cognate.workspace.lane import Lane
from cognate.workspace.reading import Rank
from cognate.workspace.workspace import Workspace

TYPING_PAUSE = 0.25
SETTLING_PAUSE = 0.5
"""Before work that only refines answers, so that it stays out of the way of a burst of requests."""
_DOCUMENTS_GRACE = 0.7
"""How long "Indexing" waits for the documents, so that a small project is whole when it ends."""
_QUIET_CHANGES = 50

Cells = list[tuple[int, str]]


class LiveWorkspace:
    def __init__(self, workspace: Workspace, open_sources: Callable[[], Sequence[Source]]) -> None:
        """`open_sources` gives the code in the editor; it is called off the editor's thread."""
        self.workspace = workspace
        self.enrichment = Enrichment(workspace)
        self._open_sources = open_sources
        self._personal_settings: object = workspace.personal_settings
        self._has_stale_settings = False
        self._languages: frozenset[str] = frozenset()
        self._notebooks: dict[str, Cells] = {}
        self.state = "indexing"
        """Then "ready", or "failed"."""
        self._has_started = False
        self._asked_at = 0.0
        self._serving = Lane(lambda _: workspace.include_languages(self._languages))
        self._code = Lane(self._update_code)
        self._documents = Lane(self._update_documents)
        self._rest = Lane(self._enrich)
        self._lanes = (self._serving, self._code, self._documents, self._rest)

    def start(self) -> None:
        """Index the workspace. Until now only open files are served."""
        self._has_started = True
        self._code.ask()

    def serve_language(self, language: str) -> None:
        if language not in self._languages:
            self._languages |= {language}
            self._serving.ask()

    def configure(self, personal_settings: object) -> None:
        self._personal_settings, self._has_stale_settings = personal_settings, True
        self._code.ask(())

    def edited(self, path: str, text: str) -> None:
        """An open file has this text, saved or not."""
        sources = self.workspace.sources
        was_open = path in sources.buffers
        sources.buffers = {**sources.buffers, path: text}
        self._code.ask([path], TYPING_PAUSE if was_open or self.state == "ready" else 0)

    def notebook_edited(self, path: str, markdown_cells: Cells) -> None:
        self._notebooks = {**self._notebooks, path: markdown_cells}
        self._documents.ask([path], TYPING_PAUSE)

    def closed(self, path: str) -> None:
        sources = self.workspace.sources
        sources.buffers = {p: text for p, text in sources.buffers.items() if p != path}
        self._notebooks = {p: cells for p, cells in self._notebooks.items() if p != path}
        self._code.ask([path])

    def changed(self, paths: Iterable[str]) -> None:
        """Files or folders were saved, created or deleted."""
        paths = list(paths)
        self.workspace.inference.forget()
        changes_the_rules = any(Path(path).name == ".gitignore" for path in paths)
        self._code.ask(None if changes_the_rules else paths)

    def answered(self) -> None:
        """The user has just asked something, and may well ask more."""
        self._asked_at = time.monotonic()
        self.notice_books()

    def notice_books(self) -> None:
        """Cheap. Picks up books that were added or removed since the last call."""
        if self.state == "ready" and self.enrichment.has_stale_books():
            self._documents.ask(())

    def wait_until_read(self) -> None:
        """Until the changes so far are in the snapshot; vectors and dependencies may follow."""
        for lane in (self._serving, self._code, self._documents):
            lane.wait_until_idle()

    def wait_until_idle(self) -> None:
        for lane in self._lanes:
            lane.wait_until_idle()

    def close(self) -> None:
        for lane in self._lanes:
            lane.stop()
        self.workspace.close()

    def _update_code(self, changed: set[str] | None) -> None:
        workspace = self.workspace
        names = {Path(path).name for path in changed or ()}
        is_stale, self._has_stale_settings = self._has_stale_settings, False
        if is_stale or not names.isdisjoint(SETTINGS_FILES):
            changed = None if workspace.configure(self._personal_settings) else changed
        workspace.include_languages(self._languages)
        if not self._has_started:
            return
        changed = changed if self.state == "ready" else None
        with self._task("Indexing", changed) as report:
            report(0, 0)
            self._documents.ask(changed)
            try:
                if self.state != "ready" and (opened := list(workspace.sources.buffers)):
                    workspace.read_code(workspace.find(opened), opened, unreported)
                workspace.read_code(workspace.find(changed), changed, report)
            except Exception:
                self.state = "failed"
                raise
            decode(b"")  # Loads its library now, and not during a hover.
            if changed is None:
                self._documents.wait_until_idle(_DOCUMENTS_GRACE)
            self.state = "ready"
            self._rest.ask(changed, 0 if changed is None else SETTLING_PAUSE)

    def _update_documents(self, changed: set[str] | None) -> None:
        workspace, notebooks = self.workspace, self._notebooks
        self.enrichment.load_books()
        with self._task("Reading documents", changed) as report:
            found = [path for path in workspace.find(changed) if path not in notebooks]
            on_disk = None if changed is None else changed - set(notebooks)
            workspace.read_documents(found, on_disk, report)
        for path in notebooks.keys() if changed is None else notebooks.keys() & changed:
            job = workspace.workers.submit(_read_cells, path, notebooks[path], rank=Rank.EDITS)
            with suppress(CognateError):
                workspace.set_documents({path: job.result()})
        if self.state == "ready":
            self._rest.ask((), SETTLING_PAUSE)

    def _task(self, title: str, changed: set[str] | None) -> AbstractContextManager[Report]:
        """A few changed files are not worth a progress bar."""
        is_long = changed is None or len(changed) > _QUIET_CHANGES
        return self.workspace.listener.task(title) if is_long else nullcontext(unreported)

    def _enrich(self, changed: set[str] | None) -> None:
        with self.workspace.listener.task(REFINING) as report:
            if changed is None:
                report(0, 0)
                time.sleep(SETTLING_PAUSE)
            patience = time.monotonic() + 3 * SETTLING_PAUSE
            while time.monotonic() < min(patience, self._asked_at + SETTLING_PAUSE / 5):
                time.sleep(SETTLING_PAUSE / 5)
            self.enrichment.complete(self._open_sources(), report)


def _read_cells(path: str, cells: Cells) -> Document:
    from cognate.books.reading import read_cells

    return read_cells(Path(path), cells)
