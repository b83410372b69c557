"""Times `cognate books add` at one and ten times a book's size, or kills it at random moments.

python tests/benchmarks/books.py time BOOK...     # folders or PDFs
python tests/benchmarks/books.py kill BOOK 100    # a folder; Linux only
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pypdfium2
from scaling import children_seconds

from cognate.books.added import load_added_books

COGNATE = Path(sys.executable).with_name("cognate")


def time_books(scratch, *books):
    print("| Book | Size | Passages | Wall | CPU | Loading |\n|---|---|---|---|---|---|")
    for book in map(Path, books):
        for times in (1, 10):
            source = multiplied(book, times, scratch / f"{book.stem}-{times}")
            before, started = children_seconds(), time.perf_counter()
            subprocess.run([COGNATE, "books", "add", source], check=True, capture_output=True)
            wall, cpu = time.perf_counter() - started, children_seconds() - before
            started = time.process_time()
            (added,) = load_added_books()
            loading = (time.process_time() - started) * 1000
            passages = sum(len(document.passages) for document in added.documents)
            print(
                f"| {book.name} | {times}× | {passages:,} | {wall:.1f} s | {cpu:.1f} s "
                f"| {loading:.0f} ms |",
                flush=True,
            )
            shutil.rmtree(scratch / "data")


def kill_books(scratch, book, rounds):
    """Beside a bystander, each round must leave the last edition or the new one, whole."""
    source = shutil.copytree(book, scratch / "book")
    (bystander := scratch / "words.csv").write_text("Term,Definition\nLeg,A stage.\n")
    subprocess.run([COGNATE, "books", "add", bystander], check=True, capture_output=True)
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    subprocess.run([*git, "init", "-q"], check=True)
    chance, seconds, expected, shelved, finished = random.Random(0), 600.0, None, 0, 0
    for edition in range(int(rounds) + 1):
        (source / "glossary.md").write_text(f"**Edition**: Number {edition}")
        subprocess.run([*git, "add", "-A"], check=True)
        subprocess.run([*git, "commit", "-qm", "Revise"], check=True)
        started = time.perf_counter()
        command = [COGNATE, "books", "add", source.as_uri()]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True)
        try:
            assert process.wait(chance.uniform(0, 1.2 * seconds) if edition else None) == 0
            seconds, finished = time.perf_counter() - started, finished + bool(edition)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
        deadline = time.monotonic() + 10
        while living(process.pid):
            assert time.monotonic() < deadline, "a process was left"
            time.sleep(0.05)
        first, second = load_added_books()
        terms = {t.name: t.definition for d in second.documents for t in d.terms}
        number = int(terms.pop("Edition").split()[1])
        expected = expected or (first, terms, len(second.documents))
        assert (first, terms, len(second.documents)) == expected
        assert number == edition or (number == shelved and process.returncode)
        shelved = number
    print(f"{int(rounds) - finished} kills and {finished} finished runs: nothing lost or left")


def multiplied(book, times, destination):
    if book.is_dir():
        for copy in range(times):
            shutil.copytree(book, destination / f"part{copy}")
        return destination
    original, longer = pypdfium2.PdfDocument(book), pypdfium2.PdfDocument.new()
    for _ in range(times):
        longer.import_pages(original)
    longer.save(destination.with_suffix(".pdf"))
    return destination.with_suffix(".pdf")


def living(session):
    states = subprocess.run(["ps", "-o", "stat=", "-s", str(session)], capture_output=True).stdout
    return any(not state.startswith(b"Z") for state in states.split())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COGNATE_DATA_DIR"] = f"{folder}/data"
        {"time": time_books, "kill": kill_books}[sys.argv[1]](Path(folder), *sys.argv[2:])
