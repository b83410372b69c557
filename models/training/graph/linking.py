"""Links from code to concepts by threshold: the paper's rule beside Cognate's linker."""

import csv
import io
import json
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from cognate.analysis.buffer import read_buffer
from cognate.concepts.concept import Concept
from cognate.concepts.graph.matching import name_text, nearest
from cognate.languages.identifier import Identifier
from cognate.languages.source import Region
from cognate.text.encoder import embed
from cognate.workspace.snapshot import Snapshot

PAPER, OURS = "The paper's rule", "Cognate's linker"
AUTHORS_DATA = "a20be87214c08986c698bfa6797fb7b0d22d66dd:examples/semanticClustering/ExperimentData"


class Curve(Struct, frozen=True):
    links: list[tuple[float, bool]]
    """The score of each identifier's best link, and whether it is right."""
    wanted: int

    def at(self, threshold: float) -> tuple[float, float]:
        """Precision and recall."""
        shown = [is_right for score, is_right in self.links if score >= threshold]
        return sum(shown) / len(shown) if shown else np.nan, sum(shown) / self.wanted


def labelled_curves(snapshot: Snapshot, objects: Sequence[str], labels: Path) -> dict[str, Curve]:
    """Each line of `labels` has a `path`, an `identifier`, and in `accept` the lists of stems of
    which a right concept holds one in full."""
    rows = [json.loads(line) for line in labels.read_text("utf-8").splitlines()]
    wanted = sum(bool(row["accept"]) for row in rows)

    def holds(name: str, alternatives: list[list[str]]) -> bool:
        plain = name.lower().replace("-", " ")
        return any(all(s.replace("-", " ") in plain for s in stems) for stems in alternatives)

    def curve(links: Sequence[tuple[str, float] | None]) -> Curve:
        judged = [
            (link[1], holds(link[0], row["accept"]) and not holds(link[0], row.get("reject", [])))
            for row, link in zip(rows, links, strict=True)
            if link
        ]
        return Curve(judged, wanted)

    best, scores = nearest(embed([name_text(row["identifier"]) for row in rows]), embed(objects))
    root = Path(snapshot.roots[0])
    concepts = [_explain(snapshot, root / row["path"], row["identifier"]) for row in rows]
    return {
        PAPER: curve([(objects[i], float(s)) for i, s in zip(best, scores, strict=True)]),
        OURS: curve([(c.name, c.score) if c else None for c in concepts]),
    }


def authors_curves(snapshot: Snapshot, clone: Path) -> tuple[dict[str, Curve], dict[str, float]]:
    """The authors put each variable in one of their clusters of phrases. Gives our curves on that
    task, and the accuracy of their own predictions and of the commonest label."""
    truth, predicted, phrases = (
        _authors_table(clone, name)
        for name in ("JuliaVariableData", "KmeansPredicted", "KmeansCluster")
    )
    wanted = [row["KMeansLabels"] for row in truth]
    targets = embed([row["variable"] for row in phrases])
    files = {path.name: path for path in Path(snapshot.roots[0]).glob("updatedJulia/*/*")}
    names = [row["variable"].partition("[")[0] for row in truth]
    meanings = []
    for row, name in zip(truth, names, strict=True):
        stem = Path(row["file_location"]).stem
        concept = _explain(snapshot, files.get(f"{stem}.jl") or files[f"{stem}.ipynb"], name)
        meanings.append(concept.name if concept else name_text(name))

    def curve(texts: list[str]) -> Curve:
        rows = zip(*nearest(embed(texts), targets), wanted, strict=True)
        return Curve([(float(s), phrases[i]["cluster"] == want) for i, s, want in rows], len(truth))

    theirs = [row["cluster"] == want for row, want in zip(predicted, wanted, strict=True)]
    baselines = {
        "The authors' predictions": sum(theirs) / len(truth),
        "Always the commonest label": max(map(wanted.count, wanted)) / len(truth),
    }
    return {PAPER: curve(list(map(name_text, names))), OURS: curve(meanings)}, baselines


def _explain(snapshot: Snapshot, path: Path, name: str) -> Concept | None:
    """From the text alone: the paper reads no comments, so they are withheld."""
    identifier = _first_use(snapshot, path, name)
    if identifier is None:
        return None
    bare = replace(identifier, doc="", trailing_comment="", preceding_comment="", owner_docs=())
    return next(iter(snapshot.explainer.explain(bare)), None)


def _first_use(snapshot: Snapshot, path: Path, name: str) -> Identifier | None:
    for source in read_buffer(str(path)).sources(snapshot.sources):
        for definition in source.definitions:
            if definition.name == name:
                return source.describe(definition)
        for number, line in enumerate(source.text.split("\n")):
            match = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", line)
            word = match and source.word_at(number, match.start())
            if word and word.region is not Region.COMMENT:
                return source.describe_use(word)
    return None


def _authors_table(clone: Path, name: str) -> list[dict[str, str]]:
    command = ["git", "-C", str(clone), "show", f"{AUTHORS_DATA}/{name}.csv"]
    return list(csv.DictReader(io.StringIO(subprocess.check_output(command, encoding="utf-8"))))
