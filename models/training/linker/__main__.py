"""Train models/linker.json, and measure it on held-out threads."""

from collections.abc import Iterator
from pathlib import Path

import click
import msgspec
from msgspec.structs import replace

from cognate.index.classpath import Classpath
from cognate.linking.homonyms import Clues, gather_clues
from cognate.linking.matching import Evidence, Matcher
from cognate.linking.priors import PRIORS_FILE, Priors
from cognate.text.soft_tfidf import inverse_frequencies
from cognate.text.words import singular, split_identifier
from training.corpus import read_corpus
from training.linker.counting import (
    Usage,
    class_mentions,
    count_usage,
    ordinary_words,
    proper_names,
)
from training.linker.doc_links import DocLink, is_held_out, read_doc_links
from training.linker.examples import mistyped, names_its_target, strangers
from training.linker.logit import Option, fit_logit
from training.linker.report import report
from training.sources import pack_classpath

_MISTYPED = 3_000
_STRANGERS = 2_000
_NO_CLASS = [0.0] * len(Evidence._fields)


@click.command()
@click.argument("posts", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(posts: Path) -> None:
    """POSTS holds the Stack Overflow corpus and its LANGUAGE-doc-links.tsv files."""
    classpaths = [pack_classpath(language) for language in ("java", "python")]
    links = [read_doc_links(posts, classpath) for classpath in classpaths]
    taught = [[link for link in listed if not is_held_out(link.thread)] for listed in links]
    usages = [count_usage(read_corpus(posts, classpath.language)) for classpath in classpaths]
    languages = list(zip(classpaths, usages, taught, strict=True))
    labels = [split_identifier(label) for c in classpaths for label in c.libraries[0].by_label]
    priors = Priors(
        mentions={k: n for language in languages for k, n in class_mentions(*language).items()},
        ordinary_words=ordinary_words(usages, {"".join(words) for words in labels if words[1:]}),
        proper_names=proper_names(usages),
        inverse_frequency=_rounded(inverse_frequencies([*w, *map(singular, w)] for w in labels)),
        match_weights={},
        context_weights={},
    )
    matches = [choice for language in languages for choice in _matches(priors, *language)]
    homonyms = [choice for c, _, listed in languages for choice in _homonyms(priors, c, listed)]
    priors = replace(
        priors,
        match_weights=fit_logit(matches, Evidence._fields),
        context_weights=fit_logit(homonyms, Clues._fields),
    )
    PRIORS_FILE.write_bytes(msgspec.json.encode(priors, order="deterministic") + b"\n")
    for classpath, usage, listed in zip(classpaths, usages, links, strict=True):
        click.echo(
            report(classpath, priors, usage, [link for link in listed if is_held_out(link.thread)])
        )


def _matches(
    priors: Priors, classpath: Classpath, usage: Usage, links: list[DocLink]
) -> Iterator[list[Option]]:
    matcher = Matcher(classpath, priors)
    anchors = sorted({(link.anchor, link.target.name) for link in links if names_its_target(link)})
    made = [*mistyped(classpath, priors, _MISTYPED, 0), *strangers(classpath, usage, _STRANGERS, 0)]
    for mention, meant in [*anchors, *made]:
        options = [(evidence, found.name == meant) for found, evidence in matcher.readings(mention)]
        yield [*options, (_NO_CLASS, meant is None)]


def _homonyms(priors: Priors, classpath: Classpath, links: list[DocLink]) -> Iterator[list[Option]]:
    for link in links:
        if len(rivals := classpath.labelled(link.target.label)) > 1:
            nearby = f"{link.left} {link.anchor} {link.right}"
            clues = gather_clues(classpath, priors, rivals, nearby)
            yield [(clue, found is link.target) for clue, found in zip(clues, rivals, strict=True)]


def _rounded(values: dict[str, float]) -> dict[str, float]:
    return {key: round(value, 2) for key, value in values.items()}


if __name__ == "__main__":
    main()
