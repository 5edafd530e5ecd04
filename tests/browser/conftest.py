from contextlib import ExitStack

import pytest

from tests.browser.chromium import TABLET, chromium, joined_page
from tests.browser.inspection import leave_unpainted
from tests.browser.player import Player
from tests.cli.server import serving


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def rendered(tmp_path_factory):
    """The path of a file that lists the templates that the server has rendered."""
    return tmp_path_factory.mktemp("rendered") / "names"


@pytest.fixture(scope="session")
def server(tmp_path_factory, rendered):
    program = ("-m", "tests.browser.recording_server", rendered)
    with serving(tmp_path_factory.mktemp("data"), program=program) as server:
        yield server


@pytest.fixture
def own_server():
    """Starts a server on a test's own folder. It outlives the pages, which may have a request in flight."""
    with ExitStack() as running:
        yield lambda folder, port=0: running.enter_context(serving(folder, port=port))


@pytest.fixture
def breaches():
    """Collects script errors and Content-Security-Policy violations, and fails the test if there are any."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def new_player(browser, server, own_server, breaches):
    """Makes players. A failed request fails the test, unless the test removes it from the
    player's `faults`.
    """
    players = []

    def new_player(size=TABLET, theme="dark", server=server):
        players.append(Player(joined_page(browser, server, size, theme, breaches), server))
        leave_unpainted(players[-1].page)
        return players[-1]

    yield new_player
    for player in players:
        player.page.context.close()
    assert [fault for player in players for fault in player.faults] == []


@pytest.fixture
def player(new_player):
    """A player at the first turn of a new game of Tokyo."""
    player = new_player()
    player.tap("Play: Oh, No, There Goes Tokyo")
    return player
