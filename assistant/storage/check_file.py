"""Checks a TOML file or a saved game, without importing it."""

from pathlib import Path

from assistant.catalogue import GameCatalogue
from assistant.engine.models import FrozenModel
from assistant.storage.saves.reader import SaveReader
from assistant.storage.saves.save_format import SUFFIX
from assistant.storage.toml_files.errors import BadFile
from assistant.storage.toml_files.read_file import parse_file, read_limited


def check_file(path: Path, games: GameCatalogue) -> FrozenModel | None:
    """Checks a file, and returns a TOML file's value, or None for a saved game. Raises BadFile."""
    try:
        if path.suffix.lower() not in (SUFFIX, ".zip") and not read_limited(path).startswith(b"PK\x03\x04"):
            return parse_file(read_limited(path), str(path), games)[1]
        with path.open("rb") as file:
            for _ in SaveReader(file, str(path), games).steps():
                pass
    except OSError as error:
        raise BadFile(str(path), f"cannot be read: {error.strerror}") from error
    return None
