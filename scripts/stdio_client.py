"""A small blocking LSP client for the demo, the benchmarks and the end-to-end tests."""

import contextlib
import itertools
import json
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any

SERVE = (sys.executable, "-I", "-m", "cognate", "serve")
LANGUAGE_IDS = {".py": "python", ".java": "java", ".jl": "julia", ".md": "markdown"}
CAPABILITIES = {
    "workspace": {"configuration": True, "didChangeWatchedFiles": {"dynamicRegistration": True}},
    "textDocument": {"hover": {"contentFormat": ["markdown"]}},
    "window": {"workDoneProgress": True},
}
PATIENCE_SECONDS = 120

Message = dict[str, Any]


class Client:
    def __init__(self, command: Sequence[str] = SERVE, **process_options: Any) -> None:
        self.started = self.last_progress = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **process_options
        )
        self.settings: Message = {}
        self.received: list[Message] = []
        """The server's notifications and requests."""
        self.unexpected_replies: list[Message] = []
        self._ids, self._versions = itertools.count(1), itertools.count(1)
        self._pending: dict[int, Future[Message]] = {}
        self._has_ended = False
        self._arrival = threading.Condition()
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()
        threading.Thread(target=self._write, daemon=True).start()

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        try:
            if not self._has_ended and self.process.poll() is None:
                self.request("shutdown")
                self.notify("exit")
                self.process.wait(10)
        finally:
            self.process.kill()
            self.process.wait()
            self.close_input()

    def close_input(self) -> None:
        self._outbox.put(b"")

    def initialize(
        self, *roots: Path, capabilities: Message = CAPABILITIES, options: object = None
    ) -> Any:
        folders = [{"uri": root.as_uri(), "name": root.name} for root in roots]
        params = {
            "processId": None,
            "rootUri": folders[0]["uri"] if folders else None,
            "workspaceFolders": folders or None,
            "capabilities": capabilities,
            "initializationOptions": options,
        }
        result = self.request("initialize", params)
        self.notify("initialized", {})
        return result

    def open(self, path: Path, text: str | None = None, uri: str = "") -> str:
        document = {
            "uri": uri or path.as_uri(),
            "languageId": LANGUAGE_IDS.get(path.suffix, "plaintext"),
            "version": next(self._versions),
            "text": path.read_text("utf-8") if text is None else text,
        }
        self.notify("textDocument/didOpen", {"textDocument": document})
        return uri or path.as_uri()

    def edit(self, uri: str, text: str) -> None:
        document = {"uri": uri, "version": next(self._versions)}
        change = {"textDocument": document, "contentChanges": [{"text": text}]}
        self.notify("textDocument/didChange", change)

    def files_changed(self, *paths: Path) -> None:
        changes = [{"uri": path.as_uri(), "type": 2 if path.exists() else 3} for path in paths]
        self.notify("workspace/didChangeWatchedFiles", {"changes": changes})

    def hover(self, uri: str, line: int, character: int) -> str:
        result = self.request("textDocument/hover", at(uri, line, character))
        contents = result["contents"] if result else ""
        return str(contents["value"] if isinstance(contents, dict) else contents)

    def lenses(self, uri: str) -> Any:
        return self.request("textDocument/codeLens", {"textDocument": {"uri": uri}})

    def wait_for_task(self, title: str) -> None:
        """Wait until progress with this title has begun and ended."""
        self.wait_until(lambda: self.tasks().get(title) is False)

    def wait_until_quiet(self, seconds: float) -> None:
        """Wait until no task has been under way for so long."""
        while True:
            self.wait_until(lambda: not any(self.tasks().values()))
            count = len(self.received)
            time.sleep(seconds)
            if count == len(self.received):
                return

    def wait_until(self, condition: Callable[[], object]) -> None:
        with self._arrival:
            if not self._arrival.wait_for(condition, PATIENCE_SECONDS):
                raise TimeoutError

    def request(self, method: str, params: object = None) -> Any:
        reply = self.send_request(method, params)[1].result(PATIENCE_SECONDS)
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply.get("result")

    def send_request(self, method: str, params: object = None) -> tuple[int, Future[Message]]:
        reply = self._pending[number := next(self._ids)] = Future[Message]()
        self._send({"id": number, "method": method} | ({"params": params} if params else {}))
        return number, reply

    def notify(self, method: str, params: object = None) -> None:
        self._send({"method": method} | ({} if params is None else {"params": params}))

    def tasks(self) -> dict[str, bool]:
        """Title to whether that task is still under way."""
        titles, tasks = {}, {}
        for params in (m["params"] for m in list(self.received) if m["method"] == "$/progress"):
            title = titles.setdefault(params["token"], params["value"].get("title"))
            tasks[title] = params["value"]["kind"] != "end"
        return tasks

    def _send(self, message: Message) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._outbox.put(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def _write(self) -> None:
        assert self.process.stdin
        with contextlib.suppress(OSError, ValueError), self.process.stdin as stream:
            while frame := self._outbox.get():
                stream.write(frame)
                stream.flush()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as stream:
            length = 0
            for header in stream:
                if header.lower().startswith(b"content-length:"):
                    length = int(header.partition(b":")[2])
                elif header == b"\r\n" and len(body := stream.read(length)) == length:
                    self._receive(json.loads(body))
        self._has_ended = True
        for reply in list(self._pending.values()):
            reply.set_exception(EOFError("the server ended"))

    def _receive(self, message: Message) -> None:
        if "method" not in message:
            if reply := self._pending.pop(message["id"], None):
                reply.set_result(message)
            else:
                self.unexpected_replies.append(message)
            return
        if "id" in message:
            items = (message.get("params") or {}).get("items")
            self._send({"id": message["id"], "result": items and [self.settings] * len(items)})
        if message["method"] == "$/progress":
            self.last_progress = time.perf_counter()
        with self._arrival:
            self.received.append(message)
            self._arrival.notify_all()


def at(uri: str, line: int, character: int) -> Message:
    return {"textDocument": {"uri": uri}, "position": {"line": line, "character": character}}
