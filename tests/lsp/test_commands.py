"""Commands against the real server: as our extension runs them, and through standard LSP."""

import json
import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from cognate.store import hidden
from stdio_client import CAPABILITIES, Client, at

PROJECT = """
    #- queues.py
    from collections import OrderedDict
    rho = 0.8
    #- README.md
    # Queues
    Here $\\rho$ is the utilisation. See [this](command:quit) <script>alert(1)</script> ![a](b.png).
    #- notes/book.md
    # Glossary
    - **Balking customer**: One who sees the queue and leaves.
"""
ASKS = {"window": {"workDoneProgress": True, "showMessage": {}, "showDocument": {"support": True}}}


@pytest.fixture
def start(project):
    with Client() as client:

        def started(options=None, capabilities=CAPABILITIES, files=""):
            client.root = project(PROJECT + files).root
            client.initialize(client.root, capabilities=capabilities, options=options)
            client.uri = client.open(client.root / "queues.py")
            client.wait_for_task("Indexing")
            return client

        yield started


@pytest.fixture
def vscode(start):
    return start({"client": "vscode"})


def run(client, command, /, **argument):
    return follow(client, {"command": f"cognate.server.{command}", "argument": argument})


def follow(client, call):
    return client.request("cognate/run", [call])


def links(markdown):
    """The call behind each command link, decoded twice as VS Code does."""
    tokens = (child for token in MarkdownIt().parse(markdown) for child in token.children or ())
    targets = (token.attrs["href"] for token in tokens if token.type == "link_open")
    found = (re.fullmatch(r"command:(.+)\?(.+)", target) for target in targets)
    return [
        {"command": link[1], "argument": json.loads(unquote(unquote(link[2])))[0]}
        for link in found
        if link
    ]


def sent(client, method):
    def messages():
        return [message["params"] for message in client.received if message["method"] == method]

    client.wait_until(messages)
    return messages()[-1]


def execute(client, name, *arguments):
    params = {"command": f"cognate.server.{name}", "arguments": arguments}
    assert client.request("workspace/executeCommand", params) is None


def test_not_this_hides_one_suggestion_and_can_be_undone(vscode):
    before = vscode.hover(vscode.uri, 0, 26)
    hide = next(link for link in links(before) if link["command"].endswith(".hide"))
    (undo,) = follow(vscode, hide)["choices"]
    assert hide not in links(vscode.hover(vscode.uri, 0, 26))
    listed = run(vscode, "related", query="collections.OrderedDict")["choices"]
    assert hide["argument"]["second"] not in [f"{c['description']}.{c['label']}" for c in listed]
    assert [choice["call"] for choice in run(vscode, "hidden")["choices"]] == [undo["call"]]
    follow(vscode, undo["call"])
    assert hide in links(vscode.hover(vscode.uri, 0, 26))


def test_a_books_text_stays_text_on_a_concepts_page(vscode):
    page = run(vscode, "concept", uri=vscode.uri, position={"line": 1, "character": 1})
    assert page["title"] == "ρ: utilisation"
    assert "queues.py:2" in page["text"]
    assert not re.search(r'<script|<img|href="command:(?!cognate\.server\.)', page["text"])


def test_a_link_keeps_a_percent_sign_in_a_path(start):
    files = "    #- 100%41/a.py\n    dt = 3  # time step (days)\n"
    client = start({"client": "vscode"}, files=files)
    hover = client.hover(client.open(path := client.root / "100%41" / "a.py"), 0, 1)
    opened = next(link for link in links(hover) if link["command"].endswith(".open"))
    assert follow(client, opened)["location"]["path"] == str(path)


def test_stale_and_malformed_calls_get_a_message(vscode):
    gone = str(vscode.root / "gone.py")
    assert run(vscode, "open", location={"path": gone})["text"] == f"{gone} is no longer there."
    assert run(vscode, "open", location={"url": "command:quit"})["type"] == "message"
    assert run(vscode, "open", location=3)["type"] == "failure"
    assert run(vscode, "nonsense")["type"] == "failure"
    assert "No concept" in run(vscode, "concept", uri="file:///gone.py", name="zzz")["text"]
    assert "Open a source file" in run(vscode, "similarFiles")["text"]


