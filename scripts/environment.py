"""The virtual environment in .venv, which `run` and `test` share. Standard library only."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")


def prepare(*, for_tests: bool) -> None:
    """Installs only if pyproject.toml has changed or the checkout has moved, so as to start offline."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything has checked the version
        sys.exit(f"Kaiju Table needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / "installed.txt"
    installed = stamp.read_text().split() if stamp.exists() and PYTHON.exists() else []
    if wanted in installed and (not for_tests or "dev" in installed):
        return
    print("Setting up in .venv. This needs the network, once.", file=sys.stderr, flush=True)
    if wanted not in installed:
        step(
            [sys.executable, "-m", "venv", "--clear", VENV],
            "Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.",
        )
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    step([*pip, "--editable", ".[dev]" if for_tests else "."], "The libraries could not be installed.")
    # As pip does for a wheel. Where Python is told to keep no bytecode, every start would compile it all.
    step([PYTHON, "-m", "compileall", "-q", "assistant"], "Kaiju Table could not be compiled.")
    stamp.write_text(f"{wanted} dev" if for_tests else wanted)


def step(command: list, failure: str) -> None:
    """Runs a command in the checkout, and stops with a plain message if it fails."""
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr) != 0:
        sys.exit(failure)
