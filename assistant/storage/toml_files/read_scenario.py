"""Reads one scenario file from the disk."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

from assistant.engine.game import SCENARIOS, Game, Scenario
from assistant.storage.library.folder import read_limited
from assistant.storage.toml_files.read_file import file_kinds, parse_file


def read_scenario(path: Path, games: Mapping[str, Game[Any]]) -> Scenario:
    """Reads and checks a scenario of any of the games. Raises BadFile."""
    kinds = [kind for kind in file_kinds(games) if kind.folder == SCENARIOS]
    return cast(Scenario, parse_file(read_limited(path), str(path), kinds)[1])
