"""Times a command from an empty cache on a folder, and on ten copies of it.

python tests/benchmarks/scaling.py FOLDER index
python tests/benchmarks/scaling.py FOLDER similar 0/model.py    # the first copy is in 0/
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def main(folder, *arguments):
    for copies in (1, 10):
        with tempfile.TemporaryDirectory() as scratch:
            root, cache = Path(scratch, "copies"), Path(scratch, "cache")
            for number in range(copies):
                for path in Path(shutil.copytree(folder, root / str(number))).rglob("*.*"):
                    if path.is_file():  # Other bytes, so that the cache does not know the copy.
                        path.write_bytes(path.read_bytes() + b"\n" * number)
            before, started = children_seconds(), time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "cognate", *arguments],
                cwd=root,
                env={**os.environ, "COGNATE_CACHE_DIR": str(cache)},
                stdout=subprocess.DEVNULL,
                check=True,
            )
            wall, cpu = time.perf_counter() - started, children_seconds() - before
            print(f"{copies:2}×: {wall:.1f} s, {cpu:.1f} s of CPU", flush=True)


def children_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
