import pytest

from tests.games.ogre.table import Table


@pytest.fixture
def table():
    return Table()
