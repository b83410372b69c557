import json
import runpy
from pathlib import Path

from cognate import __version__

ROOT = Path(__file__).parents[2]
MANIFEST = json.loads((ROOT / "client-vscode" / "package.json").read_text(encoding="utf-8"))


def test_the_extension_declares_the_servers_settings():
    generated = runpy.run_path(str(ROOT / "scripts" / "extension_settings.py"))["updated_manifest"]
    assert generated() == MANIFEST, "run scripts/extension_settings.py"


def test_the_extension_has_the_servers_version():
    assert MANIFEST["version"] == __version__
