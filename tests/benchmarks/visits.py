"""Where the benchmarks hover, and what they watch of a server's processes."""

import contextlib
import os
import random
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil

sys.path.append(str(Path(__file__).resolve().parents[2] / "scripts"))

from cognate.languages.facts import Kind
from cognate.languages.registry import language_of
from cognate.languages.source import Region, Source
from cognate.store.decoding import decode
from cognate.workspace.discovery import Finder
from stdio_client import SERVE, Client, at

__all__ = ["SERVE", "Watcher", "at", "choose_visits", "source_files", "start", "text_of"]


def start(root, cache, command=SERVE):
    environment = {**os.environ, "COGNATE_CACHE_DIR": str(cache)}
    log = None if command is SERVE else subprocess.DEVNULL
    client = Client(command, cwd=root, env=environment, stderr=log)
    client.initialize(root)
    return client


def source_files(root):
    return sorted(Path(path) for path in Finder([str(root)]).files() if language_of(path))


def text_of(path):
    return decode(path.read_bytes())


def choose_visits(root, count=20):
    """For `count` files drawn with a fixed seed: up to four positions of each kind of name."""
    dice, visits = random.Random(0), {}
    files = source_files(root)
    for path in dice.sample(files, len(files)):
        source = Source(str(path), language_of(str(path)), text_of(path))
        variables = {d.name for d in source.definitions if d.kind > Kind.FUNCTION}
        kinds = {"classes": {}, "variables": {}, "symbols": {}}
        for line in range(source.line_count):
            for match in re.finditer(r"[^\W\d]\w*", source.line(line)):
                word, name = source.word_at(line, match.start()), match[0]
                if (
                    word
                    and word.region is Region.CODE
                    and source.line(line)[: word.column].isascii()
                ):
                    kind = "symbols" if len(name) <= 3 else "variables"
                    if name in variables or re.fullmatch(r"[A-Z][a-z]\w+", name):
                        kinds[kind if name in variables else "classes"][name] = line, word.column
        if len(kinds["classes"]) >= 2 and len(kinds["variables"]) >= 4:
            visits[path] = [
                (kind, *spot)
                for kind, spots in kinds.items()
                for spot in dice.sample(list(spots.values()), min(4, len(spots)))
            ]
            dice.shuffle(visits[path])
        if len(visits) == count:
            break
    return visits


class Watcher:
    """The memory (PSS) and processor time of a process with its descendants."""

    def __init__(self, pid):
        self.process, self.peak_mib = psutil.Process(pid), 0
        threading.Thread(target=self._follow, daemon=True).start()

    def family(self):
        return [self.process, *self.process.children(recursive=True)]

    def mib(self):
        total = 0
        for member in self.family():
            with contextlib.suppress(psutil.Error):
                total += member.memory_full_info().pss
        self.peak_mib = max(self.peak_mib, total / 2**20)
        return total / 2**20

    def cpu_seconds(self):
        return sum(self.process.cpu_times()[:4])

    def _follow(self):
        with contextlib.suppress(psutil.Error):
            while True:
                self.mib()
                time.sleep(0.5)
