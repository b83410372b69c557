import random
import shutil

import msgspec
import pytest

from cognate.workspace import live as live_module
from cognate.workspace.live import LiveWorkspace
from cognate.workspace.workspace import Workspace

pytestmark = pytest.mark.usefixtures("no_encoder")

MODULES = ["a.py", "b.py", "pkg/__init__.py", "pkg/c.py", "pkg/d.py", "other/pkg/c.py"]
CLASSES = ["Reader", "FileReader", "NetReader", "Writer", "FileWriter"]


@pytest.fixture
def live(tmp_path, monkeypatch):
    monkeypatch.setattr(live_module, "TYPING_PAUSE", 0)
    monkeypatch.setattr(live_module, "SETTLING_PAUSE", 0)
    following = LiveWorkspace(Workspace([tmp_path]), list)
    following.start()
    yield following
    following.close()


def random_module(dice):
    source, base = dice.choice(["a", "b", "pkg", "pkg.c", ".d"]), dice.choice(CLASSES)
    lines = [f"from {source} import {dice.choice([base, '*'])}"]
    for name in dice.sample(CLASSES, dice.randint(0, 3)):
        method = dice.choice(["read", "write", "close"])
        lines += f"class {name}({base}):", f"    def {method}(self, o: {base}): o.{method}()"
    return "\n".join(lines)


def answers(snapshot):
    view = snapshot.views.get("python")
    library = view and view.classpath.libraries[0]
    if not library or not view.units:
        return None
    return msgspec.to_builtins([library, [view.ranker.related(c, 5) for c in library.classes]])


@pytest.mark.parametrize("seed", range(4))
def test_any_history_ends_where_a_fresh_index_does(tmp_path, live, indexed, seed):
    dice = random.Random(seed)
    for step in range(40):
        path, other = (tmp_path / name for name in dice.sample(MODULES, 2))
        path.parent.mkdir(parents=True, exist_ok=True)
        other.parent.mkdir(parents=True, exist_ok=True)
        action = dice.choice(["save", "save", "save", "abandon", "rename", "delete", "folder"])
        if action == "save":
            path.write_text(random_module(dice))
        elif action == "abandon":
            live.edited(str(path), random_module(dice))
            live.closed(str(path))
        elif action == "rename" and path.exists():
            path.replace(other)
        elif action == "folder":
            shutil.rmtree(path := tmp_path / "other", ignore_errors=True)
        else:
            path.unlink(missing_ok=True)
        live.changed([str(path), str(other)])
        if step % 5 == 4:
            live.wait_until_idle()
            assert answers(live.workspace.snapshot) == answers(indexed(tmp_path).snapshot)


def test_unsaved_text_is_indexed_until_it_is_closed(tmp_path, live):
    def labels():
        live.wait_until_idle()
        return list(live.workspace.snapshot.views["python"].classpath.libraries[0].by_label)

    (path := tmp_path / "a.py").write_text("class Saved: ...")
    live.edited(str(path), "class Typed: ...")
    assert labels() == ["Typed"]
    live.closed(str(path))
    assert labels() == ["Saved"]


def test_settings_files_and_gitignore_apply_live(tmp_path, live):
    def files_after(name, text):
        (tmp_path / name).write_text(text)
        live.changed([str(tmp_path / name)])
        live.wait_until_idle()
        return len(live.workspace.snapshot.views["python"].units)

    assert [files_after("a.py", ""), files_after("b.py", "")] == [1, 2]
    assert files_after("cognate.toml", 'exclude = ["a.py"]') == 1
    assert files_after(".gitignore", "b.py") == 0
