from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pytest

from assistant.session import Tables
from tests.toy_game import toy_tables


@pytest.fixture
def tables(data_dir: Path) -> Iterator[Tables]:
    with closing(toy_tables(data_dir)) as tables:
        yield tables


@pytest.fixture
def race(tables: Tables) -> str:
    """The id of a new game."""
    return tables.create("race").id
