"""Tests the ways into a game: record sheets in one tap, and the question of how much to track."""

import pytest

from assistant.session import Submission
from tests.web.screen import Controls

WAYS = ["sheets", "tally", "map"]


@pytest.fixture
def opened(client, service):
    """Posts a form, and gives the game to which it leads."""
    return lambda path, **form: service.open(client.post(path, data=form).location.rpartition("/")[2])


def do(service, game, **command):
    return service.submit(
        game.id, Submission(request_id=command["type"], revision=game.revision, command=command)
    )


def is_ticked(client, path, way):
    return f'name="tracking" value="{way}" checked' in client.get(path).text


def test_record_sheets_open_on_godzilla_with_nothing_to_undo(opened):
    game = opened("/sheets")
    assert (list(game.state.models), game.state.tracking, game.can_undo) == (["godzilla"], "sheets", False)


def test_an_unused_sheet_is_opened_again_and_a_used_one_is_left_alone(service, opened):
    first = opened("/sheets")
    assert opened("/sheets").id == first.id
    hit = do(service, first, type="take_hit", target="godzilla", strength=12)
    second = opened("/sheets")
    assert (second.state.monsters["godzilla"].body, service.open(first.id).state) == (60, hit.state)
    do(service, hit, type="undo")
    assert (opened("/sheets").id, len(service.games())) == (second.id, 2)


def test_a_named_deleted_or_empty_sheet_is_not_opened_again(service, opened):
    empty = service.create("record-sheets")
    service.rename((named := opened("/sheets")).id, "Record sheets for Al")
    service.delete((deleted := opened("/sheets")).id)
    assert len({empty.id, named.id, deleted.id, opened("/sheets").id}) == 4


@pytest.mark.parametrize("path", ["/", "/solo", "/forecast", "/library"])
def test_record_sheets_are_not_listed_as_a_scenario(client, path):
    assert "record-sheets" not in client.get(path).text


@pytest.mark.parametrize("way", WAYS)
def test_the_first_game_asks_how_much_to_track_and_later_ones_do_not(client, service, opened, way):
    question = client.post("/games?ask=1", data={"scenario": "tokyo"}).location
    assert ("How much should" in client.get(question).text, service.games()) == (True, [])
    assert opened(question, tracking=way).state.tracking == way
    assert opened("/games?ask=1", scenario="monster-hunt").state.tracking == way
    assert f"{way.title()}:" in Controls(client.get("/").text).text
    assert is_ticked(client, "/new/tokyo", way)


def test_the_way_is_changed_from_the_home_page_or_the_builder(client, service, opened):
    assert is_ticked(client, "/new/tokyo", "tally")
    assert (client.post("/tracking", data={"tracking": "sheets"}).location, service.games()) == ("/", [])
    assert opened("/new/tokyo", tracking="map", deployment="by_hand").state.phase == "setup"
    assert opened("/games?ask=1", scenario="tokyo").state.tracking == "map"


def test_a_bad_answer_is_refused_and_a_bad_cookie_asks_again(client, service):
    assert client.post("/tracking?scenario=tokyo", data={"tracking": "guess"}).status_code == 422
    assert client.post("/tracking?scenario=megazilla", data={"tracking": "map"}).status_code == 404
    client.set_cookie("kaiju_tracking", "guess")
    assert 'href="/tracking"' not in client.get("/").text
    assert client.post("/games?ask=1", data={"scenario": "tokyo"}).location == "/tracking?scenario=tokyo"
    assert service.games() == []


def test_deploying_by_hand_counts_only_on_the_map(service, opened):
    state = opened("/new/tokyo", tracking="tally", deployment="by_hand").state
    assert (state.phase, state.set_aside) == (
        "move",
        service.create("tokyo", None, {"tracking": "tally"}).state.set_aside,
    )


def test_solo_games_follow_the_remembered_way_and_leave_it(client, opened):
    assert opened("/solo/tokyo", side="godzilla").state.tracking == "map"
    client.post("/tracking", data={"tracking": "sheets"})
    assert opened("/solo/tokyo", side="godzilla").state.tracking == "tally"
    assert opened("/new/tokyo", tracking="tally", bot="smart").state.tracking == "tally"
    assert opened("/new/tokyo", tracking="monsters", bot="smart").state.tracking == "map"
    assert is_ticked(client, "/new/tokyo", "sheets")


def test_the_next_battle_is_tracked_as_the_last_was(client, service, opened):
    client.post("/tracking", data={"tracking": "map"})
    last = service.create("tokyo", None, {"tracking": "tally"})
    assert is_ticked(client, f"/new/monster-hunt?after={last.id}&veteran=godzilla", "tally")
    assert (
        opened("/new/monster-hunt", after=last.id, veteran="godzilla", tracking="tally").state.tracking
        == "tally"
    )
    assert is_ticked(client, "/new/tokyo", "map")


def test_the_api_the_forecast_and_a_form_that_names_no_way_keep_to_the_map(client, opened):
    assert opened("/games", scenario="tokyo").state.tracking == opened("/new/tokyo").state.tracking == "map"
    client.post("/tracking", data={"tracking": "tally"})
    game = client.post("/api/games", json={"scenario": "tokyo"}).json
    assert game["state"]["monsters"][0]["at"]
    assert "Start the forecast" in client.get("/forecast?scenario=tokyo&tracking=tally").text
