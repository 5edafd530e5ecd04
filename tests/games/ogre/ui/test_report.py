import re
import time

import pytest

from tests.games.ogre.report.stored_game import StoredGame, skirmish
from tests.games.ogre.table import SCENARIOS


def page_of(client, game, query=""):
    while (response := client.get(f"/games/{game.id}/report{query}")).status_code == 202:
        time.sleep(0.02)
    assert response.status_code == 200
    return response.text


def test_a_turn_shows_its_own_log_and_ruins(client, service):
    game = skirmish(service)
    first, second = (page_of(client, game, f"?turn={turn}") for turn in (1, 2))
    for words, turns in (("Heavy 2 fires", [first]), ("breathes 3", [second]), ("marked-block", [second])):
        assert [page for page in (first, second) if words in page] == turns


def test_each_kind_in_the_losses_has_its_own_silhouette(client, service):
    page = page_of(client, StoredGame(service, force={"gev": 2, "heavy-tank": 1}))
    rows = re.findall(r'silhouettes\.svg#([\w-]+)"[^>]*></svg><bdi>([^<]+)', page)
    assert rows == [("heavy-tank", "Heavy tank"), ("gev", "GEV")]


def test_record_sheets_have_no_map(client, service):
    game = StoredGame(service, "record-sheets").do("add_models", kind="godzilla")
    assert "Map of the table" not in page_of(client, game)
    assert "Map of the table" in page_of(client, game.do("track", way="map"))


def test_it_follows_the_game(client, service):
    game = skirmish(service)
    assert "1 block rubble" in page_of(client, game)
    assert "1 block rubble" not in page_of(client, game.do("undo"))


@pytest.mark.parametrize(
    ("asked", "shown"), [("99", "Turn 2"), ("-4", "The start"), ("x", "The whole battle")]
)
def test_a_turn_that_was_not_played(client, service, asked, shown):
    assert f"data-say>{shown}" in page_of(client, skirmish(service), f"?turn={asked}")


def test_names_stay_as_typed(client, service):
    game = skirmish(service, "<i>Zoë’s 6″</i>").do("rename", labels={"heavy-tank-1": "<b>", "gev-1": "<u>"})
    client.get("/unit/cm")
    page = page_of(client, game)
    assert "<bdi>&lt;i&gt;Zoë’s 6″&lt;/i&gt;</bdi>" in page
    assert "Defenders lost &lt;b&gt;." in page
    assert "<u>" not in page
    assert "A 1″ gap" in page_of(client, game.do("note", text="A 1″ gap"), "?turn=2")


@pytest.mark.long
def test_every_scenario_at_its_start_and_with_no_positions(client, service):
    for scenario in SCENARIOS:
        game = StoredGame(service, scenario, deployment="none")
        assert "Nothing has happened yet." in page_of(client, game)
        assert "so none are drawn" in page_of(client, game.play_to(2), "?turn=1")


def test_no_such_game(client):
    assert client.get("/games/none-such/report").status_code == 404
