"""Draw triples at random from a book's graph, each with its sentence, to be judged."""

import random
from pathlib import Path

import click

from cognate.analysis.graph import book_graph
from cognate.concepts.graph.statements import IN_THEME, SEE_ALSO, STANDS_FOR
from training.graph.corpora import FOLDER, opened


@click.command()
@click.argument("book", type=FOLDER)
@click.option("--seed", default=0)
def main(book: Path, seed: int) -> None:
    with opened(book) as workspace:
        network = book_graph(workspace, "workspace")
    labels = {node.id: node.label for node in network.nodes}
    parsed = [edge for edge in network.edges if edge.label not in (IN_THEME, SEE_ALSO, STANDS_FOR)]
    click.echo(f"{len(parsed)} triples")
    for number, edge in enumerate(random.Random(seed).sample(parsed, min(100, len(parsed))), 1):
        click.echo(f"{number}. {labels[edge.source]} | {edge.label} | {labels[edge.target]}")
        click.echo(f"    {edge.detail}")


if __name__ == "__main__":
    main()
