"""Times the server over LSP, cold and warm, beside peers in the same run. Linux only.

python tests/benchmarks/speed.py FOLDER --peer 'ty server' --peer jedi-language-server
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import tree_sitter
from visits import SERVE, Watcher, choose_visits, source_files, start, text_of

from cognate.languages.registry import language_of

SIBLINGS = {
    ".py": "class {}Probe(ProbeBase):\n    def probe(self): ...\n",
    ".java": "class {}Probe extends ProbeBase {{ public void probe() {{}} }}\n",
    ".jl": "struct {}Probe <: ProbeBase\n    probe\nend\n",
}
BASES = {
    ".py": "class ProbeBase: ...\n",
    ".java": "class ProbeBase {}\n",
    ".jl": "abstract type ProbeBase end\n",
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--peer", action="append", default=[], help="another server's command")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(shutil.copytree(options.folder, Path(scratch).resolve() / "copy"))
        cache, visits = Path(scratch, "cache"), choose_visits(root)
        show("bare parse and query, one core", bare_parse(root))
        for command in [*map(shlex.split, options.peer), SERVE]:
            name = "cognate" if command is SERVE else Path(command[0]).name
            for run in ("cold", "warm"):
                with start(root, cache, command) as client:
                    show(f"{name} {run}", measure(client, visits, command is SERVE))
        show("cognate hover", command_line(root, cache, visits))
        with start(root, cache) as client:
            client.wait_for_task("Indexing")
            show("cognate editing", editing(client, root))


def measure(client, visits, is_ours):
    watcher, (first, spots) = Watcher(client.process.pid), next(iter(visits.items()))
    uri, busy = client.open(first), []
    while not any(client.hover(uri, *spot[1:]) for spot in spots) and since(client) < 60:
        time.sleep(0.02)
    figures = {"first hover s": since(client)}
    if is_ours:
        while client.tasks().get("Indexing") is not False:
            busy.append(timed(client.hover, uri, *spots[len(busy) % len(spots)][1:])[0])
            time.sleep(0.02)
        figures |= {"indexed s": since(client), "p95 ms while indexing": percentile(busy, 95)}
    times, answered = {"all": []}, 0
    for path, spots in list(visits.items())[1:]:
        uri = client.open(path)
        for kind, line, column in spots:
            milliseconds, text = timed(client.hover, uri, line, column)
            times["all"].append(milliseconds)
            times.setdefault(kind, []).append(milliseconds)
            answered += bool(text)
    figures["p50 ms"] = percentile(times["all"], 50)
    figures |= {f"p95 ms {kind}": percentile(times[kind], 95) for kind in sorted(times)}
    figures |= {"hovers": len(times["all"]), "answered": answered}
    if is_ours:
        client.wait_until_quiet(3)
        figures["everything s"] = client.last_progress - client.started
        settled = [(path.as_uri(), *s[1:]) for path, ss in list(visits.items())[1:] for s in ss]
        figures["answered once settled"] = sum(bool(client.hover(*spot)) for spot in settled)
        client.wait_until_quiet(3)
        before = watcher.cpu_seconds()
        time.sleep(3)
        figures |= {
            "idle cpu s": watcher.cpu_seconds() - before,
            "processes": len(watcher.family()),
        }
    return figures | {"idle MiB": watcher.mib(), "peak MiB": watcher.peak_mib}


def command_line(root, cache, visits):
    positions = [
        f"{path}:{line + 1}:{column + 1}"
        for path, spots in list(visits.items())[1:]
        for _, line, column in spots
    ]

    def run(*arguments):
        command = [*SERVE[:-1], "hover", "--json", *arguments]
        environment = {**os.environ, "COGNATE_CACHE_DIR": str(cache)}
        return subprocess.check_output(command, cwd=root, env=environment).splitlines()

    answers = map(json.loads, run(*positions))
    answered = sum(bool(answer["related"] or answer["concepts"]) for answer in answers)
    return {"answered": answered, "one position, warm s": timed(run, positions[0])[0] / 1000}


def editing(client, root):
    files = source_files(root)
    longs = sorted(files, key=lambda path: abs(path.read_bytes().count(b"\n") - 5000))[:5]
    long = longs[0]
    text = text_of(long)
    lines, uri = text.split("\n"), client.open(long)
    client.wait_until_quiet(2)
    lenses = [timed(client.lenses, client.open(path))[0] for path in reversed(longs[1:])]
    lenses.append(timed(client.lenses, uri)[0])
    figures = {"long file's lines": len(lines), "its lenses ms": lenses[-1]}
    figures["slowest of five files' lenses ms"] = max(lenses)

    typing, middle = [], len(lines) // 2
    spots = [(n, len(line) - len(line.lstrip())) for n, line in enumerate(lines) if line.strip()]
    for count in range(100):
        client.edit(
            uri, "\n".join([*lines[:middle], lines[middle] + " " * count, *lines[middle + 1 :]])
        )
        typing.append(timed(client.hover, uri, *spots[count * 37 % len(spots)])[0])
        time.sleep(0.4 if count % 10 == 9 else 0.05)
    figures["p95 ms while typing"] = percentile(typing, 95)

    suffix, sibling = long.suffix, SIBLINGS[long.suffix]
    (hovered := root / f"probe{suffix}").write_text(sibling.format("First") + BASES[suffix])
    uri, delays = client.open(hovered), []
    for name in ("Second", "Third", "Fourth", "Fifth", "Sixth"):
        client.wait_until_quiet(1.5)
        header = "from probe import ProbeBase\n" if suffix == ".py" else ""
        (saved := root / f"saved{suffix}").write_text(header + sibling.format(name))
        client.files_changed(saved)
        started = time.perf_counter()
        while name not in client.hover(uri, 0, 8) and time.perf_counter() < started + 10:
            time.sleep(0.01)
        delays.append(1000 * (time.perf_counter() - started))
    figures["saved edit shows ms"] = percentile(delays, 50)

    client.wait_until_quiet(1.5)
    switched = files[:: max(1, len(files) // 100)][:100]
    for path in switched:
        path.write_bytes(path.read_bytes() + b"\n")
    started, seen = time.perf_counter(), len(client.received)
    client.files_changed(*switched)
    if len(switched) == 100:
        client.wait_until(lambda: any("'end'" in str(m) for m in client.received[seen:]))
        figures["100 changed files s"] = time.perf_counter() - started
    return figures


def bare_parse(root):
    sources = [(language_of(str(path)), path.read_bytes()) for path in source_files(root)]
    started = time.perf_counter()
    for language, data in sources:
        tree = tree_sitter.Parser(language.grammar).parse(data)
        tree_sitter.QueryCursor(language.query).captures(tree.root_node)
    lines = sum(data.count(b"\n") for _, data in sources)
    return {"files": len(sources), "lines": lines, "s": time.perf_counter() - started}


def timed(function, *arguments):
    started = time.perf_counter()
    result = function(*arguments)
    return 1000 * (time.perf_counter() - started), result


def since(client):
    return time.perf_counter() - client.started


def percentile(values, share):
    return sorted(values)[len(values) * share // 100] if values else 0


def show(title, figures):
    print(f"{title}:", "; ".join(f"{k} {round(v, 2):,}" for k, v in figures.items()), flush=True)


if __name__ == "__main__":
    main()
