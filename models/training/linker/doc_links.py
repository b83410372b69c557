"""Links that the authors of posts made to API pages, as labelled mentions."""

import csv
from pathlib import Path
from zlib import crc32

from msgspec import Struct

from cognate.index.classpath import Classpath
from cognate.index.library import Class


class DocLink(Struct, frozen=True):
    thread: str
    anchor: str
    target: Class
    left: str
    right: str


def is_held_out(thread: str) -> bool:
    """One thread in five is kept from the priors and the weights."""
    return bool(thread) and crc32(thread.encode()) % 5 == 0


def read_doc_links(folder: Path, classpath: Classpath) -> list[DocLink]:
    """Those whose page is that of a class in the pack."""
    with (folder / f"{classpath.language}-doc-links.tsv").open(encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))
    return [
        DocLink(
            row.get("qid") or row["slug"], row["anchor"].strip(), found, row["left"], row["right"]
        )
        for row in rows
        if (found := classpath.find(row["fqn"]) or classpath.find(f"builtins.{row['fqn']}"))
    ]
