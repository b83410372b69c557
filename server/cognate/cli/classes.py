"""`cognate related` and `cognate link`."""

from collections.abc import Sequence

import click

from cognate.analysis import classes
from cognate.cli.output import answer_each, json_option, place, say
from cognate.cli.session import with_workspace
from cognate.coordinates.ranker import Related
from cognate.languages.registry import LANGUAGES
from cognate.linking.linker import Link
from cognate.workspace.batch import index_classes, index_completely
from cognate.workspace.workspace import Workspace


@click.command(epilog="Example: cognate related --limit 10 ArrayList django.db.models.CharField")
@click.argument("names", metavar="CLASS...", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1, 100), default=5, show_default=True)
@json_option
@with_workspace
def related(workspace: Workspace, names: tuple[str, ...], limit: int, as_json: bool) -> None:
    """List the classes most like each CLASS: qualified, simple or misspelt."""
    index_completely(workspace, LANGUAGES)

    def to_json(answer: classes.RelatedClasses) -> object:
        return {"class": answer.subject.name, "related": related_json(answer.related)}

    def show(answer: classes.RelatedClasses) -> None:
        say("Related to ", (answer.subject.name, "bold"))
        for other in answer.related:
            say((f"{other.score:4.0%} ", "dim"), (other.name, "cyan"), indent=2)
            say(" · ".join(other.reasons), indent=7)

    def answer(name: str) -> classes.RelatedClasses:
        return classes.related(workspace.snapshot, name, limit)

    answer_each(names, "class", answer, to_json if as_json else None, show)


@click.command(epilog='Example: cognate link --language java "blocking queues" LinkdList')
@click.argument("mentions", metavar="MENTION...", nargs=-1, required=True)
@click.option("--language", type=click.Choice(list(LANGUAGES), case_sensitive=False))
@json_option
@with_workspace
def link(
    workspace: Workspace, mentions: tuple[str, ...], language: str | None, as_json: bool
) -> None:
    """Say which class each MENTION stands for."""
    index_classes(workspace, [language] if language else LANGUAGES)

    def to_json(answer: tuple[str, list[Link]]) -> object:
        return {"mention": answer[0], "classes": answer[1]}

    def show(answer: tuple[str, list[Link]]) -> None:
        say((answer[0], "bold"), "" if answer[1] else ": no class")
        for found in answer[1]:
            say((f"{found.probability:4.0%} ", "dim"), (found.name, "cyan"), indent=2)

    def answer(mention: str) -> tuple[str, list[Link]]:
        mention = mention.encode(errors="replace").decode()
        return mention, classes.link(workspace.snapshot, mention, language)

    answer_each(mentions, "mention", answer, to_json if as_json else None, show)


def related_json(others: Sequence[Related]) -> list[object]:
    return [
        {
            "name": other.name,
            "score": round(other.score, 4),
            "reasons": other.reasons,
            "location": place(other.location),
        }
        for other in others
    ]
