"""Write DATA/encoder-batches.json, the encoder's lessons: a broad stage, then a narrow one."""

import gzip
import json
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from training.encoder import texts
from training.related.libraries import sources, unpacked

Pair = tuple[str, str, str]
"""Two texts that belong together, and a group whose other pairs are not counter-examples."""

_BATCH = 48
_SIBLING_PAIRS = 1500
_SUMMARY_PAIRS = 1400
"""At most so many from one library."""
_SENTENCES = 20_000
_HANDBOOK_ROUNDS = 4
_CONCEPT_ROUNDS = 2


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """The pairs of a batch come from one library or chapter, so they are hard to tell apart."""
    chance = random.Random(0)
    pools = list(_handbook_pools(chance))
    identifiers: list[texts.Documented] = []
    prose: list[str] = []
    sibling_pools = []
    for source in sources("encoder"):
        folder = unpacked(data, source)
        classpath, siblings = texts.documented_siblings(data, source)
        text = {found.name: found.text for found in classpath.libraries[0].classes}
        pairs = [
            (text[name], text[chance.choice(sorted(others))], min(name, *others))
            for name, others in sorted((texts.families(classpath) | siblings).items())
        ]
        documented = texts.documented(folder / "code")
        summaries = [(name, summary, name) for name, summary in documented]
        sibling_pools.append(_some(chance, pairs, _SIBLING_PAIRS))
        pools += sibling_pools[-1], _some(chance, summaries, _SUMMARY_PAIRS)
        identifiers += documented
        prose += texts.sentences(folder / "manual")
    pools.append(list(_concept_pairs(chance, identifiers)))
    with gzip.open(data / "stackoverflow" / "java-texts.jsonl.gz") as lines:
        titles = [row["text"] for row in map(json.loads, lines) if row["kind"] == "title"]
    prose += chance.sample(titles, _SENTENCES // 4)
    prose += [f"{name}: {summary}" for name, summary in chance.sample(identifiers, _SENTENCES // 2)]
    pools.append(_some(chance, [(sentence, "", "") for sentence in prose], _SENTENCES))
    broad = _batches(chance, pools)
    concepts = [list(_concept_pairs(chance, identifiers)) for _ in range(_CONCEPT_ROUNDS)]
    handbook = list(_handbook_pools(chance))[1::_HANDBOOK_ROUNDS]
    stages = broad, _batches(chance, sibling_pools + concepts + handbook)
    (data / "encoder-batches.json").write_text(json.dumps(stages), "utf-8")
    click.echo(f"{len(stages[0]):,} and {len(stages[1]):,} batches")


def _batches(chance: random.Random, pools: list[list[Pair]]) -> list[list[Pair]]:
    shuffled = [chance.sample(pool, len(pool)) for pool in pools]
    batches = [p[i : i + _BATCH] for p in shuffled for i in range(0, len(p) - 8, _BATCH)]
    chance.shuffle(batches)
    return batches


def _handbook_pools(chance: random.Random) -> Iterator[list[Pair]]:
    """Each round shows a concept from another side: its name, an alias, or its cue words."""
    for chapter in texts.chapters():
        yield [(term.name.lower(), term.definition, term.name) for term in chapter]
        for _ in range(_HANDBOOK_ROUNDS - 1):
            pairs = []
            for term in chapter:
                cues = chance.sample(term.cues, min(len(term.cues), 4))
                alias = chance.choice([term.name, *term.aliases, *term.aliases])
                side = chance.choice([alias, " ".join([*alias.split()[:1], *cues])])
                pairs.append((side.lower(), texts.concept_text(term), term.name))
            yield pairs


def _concept_pairs(chance: random.Random, identifiers: list[texts.Documented]) -> Iterator[Pair]:
    seen: Counter[str] = Counter()
    shuffled = chance.sample(identifiers, len(identifiers))
    for (name, summary), implied, term in texts.named_concepts(shuffled):
        seen[term.name] += 1
        if seen[term.name] <= 8:
            side = chance.choice([implied, f"{name}: {summary}"])
            yield side, texts.concept_text(term), term.name


def _some(chance: random.Random, pairs: list[Pair], most: int) -> list[Pair]:
    return chance.sample(pairs, min(most, len(pairs)))


if __name__ == "__main__":
    main()
