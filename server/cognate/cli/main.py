"""The `cognate` command. Each subcommand is imported only when it runs."""

import importlib
import io
import os
import sys

import click

from cognate import CognateError, __version__

_COMMANDS = {
    "hover": "hover",
    "related": "classes",
    "link": "classes",
    "compare": "compare",
    "concept": "concept",
    "index": "index",
    "books": "books",
    "map": "map",
    "graph": "graph",
    "similar": "similar",
    "doctor": "doctor",
    "serve": "serve",
}
"""Each command, and the module that defines it."""


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = importlib.import_module(f"cognate.cli.{_COMMANDS[cmd_name]}")
        commands = (value for value in vars(module).values() if isinstance(value, click.Command))
        return next(command for command in commands if command.name == cmd_name)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except CognateError as error:
            raise click.ClickException(str(error)) from error


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="""\b
Examples:
  cognate hover src/model.py:12:5
  cognate related ArrayList
  cognate link "blocking queues"
""",
)
@click.version_option(__version__, prog_name="cognate")
def cognate() -> None:
    """Related classes and textbook concepts for the names in your code."""


def main() -> None:
    # Cognate's arrays are small: a pool of BLAS threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    cognate(prog_name="cognate")
