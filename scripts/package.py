"""Build dist/cognate.vsix: the VS Code extension, with the server's wheel inside it."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CLIENT = ROOT / "client-vscode"
VSIX = ROOT / "dist" / "cognate.vsix"


def package() -> Path:
    install_node_modules(CLIENT)
    shutil.rmtree(CLIENT / "dist", ignore_errors=True)
    _copy_walkthrough_images()
    _bundle_wheel()
    VSIX.parent.mkdir(exist_ok=True)
    _npm(CLIENT, "run", "--silent", "build")
    _npm(CLIENT, "run", "--silent", "package", "--", "--out", str(VSIX))
    return VSIX


def install_node_modules(folder: Path) -> None:
    installed = folder / "node_modules" / ".package-lock.json"
    locked = folder / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < locked.stat().st_mtime:
        _npm(folder, "ci", "--no-audit", "--no-fund", "--loglevel=error")


def _copy_walkthrough_images() -> None:
    manifest = json.loads((CLIENT / "package.json").read_text(encoding="utf-8"))
    for step in manifest["contributes"]["walkthroughs"][0]["steps"]:
        image = CLIENT / step["media"]["image"]
        image.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / "docs" / "images" / image.name, image)


def _bundle_wheel() -> None:
    """Its folder is named by its content, which tells the extension when to upgrade the server."""
    bundled = CLIENT / "bundled"
    shutil.rmtree(bundled, ignore_errors=True)
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir"]
    subprocess.run([*build, bundled / "new", ROOT], check=True)
    (wheel,) = (bundled / "new").iterdir()
    wheel.parent.rename(bundled / hashlib.sha256(wheel.read_bytes()).hexdigest()[:8])


def _npm(folder: Path, *arguments: str) -> None:
    npm = shutil.which("npm") or sys.exit("The extension needs Node.js 20 or later, with npm.")
    subprocess.run([npm, *arguments], cwd=folder, check=True)


if __name__ == "__main__":
    package()
