from pathlib import Path

import pytest

from cognate.workspace.discovery import Finder, outermost

pytestmark = pytest.mark.usefixtures("no_encoder")

TREE = """
    #- .gitignore
    generated/
    *_pb2.py
    [broken
    [z-a]
    *a*a*a*a*a*a*a*a*a*a*a*a*a*a*b
    #- pyproject.toml
    #- app/.gitignore
    local.py
    !kept_pb2.py
    #- app/local.py
    #- app/kept_pb2.py
    #- app/lost_pb2.py
    #- app/build/steps.py
    #- app/typed.py
    #- app/typed.pyi
    #- local.py
    #- generated/a.py
    #- build/lib/a.py
    #- node_modules/a/b.py
    #- env/pyvenv.cfg
    #- env/lib/a.py
    #- vendor/a.py
    #- README.md
    #- data.bin
    #- aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa/data.bin
"""


def names(root, paths):
    return sorted(Path(path).relative_to(root).as_posix() for path in paths)


def test_ignored_files_environments_and_output_are_pruned(project):
    root = project(TREE).root
    assert names(root, Finder([str(root)], ["vendor"]).files()) == [
        "README.md",
        "app/build/steps.py",
        "app/kept_pb2.py",
        "app/typed.py",
        "local.py",
    ]


def test_changed_paths_obey_the_same_rules(project):
    root = project(TREE).root
    changed = [str(root / n) for n in ("app/build", "app/local.py", "generated/a.py", "local.py")]
    assert names(root, Finder([str(root)]).files_at(changed)) == ["app/build/steps.py", "local.py"]


def test_links_are_not_followed(project, tmp_path):
    root = project("#- a.py\n").root
    (tmp_path / "outside.py").touch()
    (root / "cycle").symlink_to(root)
    (root / "out.py").symlink_to(tmp_path / "outside.py")
    assert names(root, Finder([str(root)]).files()) == ["a.py"]


def test_nested_and_repeated_roots_count_once(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "a")
    roots = [tmp_path / name for name in ("a/b", "a", "link", "ab")]
    assert outermost(roots) == (str(tmp_path / "a"), str(tmp_path / "ab"))


def test_a_bad_file_loses_only_itself(project, indexed):
    root = project(
        "#- good.py\nclass Good: ...\n#- a.glossary.yml\n: [\n#- deep.py\n" + "(" * 3000
    ).root
    workspace = indexed(root)
    workspace.read_code([str(root / "vanished.py")], [str(root / "vanished.py")], lambda *_: None)
    assert workspace.snapshot.views["python"].classpath.find("good.Good")
    assert names(root, workspace.skipped) == ["a.glossary.yml", "deep.py"]
    assert len(workspace.listener.messages) == 2
    assert "deep.py: brackets are nested" in workspace.listener.messages[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_source_reads_the_same_however_it_was_saved(tmp_path, indexed, encoding, line_end):
    text = '# ©\nclass Café:\n    """Sert du thé."""\n'.replace("\n", line_end)
    (tmp_path / "menu.py").write_bytes(text.encode(encoding))
    found = indexed(tmp_path).snapshot.views["python"].classpath.find("menu.Café")
    assert (found.summary, found.location.line) == ("Sert du thé.", 1)
