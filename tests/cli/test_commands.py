import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from cognate import __version__
from cognate.cli.main import cognate

FILES = """
    #- Shelf.java
    import java.util.ArrayList;
    class Shelf { /* 😀 */ ArrayList<String> titles; }
    #- notes.bin
"""


@pytest.fixture
def run(project, monkeypatch):
    monkeypatch.chdir(project(FILES).root)
    return lambda *arguments: CliRunner().invoke(cognate, arguments, catch_exceptions=False)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_hover_counts_code_points_from_one(run):
    found, silent = lines(run("hover", "--json", "Shelf.java:2:23", "Shelf.java:2:42"))[:2]
    assert found["identifier"] == "ArrayList"
    assert set(found["related"][0]) == {"name", "score", "reasons", "location"}
    assert set(found["concepts"][0]) == {"name", "definition", "source", "location", "score"}
    assert silent["identifier"] == "titles"


def test_each_bad_argument_gets_its_own_error(run):
    bad = ("Gone.java:1:1", "Shelf.java:9:1", "Shelf.java:1:99", "Shelf.java", "notes.bin:1:1")
    result = run("hover", "--json", *bad, "Shelf.java:1:1")
    assert result.exit_code == 1
    assert [line.get("error") for line in lines(result)] == [
        "No such file or directory",
        "the file has only 2 lines",
        "line 1 has only 27 characters",
        "give a position as FILE:LINE:COLUMN, counting from 1",
        "notes.bin is not Python, Java, Julia, Markdown or a notebook",
        None,
    ]


def test_hover_in_a_saved_notebook(run, tmp_path):
    cells = [
        {"cell_type": "markdown", "source": ["Hosts recover at rate $\\gamma$."]},
        {"cell_type": "code", "source": ["%time\n", 'print("a", gamma)']},
    ]
    text = json.dumps({"cells": cells, "nbformat": 4, "metadata": {}}, indent=1)
    (tmp_path / "sir.ipynb").write_text(text)
    before = text[: text.rindex("gamma")].split("\n")
    position = f"{tmp_path / 'sir.ipynb'}:{len(before)}:{len(before[-1]) + 1}"
    assert lines(run("hover", "--json", position))[0]["concepts"][0]["name"] == "recovery rate"


def test_related_takes_any_spelling(run):
    result = run("related", "--json", "--limit", "3", "java.util.TreeMap", "tree maps", "Qzxw")
    exact, loose, unknown = lines(result)
    assert exact == loose
    assert (exact["class"], len(exact["related"])) == ("java.util.TreeMap", 3)
    assert (unknown["error"], result.exit_code) == ('No class is called "Qzxw".', 1)


def test_link(run):
    result = run("link", "--json", "--language", "java", "blocking queues", "banana bread")
    queues, nothing = lines(result)
    assert queues["classes"][0]["name"] == "java.util.concurrent.BlockingQueue"
    assert (nothing["classes"], result.exit_code) == ([], 0)


def test_readable_output_in_a_pipe_is_plain(run):
    result = run("hover", "Shelf.java:2:23")
    assert "Related to ArrayList" in result.stdout
    assert ("\x1b" in result.stdout, result.stderr) == (False, "")


def test_index(run):
    assert run("index").stdout == "Indexed 1 class in 1 file, 0 documents and 0 dependencies.\n"


def test_doctor_names_what_is_missing(run, project, monkeypatch):
    assert run("doctor").exit_code == 0
    project("#- extra.py\nimport os, nowhere.deep")
    assert "Imported but not installed: nowhere\n" in run("doctor").stdout
    project("#- build.gradle\napi 'org.nowhere:absent:1'")
    result = run("doctor")
    assert ("org.nowhere:absent" in result.stdout, result.exit_code) == (True, 1)
    monkeypatch.setattr("cognate.analysis.health.REQUIRED_MODELS", ["lost.pack"])
    assert "lost.pack is missing" in run("doctor").stdout


def test_conventions(run):
    assert __version__ in run("--version").stdout
    assert run("related").exit_code == run("index", "--workspace", "absent").exit_code == 2
    for name in cognate.list_commands(None):
        assert "Example" in run(name, "--help").stdout, name
    environment = {
        "_COGNATE_COMPLETE": "bash_complete",
        "COMP_WORDS": "cognate rel",
        "COMP_CWORD": "1",
    }
    assert "related" in CliRunner().invoke(cognate, env=environment, prog_name="cognate").stdout


def test_the_server_imports_nothing_heavy():
    code = "import sys, cognate.lsp.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"torch", "sklearn", "scipy", "spacy", "umap", "onnxruntime", "jedi", "networkx"}
    assert heavy.isdisjoint(loaded)
