"""Finds the folders of templates and scenarios that ship with the program."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped_folder(name: Literal["templates", "scenarios"]) -> Path:
    """Returns a shipped folder, which is inside the package in a wheel, and beside it in a checkout."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name
