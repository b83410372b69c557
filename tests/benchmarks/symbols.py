"""Measures the symbol explainer alone, with no index and no handbook.

python tests/benchmarks/symbols.py score BOOKS           # BOOKS holds a folder OWNER+NAME for each
python tests/benchmarks/symbols.py quiet BOOKS CODE...   # how often it speaks on unrelated code
"""

import random
import statistics
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from msgspec.structs import replace

from cognate.books.reading import read_document
from cognate.books.records import Book, Origin
from cognate.concepts.symbols import SymbolExplainer
from cognate.languages.registry import language_of
from cognate.languages.source import Source
from cognate.store.decoding import decode
from training.symbols.labels import identifiers
from training.tables import read_table

SAMPLED_FILES = 200


def score(books):
    """Each page is a workspace, and its code has no comments."""
    pages = defaultdict(list)
    for row in read_table("symbol-identifiers.tsv"):
        pages[Path(books, row["book"], row["page"]).absolute()].append(row)
    counts, seconds = defaultdict(Counter), []
    for path, rows in pages.items():
        document = read_document(path, path.read_bytes())
        explainer = SymbolExplainer([Book("", Origin.WORKSPACE, (document,))])
        explainer.prepare()
        explainer.prepare_file(document.path)
        named = {identifier.name: identifier for identifier in identifiers(document)}
        for row in rows:
            concept = None
            if found := named.get(row["identifier"]):
                bare = replace(
                    found, doc="", trailing_comment="", preceding_comment="", owner_docs=()
                )
                started = time.process_time()
                concept = explainer.explain(bare)
                seconds.append(time.process_time() - started)
            is_right = bool(concept) and is_accepted(concept.name, row["accepted"])
            counts[row["set"]].update(
                rows=1, wanted=bool(row["accepted"]), shown=bool(concept), right=is_right
            )
    for name, count in counts.items():
        right, shown, wanted = count["right"], count["shown"], count["wanted"]
        print(f"{name}, {count['rows']} identifiers: F1 {2 * right / (shown + wanted):.2f}", end="")
        print(f", precision {right / shown:.2f}, recall {right / wanted:.2f}")
    cuts = statistics.quantiles(seconds, n=20)
    print(f"median {cuts[9] * 1000:.2f} ms, p95 {cuts[18] * 1000:.2f} ms", end="")
    print(f", slowest {max(seconds) * 1000:.1f} ms")


def is_accepted(name, accepted):
    alternatives = filter(None, accepted.split("|"))
    return any(all(stem in name.lower() for stem in stems.split()) for stems in alternatives)


def quiet(books, *projects):
    """With every book added."""
    shelf = [
        Book(
            book.name, Origin.ADDED, tuple(read_document(p, p.read_bytes()) for p in pages_in(book))
        )
        for book in sorted(Path(books).iterdir())
    ]
    explainer = SymbolExplainer(shelf)
    print(sum(len(book.documents) for book in shelf), "pages")
    for project in map(Path, projects):
        files = [path for path in sorted(project.rglob("*.*")) if language_of(path.name)]
        counts = Counter()
        for path in random.Random(0).sample(files, min(len(files), SAMPLED_FILES)):
            source = Source(str(path), language_of(path.name), decode(path.read_bytes()))
            for definition in filter(lambda definition: definition.name, source.definitions):
                concept = explainer.explain(source.describe(definition))
                is_own = concept and concept.location.path == str(path)
                counts["own words" if is_own else "a book" if concept else "silent"] += 1
        print(project.name, dict(counts))


def pages_in(book):
    return [path for path in sorted(book.rglob("*")) if path.suffix in (".md", ".ipynb")]


if __name__ == "__main__":
    {"score": score, "quiet": quiet}[sys.argv[1]](*sys.argv[2:])
