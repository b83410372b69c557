"""Kills the server at random moments of indexing, or floods it with requests. Linux only.

python tests/benchmarks/endurance.py kill FOLDER 100
python tests/benchmarks/endurance.py soak FOLDER 20000
"""

import random
import shutil
import sys
import tempfile
import time
from pathlib import Path

import psutil
from visits import Watcher, at, choose_visits, start, text_of

CANCELLED = -32800


def kill(root, count, scratch):
    def answers(cache):
        with start(root, cache) as client:
            uris = {path: client.open(path) for path in visits}
            client.wait_for_task("Indexing")
            indexed = time.perf_counter() - client.started
            client.wait_until_quiet(1.2)
            texts = [client.hover(uris[p], *s[1:]) for p, spots in visits.items() for s in spots]
            return texts, max(indexed, client.last_progress - client.started)

    dice, visits = random.Random(0), choose_visits(root, 5)
    expected, duration = answers(scratch / "reference")
    wrong = left = 0
    for _ in range(count):
        shutil.rmtree(cache := scratch / "cache", ignore_errors=True)
        client = start(root, cache)
        time.sleep(dice.uniform(0, duration - (time.perf_counter() - client.started)))
        workers = psutil.Process(client.process.pid).children(recursive=True)
        client.process.kill()
        client.process.wait()
        client.close_input()
        wrong += answers(cache)[0] != expected
        left += sum(w.is_running() and w.status() != psutil.STATUS_ZOMBIE for w in workers)
    print(f"{count} kills: {wrong} wrong next starts, {left} processes left")
    return wrong + left


def soak(root, count, scratch):
    dice, visits = random.Random(0), choose_visits(root, 40)
    texts = {path: text_of(path) for path in visits}
    with start(root, scratch / "cache") as client:
        watcher, replies, memory = Watcher(client.process.pid), [], []
        uris = {path: client.open(path) for path in visits}
        for number in range(1, count + 1):
            path = dice.choice(list(visits))
            position, roll = at(uris[path], *dice.choice(visits[path])[1:]), dice.random()
            if dice.random() < 0.1:
                cut = dice.randrange(len(texts[path]))
                client.edit(uris[path], texts[path][:cut] + texts[path][cut + dice.randrange(40) :])
            method = "hover" if roll < 0.85 else "definition" if roll < 0.95 else "codeLens"
            request, reply = client.send_request(f"textDocument/{method}", position)
            replies.append(reply)
            if dice.random() < 0.1:
                client.notify("$/cancelRequest", {"id": request})
            if number % 10 == 0:
                reply.result(120)
            if number % (count // 10) == 0:
                client.wait_until_quiet(2)
                memory.append(round(watcher.process.memory_full_info().pss / 2**20))
        errors = [reply.result(120).get("error") for reply in replies]
    failed = [error for error in errors if error and error["code"] != CANCELLED]
    extra = len(client.unexpected_replies)
    print(f"{len(replies)} replies, {extra} extra, {len(failed)} errors; MiB by tenths {memory}")
    print(*failed[:3], sep="\n", end="")
    return len(failed) + extra


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in ("kill", "soak"):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        task = kill if sys.argv[1] == "kill" else soak
        sys.exit(bool(task(Path(sys.argv[2]).resolve(), int(sys.argv[3]), Path(folder))))
