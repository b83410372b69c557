"""What users of other language servers report, against the real server over stdio."""

import re
import subprocess
import time
from pathlib import Path
from urllib.parse import quote

import psutil
import pytest

from cognate.lsp import positions
from cognate.workspace import discovery
from stdio_client import CAPABILITIES, Client, at

SHAPES = """\
class Shape:
    def area(self): ...
class Circle(Shape):
    def area(self): ...
class Square(Shape):
    def area(self): ...
"""
USE = "from collections import OrderedDict\n"


@pytest.fixture
def client(capfd):
    with Client() as started:
        yield started
    assert [m for m in started.received if m["method"].startswith("window/showMessage")] == []
    assert started.unexpected_replies == []
    assert capfd.readouterr().err == ""


def eventually(question):
    deadline = time.monotonic() + 20
    while not (answer := question()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return answer


def test_drive_letters_have_one_spelling(monkeypatch):
    monkeypatch.setattr(discovery.os.path, "realpath", str)
    uris = ("file:///C:/a/b.py", "file:///c:/a/b.py", "file:///c%3A/a/b.py")
    assert len({positions.path_of.__wrapped__(uri) for uri in uris}) == 1


def test_odd_paths_survive_in_links(client, tmp_path):
    (root := tmp_path / "my C# (café)").mkdir()
    (root / "shapes.py").write_text(SHAPES)
    client.initialize(root)
    uri = client.open(root / "shapes.py")
    client.wait_for_task("Indexing")
    assert f"[Square](file://{quote(str(root))}/shapes.py#L5,7)" in client.hover(uri, 2, 8)


@pytest.mark.parametrize(("encoding", "start"), [("utf-8", 14), ("utf-16", 10), ("utf-32", 9)])
def test_positions_in_every_encoding_and_line_end(client, tmp_path, encoding, start):
    general = {"general": {"positionEncodings": [encoding]}}
    client.initialize(tmp_path, capabilities=CAPABILITIES | general)
    for number, line_end in enumerate(["\n", "\r\n", "\r"]):
        text = f'\ufeff{USE.strip()}{line_end}# \f\u2028{line_end}x = "😀日",OrderedDict'
        uri = client.open(tmp_path / f"a{number}.py", text)
        found = eventually(lambda u=uri: client.request("textDocument/hover", at(u, 2, start + 1)))
        assert found["range"] == {
            "start": {"line": 2, "character": start},
            "end": {"line": 2, "character": start + len("OrderedDict")},
        }
        assert client.request("textDocument/hover", at(uri, 2, start + 50)) is None
        assert client.request("textDocument/hover", at(uri, 99, 0)) is None


def test_with_no_folder_only_the_open_file_is_served(tmp_path):
    (tmp_path / "unopened.py").write_text(SHAPES.replace("Square", "Triangle"))
    with Client(cwd=tmp_path) as client:
        client.initialize(capabilities={})
        uri = client.open(tmp_path / "shapes.py", SHAPES)
        text = eventually(lambda: client.hover(uri, 2, 8))
    assert text.startswith("Related to Circle\nSquare")
    assert "Triangle" not in text


@pytest.mark.parametrize("uri", ["untitled:Untitled-1", "git:/shapes.py?%7B%22ref%22%7D"])
def test_other_buffers_are_answered_and_never_indexed(client, tmp_path, uri):
    (tmp_path / "shapes.py").write_text(SHAPES)
    client.initialize(tmp_path)
    client.open(Path("a.py"), USE + SHAPES.replace("Square", "Triangle"), uri)
    saved = client.open(tmp_path / "shapes.py")
    client.wait_for_task("Indexing")
    assert "Related to" in client.hover(uri, 0, 26)
    assert "Triangle" not in client.hover(saved, 2, 8)


def test_edits_new_files_deletions_and_settings_are_followed(client, tmp_path):
    (tmp_path / "shapes.py").write_text(SHAPES)
    client.initialize(tmp_path)
    uri = client.open(tmp_path / "shapes.py")
    client.wait_for_task("Indexing")
    more = tmp_path / "more.py"
    more.write_text("import shapes\nclass Oval(shapes.Shape):\n    def area(self): ...")
    client.files_changed(more)
    assert eventually(lambda: "Oval" in client.hover(uri, 2, 8))
    more.unlink()
    client.files_changed(more)
    assert eventually(lambda: "Oval" not in client.hover(uri, 2, 8))
    client.edit(uri, SHAPES.replace("Square", "Rhombus"))
    assert eventually(lambda: "Rhombus" in client.hover(uri, 2, 8))
    assert all(lens["command"]["title"] for lens in client.lenses(uri))
    client.settings = {"hover": {"related": False}, "lens": {"related": False}}
    client.notify("workspace/didChangeConfiguration", {"settings": None})
    assert eventually(lambda: not client.hover(uri, 2, 8))
    assert client.lenses(uri) == []


def test_a_glossary_is_followed_and_stays_text(client, tmp_path):
    client.initialize(tmp_path)
    code = client.open(tmp_path / "a.py", "backorder = 1")
    (tmp_path / "glossary.csv").write_text("term,definition\nBackorder,Waits for stock.\n")
    glossary = client.open(tmp_path / "glossary.csv")
    assert eventually(lambda: "Waits for stock" in client.hover(code, 0, 1))
    hostile = "Later ![a](https://example.com/a) [b](command:c) <img src=d> $(e) www.example.com"
    client.edit(glossary, f"term,definition\nBackorder,{hostile}\n")
    assert eventually(lambda: "Later" in client.hover(code, 0, 1))
    shown = client.hover(code, 0, 1).split("\n")[0].partition("Later")[2]
    assert not re.search(r"(?<!\\)[\[<$]|(?<!\\)://|www\.", shown)


def test_notebook_cells_share_their_code_and_prose(client, tmp_path):
    client.initialize(tmp_path)
    notebook = (tmp_path / "sir.ipynb").as_uri()
    texts = ["Hosts recover at rate $\\gamma$.", f"%matplotlib inline\n{USE}", "gamma, OrderedDict"]
    uris = [f"vscode-notebook-cell:/sir.ipynb#{number}" for number in range(3)]
    cells = [{"kind": 2 if n else 1, "document": uri} for n, uri in enumerate(uris)]
    documents = [
        {"uri": uri, "languageId": "python" if n else "markdown", "version": 1, "text": texts[n]}
        for n, uri in enumerate(uris)
    ]
    opened = {"uri": notebook, "notebookType": "jupyter-notebook", "version": 1, "cells": cells}
    client.notify(
        "notebookDocument/didOpen", {"notebookDocument": opened, "cellTextDocuments": documents}
    )
    assert eventually(lambda: "recovery rate" in client.hover(uris[2], 0, 1))
    assert "Related to" in client.hover(uris[2], 0, 9)
    structure = {
        "array": {"start": 0, "deleteCount": 3, "cells": [cells[2], cells[0]]},
        "didClose": [{"uri": uris[1]}],
    }
    change = {"notebookDocument": {"uri": notebook, "version": 2}}
    client.notify(
        "notebookDocument/didChange", change | {"change": {"cells": {"structure": structure}}}
    )
    assert "recovery rate" in client.hover(uris[2], 0, 1)
    assert client.hover(uris[1], 1, 26) == ""

    def typed(line, start, end, text):
        first, last = ({"line": line, "character": character} for character in (start, end))
        return {"range": {"start": first, "end": last}, "text": text}

    keys = [
        typed(0, 0, 0, "# \f😀\r\n"),
        typed(0, 5, 5, "\nq = 1  # flow rate"),
        typed(2, 5, 99, ""),
    ]
    content = [{"document": {"uri": uris[2], "version": 2}, "changes": keys}]
    client.notify(
        "notebookDocument/didChange", change | {"change": {"cells": {"textContent": content}}}
    )
    assert "flow rate" in client.hover(uris[2], 1, 0)
    assert "recovery rate" in client.hover(uris[2], 2, 1)


def test_a_mention_in_a_comment_leads_to_its_class(client, tmp_path):
    (tmp_path / "shapes.py").write_text(SHAPES)
    client.initialize(tmp_path)
    uri = client.open(tmp_path / "app.py", "from shapes import Circle\n# Draws a `Circle`.")
    client.wait_for_task("Indexing")
    assert client.request("textDocument/definition", at(uri, 1, 12))["range"]["start"]["line"] == 2
    assert client.request("textDocument/definition", at(uri, 0, 20)) is None


@pytest.mark.parametrize("ending", ["exit", "lost input", "kill"])
def test_the_server_and_its_workers_end_while_indexing(tmp_path, ending):
    for number in range(200):
        (tmp_path / f"m{number}.py").write_text(f"# {ending} {number}\n" + SHAPES * 200)
    client = Client()
    client.initialize(tmp_path)
    server = psutil.Process(client.process.pid)
    family = [server, *eventually(server.children)]
    if ending == "exit":
        client.request("shutdown")
        client.notify("exit")
    elif ending == "kill":
        client.process.kill()
    client.close_input()
    assert client.process.wait(30) == 0 or ending != "exit"
    assert eventually(lambda: not any(map(is_alive, family)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_malformed_request_gets_an_error(tmp_path):
    with Client(stderr=subprocess.DEVNULL) as client:
        client.initialize(tmp_path)
        with pytest.raises(RuntimeError, match="-3260"):
            client.request("textDocument/hover", at("file:///a.py", -1, 0))


def test_a_long_unsaved_text_is_parsed_by_a_worker(client, tmp_path):
    client.initialize(tmp_path)
    uri = client.open(Path("a.py"), "x = 1\n" * 10_000 + USE, "untitled:long")
    assert "Related to" in eventually(lambda: client.hover(uri, 10_000, 26))
