"""Writes a library file so that a crash cannot leave half of it."""

import os
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    """After a crash the file is the old one or the new one, whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
