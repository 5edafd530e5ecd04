"""Checking a file of any kind, without using it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from assistant.engine.game import Game
from assistant.files.faults import BadFile
from assistant.files.save_reader import SaveReader
from assistant.files.shelf import content_of
from assistant.files.typed import kinds_of, read_typed


def faults_in_file(path: Path, games: Mapping[str, Game[Any]]) -> tuple[str, ...]:
    """A `.toml` file says which kind it is, and any other is taken for a save file."""
    try:
        if path.suffix.lower() == ".toml":
            read_typed(content_of(path), str(path), kinds_of(games))
        else:
            with path.open("rb") as file:
                for _ in SaveReader(file, str(path), games).steps():
                    pass
    except OSError as error:
        return (f"{path}: cannot be read: {error.strerror}",)
    except BadFile as bad:
        return bad.faults
    return ()