def test_code_actions_open_a_page_in_another_editor(start):
    client = start(capabilities=CAPABILITIES | ASKS)
    cursor = at(client.uri, 0, 26)
    span = {"start": cursor["position"], "end": cursor["position"]}
    params = {"textDocument": cursor["textDocument"], "range": span, "context": {"diagnostics": []}}
    actions = client.request("textDocument/codeAction", params)
    assert actions[0]["title"] == "Cognate: find coordinate classes of OrderedDict"
    execute(client, "related", *actions[0]["arguments"])
    assert "defaultdict" in str(sent(client, "window/showMessageRequest")["actions"])

    execute(
        client, "compare", {"first": "collections.OrderedDict", "second": "collections.Counter"}
    )
    page = Path(unquote(sent(client, "window/showDocument")["uri"]).removeprefix("file://"))
    assert "most_common" in page.read_text(encoding="utf-8")
    assert not page.is_relative_to(client.root)


def test_an_editor_that_cannot_ask_or_show_is_told_where_the_list_is(start):
    client = start()
    execute(client, "related", "ordered dicts")
    page = Path(sent(client, "window/showMessage")["message"].removeprefix("See "))
    assert "- [defaultdict](https://" in page.read_text(encoding="utf-8")


def test_a_projects_book_waits_for_the_user_to_agree(start):
    files = '    #- cognate.toml\n    books = ["notes/book.md"]\n'
    client = start({"client": "vscode"}, CAPABILITIES | ASKS, files)
    question = sent(client, "window/showMessageRequest")
    book = str(client.root / "notes" / "book.md")
    assert book in question["message"]
    assert [action["title"] for action in question["actions"]] == ["Add", "Never"]
    assert len(run(client, "books")["choices"]) == 1

    run(client, "declineProjectBooks", query=book)
    (declined,) = run(client, "hidden")["choices"]
    follow(client, declined["call"])
    run(client, "addProjectBooks", query=f"{book}\n{client.root / 'README.md'}")
    assert [choice["label"] for choice in run(client, "books")["choices"]][:-1] == ["Glossary"]


def test_a_name_that_two_classes_share_offers_the_other_too(start):
    files = "".join(f"    #- {name}.py\n    class CharField: ...\n" for name in ("forms", "models"))
    client = start({"client": "vscode"}, files=files)
    first = run(client, "related", query="CharField")
    titles = {first["title"], follow(client, first["choices"][-1]["call"])["title"]}
    assert titles == {"Related to forms.CharField", "Related to models.CharField"}


def test_a_comment_in_a_notebook_links_to_its_cell(vscode):
    texts = {
        f"cell:{n}": text for n, text in enumerate(["\n\n", "dt = 1  # time step (days)", "dt"])
    }
    notebook = {
        "uri": (vscode.root / "run.ipynb").as_uri(),
        "notebookType": "jupyter-notebook",
        "version": 1,
        "cells": [{"kind": 2, "document": uri} for uri in texts],
    }
    cells = [{"uri": u, "languageId": "python", "version": 1, "text": t} for u, t in texts.items()]
    opened = {"notebookDocument": notebook, "cellTextDocuments": cells}
    vscode.notify("notebookDocument/didOpen", opened)
    run(vscode, "related", uri="cell:2")  # Commands wait for the index.
    source = next(c for c in links(vscode.hover("cell:2", 0, 1)) if c["command"].endswith(".open"))
    assert source["argument"]["location"]["line"] == 1


def test_not_this_reaches_another_window(vscode):
    before = links(vscode.hover(vscode.uri, 0, 26))
    hide = next(link for link in before if link["command"].endswith(".hide"))
    hidden.hide(entry := "{first} -> {second}".format(**hide["argument"]))
    run(vscode, "related", query="collections.OrderedDict")
    assert hide not in links(vscode.hover(vscode.uri, 0, 26))
    hidden.restore(entry)
    run(vscode, "related", query="collections.OrderedDict")
    assert hide in links(vscode.hover(vscode.uri, 0, 26))


def test_messages_and_pages_leave_out_long_packages_and_paths(start):
    files = "    #- src/main/org/shop/util/retry.py\n    class ExponentialBackoff: ...\n"
    client = start({"client": "vscode"}, files=files)
    message = run(client, "hide", first="org.shop.Cart.Line", second="Node.js")
    assert message["text"] == "Node.js is no longer suggested for Cart.Line."
    page = run(client, "concept", name="Exponential backoff")
    assert " · …/shop/util/retry.py:1" in page["text"]


def test_nothing_to_map_is_no_failure(vscode):
    assert run(vscode, "classMap")["type"] == "message"
