from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pytest

from assistant.session import GameService
from tests.race_setup import race_service


@pytest.fixture
def service(data_dir: Path) -> Iterator[GameService]:
    with closing(race_service(data_dir)) as service:
        yield service


@pytest.fixture
def race(service: GameService) -> str:
    """Starts a game, and returns its id."""
    return service.create("race").id
