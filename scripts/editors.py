"""Test the packaged extension in a real VS Code (code-server), and the server in Neovim.

Missing tools are installed: code-server and Neovim from conda-forge into build/editors (or the
folder that COGNATE_EDITORS names), and Chromium with apt.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from package import ROOT, VSIX, install_node_modules, package

TESTS = ROOT / "tests" / "editors"
PUBLISHED = ("hover", "symbol", "books", "graph", "concept")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", help="such as `neovim`; by default all test files")
    parser.add_argument("--only", metavar="PATTERN", help="run the tests whose names match")
    parser.add_argument("--screenshots", action="store_true", help="retake docs/images")
    parser.add_argument("--no-package", action="store_true", help="test the .vsix built last")
    options = parser.parse_args()

    environment = {
        **os.environ,
        "COGNATE_EDITORS": str(_editors()),
        "COGNATE_CHROMIUM": _chromium(),
        "COGNATE_PYTHON": sys.executable,
        "COGNATE_VSIX": str(VSIX if options.no_package else package()),
    }
    install_node_modules(TESTS)
    files = [TESTS / f"{name}.test.mjs" for name in options.files] or TESTS.glob("*.test.mjs")
    command = ["node", "--test", "--test-concurrency=1", "--test-reporter=spec"]
    if options.only:
        command.append(f"--test-name-pattern={options.only}")
    status = subprocess.run([*command, *sorted(files)], env=environment, check=False).returncode
    if options.screenshots and status == 0:
        for name in PUBLISHED:
            shutil.copy(ROOT / "build" / "screenshots" / f"{name}.png", ROOT / "docs" / "images")
    return status


def _editors() -> Path:
    folder = Path(os.environ.get("COGNATE_EDITORS") or ROOT / "build" / "editors").resolve()
    if not all((folder / "bin" / name).exists() for name in ("code-server", "nvim")):
        conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
        if conda is None:
            sys.exit(
                "The editor tests need code-server and Neovim. Install micromamba or conda, or set "
                "COGNATE_EDITORS to a folder whose bin/ holds code-server and nvim."
            )
        action = "install" if (folder / "conda-meta").exists() else "create"
        source = ["--override-channels", "--channel", "conda-forge"]
        packages = ["code-server>=4.114", "nvim>=0.11"]
        subprocess.run([conda, action, "-qy", "--prefix", folder, *source, *packages], check=True)
    return folder


def _chromium() -> str:
    names = (os.environ.get("COGNATE_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    if not shutil.which("apt-get"):
        sys.exit("The editor tests need Chromium or Chrome: set COGNATE_CHROMIUM to its program.")
    apt = ["apt-get", "-qq"] if os.geteuid() == 0 else ["sudo", "apt-get", "-qq"]
    subprocess.run([*apt, "update"], check=True)
    install = ["install", "-y", "--no-install-recommends", "chromium", "fonts-dejavu-core"]
    subprocess.run([*apt, *install], check=True)
    return "/usr/bin/chromium"


if __name__ == "__main__":
    sys.exit(main())
