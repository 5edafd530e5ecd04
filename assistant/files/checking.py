"""Checking a file of either kind, without using it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from assistant.engine.game import Game
from assistant.files.faults import BadFile
from assistant.files.save_reader import SaveReader
from assistant.files.scenarios import read_scenario


def faults_in_file(path: Path, games: Mapping[str, Game[Any]]) -> tuple[str, ...]:
    """A `.toml` file is taken for a scenario, and any other for a save file."""
    try:
        if path.suffix.lower() == ".toml":
            read_scenario(path, games)
        else:
            with path.open("rb") as file:
                for _ in SaveReader(file, str(path), games).steps():
                    pass
    except OSError as error:
        return (f"{path}: cannot be read: {error.strerror}",)
    except BadFile as bad:
        return bad.faults
    return ()
