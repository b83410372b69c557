import json

import pytest
from click.testing import CliRunner

from cognate.cli.main import cognate

FORMATS = ("Csv", "Json", "Xml")
READERS = "class Reader:\n    def read(self): ...\n" + "".join(
    f'class {name}Reader(Reader):\n    """Reads {name} records."""\n    def read(self): ...\n'
    for name in FORMATS
)


@pytest.fixture
def run_map(tmp_path):
    def run(files, output):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        arguments = ["map", "--workspace", str(tmp_path), "--output", str(tmp_path / output)]
        return CliRunner().invoke(cognate, arguments)

    return run


def test_siblings_share_a_named_community_and_tests_are_left_out(run_map, tmp_path):
    files = {"readers.py": READERS, "test_readers.py": "class TestReader: ..."}
    assert run_map(files, "map.json").exit_code == 0
    nodes = {node["id"]: node for node in json.loads((tmp_path / "map.json").read_text())["nodes"]}
    assert {nodes[f"readers.{name}Reader"]["group"] for name in FORMATS} == {"Reader"}
    assert nodes["readers.CsvReader"]["location"]["line"] == 2
    assert "test_readers.TestReader" not in nodes


def test_a_workspace_without_classes_is_told_so(run_map, tmp_path):
    result = run_map({"script.py": "print(1)"}, "map.html")
    assert result.exit_code == 1 and "no classes" in result.output
    assert not (tmp_path / "map.html").exists()


def test_numbered_migrations_are_left_out(run_map, tmp_path):
    (tmp_path / "migrations").mkdir()
    files = {
        "migrations/__init__.py": "",
        "migrations/0001_initial.py": "class Migration: ...",
        "migrations/runner.py": "class Runner: ...",
    }
    assert run_map(files, "map.json").exit_code == 0
    nodes = json.loads((tmp_path / "map.json").read_text())["nodes"]
    assert [node["label"] for node in nodes] == ["Runner"]
