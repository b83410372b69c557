"""Set up everything that a task needs in .venv, then run it.

python scripts/run.py demo      real hovers from the real server, on examples/
python scripts/run.py test      tests, ruff, mypy, layers, and the client's tsc and eslint
python scripts/run.py editors   the tests in real editors
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def demo(arguments: list[str]) -> None:
    install(".")
    run("python", "scripts/demo.py", *arguments)


def test(arguments: list[str]) -> None:
    install(".[graph,test,train]")
    run("ruff", "check")
    run("ruff", "format", "--check")
    run("mypy")
    run("lint-imports")
    run("npm", "ci", "--no-audit", "--no-fund", folder="client-vscode")
    run("npm", "run", "check", folder="client-vscode")
    run("pytest", "-q", *arguments)


def editors(arguments: list[str]) -> None:
    install(".[graph]")
    run("python", "scripts/editors.py", *arguments)


def install(requirement: str) -> None:
    """Install once for each requirement and each version of pyproject.toml."""
    wanted = hashlib.sha256(requirement.encode() + (ROOT / "pyproject.toml").read_bytes())
    stamp = ENVIRONMENT / f"installed-{wanted.hexdigest()[:12]}"
    if not stamp.exists():
        if not shutil.which("pip", path=PROGRAMS):
            venv.create(ENVIRONMENT, with_pip=True)
        run("python", "-m", "pip", "install", "--quiet", "--editable", requirement)
        stamp.touch()


def run(program: str, *arguments: str, folder: str = ".") -> None:
    print("$", program, *arguments, flush=True)
    path = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
    executable = shutil.which(program, path=path) or sys.exit(f"Install {program} first.")
    environment = {**os.environ, "PATH": path}
    if status := subprocess.call([executable, *arguments], cwd=ROOT / folder, env=environment):
        sys.exit(status)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Cognate needs Python 3.11 or later.")
    tasks = {task.__name__: task for task in (demo, test, editors)}
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        sys.exit(__doc__)
    tasks[sys.argv[1]](sys.argv[2:])
