"""Where the folders that ship with the program are."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled_folder(name: Literal["templates", "scenarios"]) -> Path:
    """A wheel has it inside the package, and a checkout beside it."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name
