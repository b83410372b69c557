"""`cognate serve`."""

import gc

import click


@click.command(epilog="Example: cognate serve --stdio")
@click.option("--stdio", is_flag=True, expose_value=False, help="The default, and the only way.")
@click.option("--clientProcessId", hidden=True, expose_value=False)
def serve() -> None:
    """Run the language server on standard input and output."""
    gc.disable()  # Imports make only lasting objects.
    from cognate.lsp.main import run

    run()
