"""Reading one scenario file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

from assistant.engine.game import SCENARIOS, Game, Scenario
from assistant.storage.library.folder import content_of
from assistant.storage.toml_files.read_file import kinds_of, read_typed


def read_scenario(path: Path, games: Mapping[str, Game[Any]]) -> Scenario:
    """Raises BadFile."""
    kinds = [kind for kind in kinds_of(games) if kind.folder == SCENARIOS]
    return cast(Scenario, read_typed(content_of(path), str(path), kinds)[1])
