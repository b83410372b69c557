"""CPU time of the ranker on a source tree: python tests/benchmarks/ranker.py LANGUAGE FOLDER"""

import gc
import random
import sys
import time
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from cognate.coordinates.ranker import Ranker
from cognate.index.classpath import Classpath
from cognate.text.encoder import DIMENSIONS
from training.sources import pack_classpath, read_library


def main(language, folder):
    pack = pack_classpath(language)
    Ranker(pack, {}).prepare()
    library = read_library("timed", language, Path(folder), pack.libraries)
    gc.freeze()
    shape = len(library.classes), DIMENSIONS
    vectors = np.random.default_rng(0).standard_normal(shape, np.float32) / DIMENSIONS**0.5
    print(f"{len(library.classes):,} classes")
    for stage in "cold", "after an edit":
        library = replace(library)
        libraries = [library, *pack.libraries]
        ranker = Ranker(Classpath(language, libraries, {library: vectors, **pack.vectors}), {})
        print(f"tables, {stage}: {milliseconds(ranker.prepare):.0f} ms")
    sample = random.Random(0).sample(library.classes, min(200, len(library.classes)))
    times = [milliseconds(ranker.shown, found, 5) for found in sample]
    print("first answer, p50, p95 and worst:", np.percentile(times, [50, 95, 100]).round(1), "ms")


def milliseconds(function, *arguments):
    started = time.process_time()
    function(*arguments)
    return (time.process_time() - started) * 1000


if __name__ == "__main__":
    main(*sys.argv[1:])
