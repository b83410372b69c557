"""The files of a git repository, without a checkout.

Only plain files are taken, straight from git's objects, so no hook, filter, submodule or symbolic
link of the repository takes part. Files that are not wanted are not downloaded, where the server
allows.
"""

import os
import queue
import re
import subprocess
import threading
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from cognate import CognateError
from cognate.books.kinds import MEGABYTE
from cognate.books.sources import without_password
from cognate.store.progress import Report

MAX_DOWNLOAD = 2000 * MEGABYTE


class Repository:
    def __init__(self, url: str, branch: str, folder: Path, report: Report):
        """Clones the latest commit into the empty `folder`."""
        self._url, self._folder, self._report = url, folder, report
        options = ["--bare", "--depth=1", "--filter=blob:none", "--template=", "--origin=origin"]
        chosen = [f"--branch={branch}"] if branch else []
        self._download(["clone", "--progress", *options, *chosen, "--", url, str(folder)])
        tree = self._query(["ls-tree", "-r", "-z", "HEAD"]).decode(errors="surrogateescape")
        self._objects = {
            name: oid
            for oid, name in re.findall(r"(?:^|(?<=\0))100\d{3} blob (\w+)\t([^\0]+)", tree)
        }

    def names(self) -> list[str]:
        return list(self._objects)

    def sizes(self, names: Sequence[str]) -> dict[str, int]:
        """Downloads these files."""
        wanted = [self._objects[name] for name in names]
        listing = self._query(["rev-list", "--objects", "--missing=print", "HEAD"])
        absent = {oid.decode() for oid in re.findall(rb"(?m)^\?(\w+)$", listing)} & {*wanted}
        if absent:
            fetch = ["-c", "fetch.negotiationAlgorithm=noop", "fetch", "--progress", "--no-tags"]
            rest = ["--no-recurse-submodules", "--filter=blob:none", "--stdin", "origin"]
            self._download([f"--git-dir={self._folder}", *fetch, *rest], absent)
        sizes = self._query(["cat-file", "--batch-check=%(objectsize)"], wanted).split()
        return dict(zip(names, map(int, sizes), strict=True))

    def contents(self, names: Sequence[str]) -> Iterable[bytes]:
        with _git([f"--git-dir={self._folder}", "cat-file", "--batch"]) as process:
            assert process.stdin and process.stdout
            for name in names:
                process.stdin.write(_lines([self._objects[name]]))
                process.stdin.flush()
                size = int(process.stdout.readline().split()[2])
                yield process.stdout.read(size + 1)[:-1]

    def _query(self, arguments: list[str], objects: Iterable[str] = ()) -> bytes:
        with _git([f"--git-dir={self._folder}", *arguments]) as process:
            output, _ = process.communicate(_lines(objects))
        if process.returncode:
            raise self._failure("the repository is empty or damaged")
        return output

    def _download(self, arguments: list[str], objects: Iterable[str] = ()) -> None:
        messages = ""
        with _git(arguments) as process:
            assert process.stdin and process.stderr
            try:
                process.stdin.write(_lines(objects))
                process.stdin.close()
                done = total = "0"
                for chunk in _chunks(process.stderr.fileno()):
                    messages = messages[-2000:] + chunk.decode(errors="replace")
                    if counts := _RECEIVED.findall(messages):
                        done, total, amount, unit = counts[-1]
                        if float(amount or 0) * _UNITS.get(unit, 0) > MAX_DOWNLOAD:
                            raise self._failure(f"it is larger than {MAX_DOWNLOAD // MEGABYTE} MB")
                    self._report(int(done), int(total))
            except BaseException:
                process.terminate()
                raise
        if process.returncode:
            raise self._failure(_cause(messages))

    def _failure(self, cause: str) -> CognateError:
        return CognateError(without_password(f"Cannot fetch {self._url}: {cause}."))


_RECEIVED = re.compile(r"Receiving objects: +\d+% \((\d+)/(\d+)\)(?:, ([\d.]+) (\w+))?")
_UNITS = {"KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30}
_SETTINGS = (
    f"core.hooksPath={os.devnull}",
    "gc.auto=0",
    "maintenance.auto=false",
    "fetch.unpackLimit=1",
    "http.lowSpeedLimit=1",
    "http.lowSpeedTime=60",
)
_OF_ANOTHER_REPOSITORY = re.compile(
    r"GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|NAMESPACE|\w*OBJECT_DIRECTOR\w+)"
)


def _git(arguments: list[str]) -> subprocess.Popen[bytes]:
    environment = {k: v for k, v in os.environ.items() if not _OF_ANOTHER_REPOSITORY.fullmatch(k)}
    environment |= {
        "GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file",
        "GIT_TERMINAL_PROMPT": "0",
        "LC_ALL": "C",
    }
    settings = [part for setting in _SETTINGS for part in ("-c", setting)]
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [_git_program(), *settings, *arguments],
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        env=environment,
    )


def _chunks(pipe: int) -> Iterator[bytes]:
    """What arrives, and b"" during a silence, so that a stalled download can be cancelled."""
    arrived: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def read(descriptor: int) -> None:
        while chunk := os.read(descriptor, 1 << 16):
            arrived.put(chunk)
        os.close(descriptor)
        arrived.put(b"")

    threading.Thread(target=read, args=[os.dup(pipe)], daemon=True).start()
    while True:
        try:
            if not (chunk := arrived.get(timeout=0.5)):
                return
        except queue.Empty:
            chunk = b""
        yield chunk


def _git_program() -> str:
    """From the absolute folders of PATH alone: Windows would look in the current folder first."""
    program = "git.exe" if os.name == "nt" else "git"
    for folder in map(Path, os.get_exec_path()):
        if folder.is_absolute() and os.access(folder / program, os.X_OK):
            return str(folder / program)
    raise CognateError(
        "Fetching a book needs git. Install it, or download the book and add its path."
    )


def _lines(objects: Iterable[str]) -> bytes:
    return "".join(f"{oid}\n" for oid in objects).encode()


def _cause(messages: str) -> str:
    if "could not read Username" in messages:
        return "there is no such repository, or it is private and git has no credentials for it"
    reasons = re.findall(r"(?m)^(?:fatal|ssh): (.+?)\.?\r?$", messages)
    return "".join(filter(str.isprintable, reasons[0])) if reasons else "git failed"
