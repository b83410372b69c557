"""The linker on links from threads that it was not trained on."""

import re
import time
from collections.abc import Sequence
from statistics import fmean

from rapidfuzz import fuzz, process

from cognate.index.classpath import Classpath
from cognate.linking.homonyms import choose
from cognate.linking.labels import fold, popularity
from cognate.linking.linker import Linker
from cognate.linking.priors import Priors
from training.linker.counting import Usage
from training.linker.doc_links import DocLink
from training.linker.examples import mistyped, names_its_target, strangers


def report(classpath: Classpath, priors: Priors, usage: Usage, links: Sequence[DocLink]) -> str:
    linker = Linker(classpath, priors)

    def linked(mention: str) -> str | None:
        return next((link.name for link in linker.link(mention)), None)

    names = [found.name for found in classpath.libraries[0].classes]
    labels = [fold(found.label) for found in classpath.libraries[0].classes]

    def nearest(mention: str) -> str:
        return names[process.extract(fold(mention), labels, scorer=fuzz.ratio, limit=1)[0][2]]

    naming = [link for link in links if names_its_target(link)]
    started = time.process_time()
    answers = [(linked(link.anchor), link.target.name) for link in links]
    linked_by = time.process_time()
    shared = [(k, r) for k in naming if len(r := classpath.labelled(k.target.label)) > 1]
    hovers = [(_hovered(linker, link), link.target.name) for link in naming]
    hovered_by = time.process_time()
    figures = {
        "all anchors: right": [got == wanted for got, wanted in answers],
        "all anchors: right when it answers": [got == wanted for got, wanted in answers if got],
        "naming anchors: right": [linked(k.anchor) == k.target.name for k in naming],
        "naming anchors: nearest label by edit ratio": [
            nearest(k.anchor) == k.target.name for k in naming
        ],
        "mistyped names, new seed: right": [
            linked(mention) == meant for mention, meant in mistyped(classpath, priors, 500, seed=1)
        ],
        "names of no class, new seed: silent": [
            linked(mention) is None for mention, _ in strangers(classpath, usage, 500, seed=1)
        ],
        "shared labels: the most popular": [
            max(rivals, key=lambda c: popularity(classpath, priors, c)) is k.target
            for k, rivals in shared
        ],
        "shared labels: with nearby text": [
            choose(classpath, priors, rivals, f"{k.left} {k.anchor} {k.right}") is k.target
            for k, rivals in shared
        ],
        "hover on unmarked text: answers": [got is not None for got, _ in hovers],
        "hover on unmarked text: right when it answers": [got == w for got, w in hovers if got],
    }
    rows = (f"  {name:48}{fmean(hits):.3f} of {len(hits):,}" for name, hits in figures.items())
    per_link = 1000 * (linked_by - started) / len(answers)
    per_hover = 1000 * (hovered_by - linked_by) / len(hovers)
    return "\n".join(
        [f"{classpath.language}: {per_link:.2f} ms a link, {per_hover:.2f} ms a hover", *rows]
    )


def _hovered(linker: Linker, link: DocLink) -> str | None:
    line = link.left + link.anchor + link.right
    label = re.search(rf"\b{link.target.label}", link.anchor, re.I)
    mention = linker.mention_at(line, len(link.left) + (label.start() if label else 0), line, None)
    return mention.found.name if mention else None
