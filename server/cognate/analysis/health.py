"""What is indexed, and what is missing."""

import platform
import sys
import time
from importlib.util import find_spec

from msgspec import Struct

from cognate import __version__
from cognate.books.records import Origin
from cognate.index.library import Role
from cognate.store.models import MODELS, REQUIRED_MODELS
from cognate.store.progress import unreported
from cognate.store.settings import load_settings
from cognate.workspace.enrichment import Enrichment
from cognate.workspace.reading import Rank
from cognate.workspace.snapshot import Snapshot
from cognate.workspace.workspace import Workspace


class Counts(Struct, frozen=True):
    files: int
    classes: int
    documents: int
    dependencies: list[str]

    @property
    def sentence(self) -> str:
        counted = (
            _counted(self.classes, "class", "classes"),
            _counted(self.files, "file", "files"),
            _counted(self.documents, "document", "documents"),
            _counted(len(self.dependencies), "dependency", "dependencies"),
        )
        return "Indexed {} in {}, {} and {}".format(*counted)


class Finding(Struct, frozen=True):
    topic: str
    detail: str
    is_fault: bool = False


def count_index(snapshot: Snapshot) -> Counts:
    libraries = [lib for view in snapshot.views.values() for lib in view.classpath.libraries]
    return Counts(
        files=sum(len(view.units) for view in snapshot.views.values()),
        classes=sum(len(lib.classes) for lib in libraries if lib.role is Role.WORKSPACE),
        documents=sum(len(b.documents) for b in snapshot.books if b.origin is Origin.WORKSPACE),
        dependencies=[lib.name for lib in libraries if lib.role is Role.DEPENDENCY],
    )


def check_installation() -> list[Finding]:
    version = f"{__version__} on Python {platform.python_version()} ({sys.executable})"
    missing = [name for name in REQUIRED_MODELS if not (MODELS / name).exists()]
    faults = [
        Finding("Model", f"{name} is missing: install Cognate again", True) for name in missing
    ]
    return [Finding("Cognate", version), *(faults or [Finding("Models", str(MODELS))])]


def check_workspace(workspace: Workspace, enrichment: Enrichment) -> list[Finding]:
    """Of a workspace that has been indexed."""
    snapshot, dependencies = workspace.snapshot, enrichment.dependencies
    counts = count_index(snapshot)
    added = [book.title for book in snapshot.books if book.origin is Origin.ADDED]
    workspace.cache.put([("probe", b"kept")])
    is_kept = workspace.cache.get("probe") == b"kept"
    has_graph = all(find_spec(name) for name in ("spacy", "umap"))
    findings = [
        Finding(
            "Cache", f"{workspace.cache.folder}{'' if is_kept else ' is unusable'}", not is_kept
        ),
        Finding("Graph extra", "installed" if has_graph else "not installed"),
        Finding("Books", ", ".join(added) or "none added"),
        Finding("Workspace", f"{', '.join(snapshot.roots)}. {counts.sentence}."),
    ]
    if dependencies.environment:
        findings.append(Finding("Python packages", f"of {dependencies.environment.description}"))
    if counts.dependencies:
        findings.append(Finding("Dependencies", ", ".join(counts.dependencies)))
    if dependencies.uninstalled:
        findings.append(Finding("Imported but not installed", ", ".join(dependencies.uninstalled)))
    workspace.embedder.embed([f"A new text, {time.time()}"], Rank.EDITS, unreported)
    failure = workspace.embedder.failure
    findings.append(
        Finding("Encoder", f"does not run: {failure}" if failure else "runs", bool(failure))
    )
    problems = load_settings(workspace.roots, workspace.personal_settings)[1]
    findings += (Finding("Setting", problem, True) for problem in problems)
    for topic, reasons in (("Skipped", workspace.skipped), ("Not indexed", dependencies.missing)):
        findings += (
            Finding(topic, f"{name}: {why}", True) for name, why in sorted(reasons.items())
        )
    return findings


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"
