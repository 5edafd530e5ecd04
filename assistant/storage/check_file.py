"""Checks a TOML file or a saved game, without importing it."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from assistant.catalogue import GameCatalogue
from assistant.engine.models import FrozenModel
from assistant.storage.library.folder import id_from_name
from assistant.storage.library.library import Library
from assistant.storage.saves.reader import SaveReader
from assistant.storage.saves.save_format import SUFFIX
from assistant.storage.toml_files.errors import BadFile
from assistant.storage.toml_files.read_file import DefinedNames, parse_file, read_limited


def names_defined_by(
    paths: Iterable[Path], data_dir: Path, games: GameCatalogue, game: str
) -> dict[str, str]:
    """Returns the names, by id, that these files and the library's define for a game's other files to use."""
    names = Library(data_dir, games).defined_names(game)
    for path in paths:
        with suppress(BadFile):
            kind, item = parse_file(read_limited(path), str(path), games)
            if kind.game == game and kind.defines:
                names |= kind.defines(id_from_name(path.name), item)
    return names


def check_file(path: Path, games: GameCatalogue, defined: DefinedNames | None = None) -> FrozenModel | None:
    """Checks a file, and returns a TOML file's value, or None for a saved game. Raises BadFile."""
    try:
        if path.suffix.lower() not in (SUFFIX, ".zip") and not read_limited(path).startswith(b"PK\x03\x04"):
            return parse_file(read_limited(path), str(path), games, defined=defined)[1]
        with path.open("rb") as file:
            for _ in SaveReader(file, str(path), games).steps():
                pass
    except OSError as error:
        raise BadFile(str(path), f"cannot be read: {error.strerror}") from error
    return None
