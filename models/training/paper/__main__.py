"""Print the paper's Tables 3 and 4 and its Figure 3, on our data."""

from pathlib import Path

import click

from training.corpus import read_corpus
from training.paper.added import added_features
from training.paper.datasets import coord, coord_pmi, is_linked
from training.paper.features import paper_features
from training.paper.figure import LABELS, figure_table, plot, read_labels, unlabelled
from training.paper.tables import PAPER_FEATURES, disjoint_table, ranked, table_3, table_4
from training.paper.terms import Corpus, Pair, read_terms
from training.paper.validation import Features
from training.sources import pack_classpath

_DRAWS = 5
_LEAST_POSTS = 5


@click.command()
@click.argument("posts", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--figure", type=click.Path(dir_okay=False, path_type=Path), help="Draw Figure 3 here."
)
def main(posts: Path, figure: Path | None) -> None:
    """POSTS holds a Stack Exchange Posts.xml, or java-*.jsonl.gz files."""
    classpath = pack_classpath("java")
    corpus = read_terms(read_corpus(posts, "java"), classpath)
    draws, by_pmi = [coord(corpus, seed) for seed in range(_DRAWS)], coord_pmi(corpus)
    pool = _pool(corpus, unwanted=set(by_pmi.pairs))
    pairs = sorted({*pool, *(pair for data in (*draws, by_pmi) for pair in data.pairs)})
    added = added_features(corpus, classpath, pairs)
    features = Features(pairs, paper_features(corpus, classpath, pairs) | added)
    click.echo(
        f"{corpus.size:,} posts mention {len(corpus.terms):,} classes. Coord has"
        f" {len(draws[0].pairs):,} pairs, Coord-PMI {len(by_pmi.pairs):,}, the pool {len(pool):,}."
    )
    _section("Table 3", table_3(features, list(added), (draws, [by_pmi])))
    _section("Folds that share no class", disjoint_table(features, list(added), (draws, [by_pmi])))
    _section("Table 4", table_4(features, corpus, by_pmi, pool))
    methods = {
        "With our added features": (*PAPER_FEATURES, *added),
        "Code & Corpus": PAPER_FEATURES,
        "Code Dist. Sim.": ("Code Dist. Sim.",),
        "Corpus Dist. Sim.": ("Corpus Dist. Sim.",),
    }
    rankings = {method: ranked(features, names, by_pmi, pool) for method, names in methods.items()}
    labels = read_labels()
    _section("Figure 3", figure_table(rankings, labels))
    if missing := unlabelled(rankings, labels):
        _section(f"Not yet in {LABELS.name}", "\n".join(map("\t".join, missing)))
    if figure:
        plot(rankings, labels, figure)


def _pool(corpus: Corpus, unwanted: set[Pair]) -> list[Pair]:
    """The other pairs that share a post, as Coord-PMI's do; the most mentioned first."""
    pairs = (
        pair
        for pair in sorted(corpus.together.keys() - unwanted)
        if is_linked(corpus, pair) and min(corpus.posts[name] for name in pair) >= _LEAST_POSTS
    )
    return sorted(pairs, key=lambda pair: -corpus.posts[pair[0]] * corpus.posts[pair[1]])


def _section(title: str, body: str) -> None:
    click.echo(f"\n## {title}\n\n{body}")


if __name__ == "__main__":
    main()
