"""Reads one scenario file from the disk."""

from pathlib import Path
from typing import cast

from assistant.catalogue import GameCatalogue
from assistant.engine.game import SCENARIOS, Scenario
from assistant.storage.toml_files.read_file import parse_file, read_limited


def read_scenario(path: Path, games: GameCatalogue) -> Scenario:
    """Reads and checks a scenario of any of the games. Raises BadFile."""
    return cast(Scenario, parse_file(read_limited(path), str(path), games, SCENARIOS)[1])
