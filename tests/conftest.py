"""A test is a small text of several files, each under a `#- name` line, with ‸ for the cursor."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest

from cognate.analysis.buffer import read_buffer
from cognate.analysis.hover import hover as analyse
from cognate.workspace.batch import index_completely
from cognate.workspace.events import Listener
from cognate.workspace.workspace import Workspace


@dataclass
class Project:
    root: Path
    file: Path | None
    """The file with the cursor."""
    line: int = 0
    column: int = 0


class Problems(Listener):
    def __init__(self):
        self.messages = []

    def problem(self, message):
        self.messages.append(message)


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    """No test sees the user's cache, books or packages."""
    monkeypatch.setenv("COGNATE_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.setenv("COGNATE_DATA_DIR", str(tmp_path_factory.mktemp("data")))
    environment = tmp_path_factory.getbasetemp() / "environment"
    (environment / "lib/python3/site-packages").mkdir(parents=True, exist_ok=True)
    monkeypatch.setenv("VIRTUAL_ENV", str(environment))


@pytest.fixture
def project(tmp_path):
    def write(text):
        written = Project((tmp_path / "project").resolve(), None)
        written.root.mkdir(exist_ok=True)
        parts = re.split(r"^#- (.+)\n", textwrap.dedent(text), flags=re.M)
        for name, content in zip(parts[1::2], parts[2::2], strict=True):
            path = written.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.replace("‸", "").encode())
            if "‸" in content:
                before = content.partition("‸")[0].split("\n")
                written.file, written.line, written.column = path, len(before) - 1, len(before[-1])
        return written

    return write


@pytest.fixture
def indexed():
    """Index a folder. What the user would be told is in `workspace.listener.messages`."""
    opened = []

    def index(root, settings=None, buffer=None, **options):
        opened.append(workspace := Workspace([root], Problems(), settings, **options))
        index_completely(workspace, (), buffer.sources(workspace.sources) if buffer else ())
        return workspace

    yield index
    for workspace in opened:
        workspace.close()


@pytest.fixture
def hover(project, indexed):
    def ask(text, settings=None):
        written = project(text)
        buffer = read_buffer(str(written.file))
        snapshot = indexed(written.root, settings, buffer).snapshot
        result = analyse(snapshot, buffer, written.line, written.column)
        if result and result.pending:
            result.pending.result()
            result = analyse(snapshot, buffer, written.line, written.column)
        return result

    return ask


@pytest.fixture
def no_encoder(monkeypatch):
    """For tests that vectors cannot affect: they then start no worker to embed."""
    monkeypatch.setattr("cognate.workspace.vectors.Embedder.embed", lambda *_: {})
