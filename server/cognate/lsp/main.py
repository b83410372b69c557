"""The server's process: standard input and output, and a prompt end."""

import asyncio
import contextlib
import gc
import logging
import os
import sys
import threading
from typing import BinaryIO

from pygls.io_ import StdoutWriter, run_async

from cognate.lsp import actions, hover, lenses, lifecycle, project_books
from cognate.lsp.commands import dispatch
from cognate.lsp.server import CognateServer

_HANDLERS = (lifecycle, hover, lenses, actions, dispatch, project_books)
_SWITCH_SECONDS = 0.0001
"""How long indexing may keep a request waiting for the interpreter, each time that it needs it."""


def run() -> None:
    requests, replies = os.dup(0), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # A stray print must not corrupt the protocol.
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("pygls").setLevel(logging.ERROR)
    sys.setswitchinterval(_SWITCH_SECONDS)
    server = CognateServer()
    for module in _HANDLERS:
        module.register(server)
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    gc.enable()
    status = 1
    try:
        asyncio.new_event_loop().run_until_complete(_serve(server, requests, replies))
    except SystemExit as request:
        status = int(request.code or 0)
    except (KeyboardInterrupt, BrokenPipeError):
        pass
    server.close_workspace()
    os._exit(status)  # Without waiting for background threads.


async def _serve(server: CognateServer, requests: int, replies: BinaryIO) -> None:
    """As pygls's `start_io`, but one thread hand-over for each message in place of three."""
    loop, reader = asyncio.get_running_loop(), asyncio.StreamReader()

    def read_input() -> None:
        with contextlib.suppress(OSError):
            while data := os.read(requests, 1 << 18):
                loop.call_soon_threadsafe(reader.feed_data, data)
        loop.call_soon_threadsafe(reader.feed_eof)

    threading.Thread(target=read_input, daemon=True).start()
    server.protocol.set_writer(StdoutWriter(replies))
    with contextlib.suppress(asyncio.IncompleteReadError):
        await run_async(threading.Event(), reader, server.protocol)
