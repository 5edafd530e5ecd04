"""Tests what the scoreboard shows."""

import pytest

from tests.web.screen import Controls, Device


def scoreboard(device):
    response = device.client.get(f"/games/{device.game_id}/scoreboard")
    assert response.status_code == 200
    return Controls(response.text.partition("<main")[2].partition("</main>")[0])


def test_it_shows_the_turn_the_numbers_the_forces_and_the_last_step(client, service):
    device = Device.at_new_game(client, service, tracking="tally")
    device.do("correct_unit", unit="heavy-tank-1", status="destroyed")
    device.do("correct_unit", unit="heavy-tank-2", disabled_until="next_turn")
    device.do("add_models", kind="mark-3")
    device.do("take_hit", target="godzilla", strength=12)
    board = scoreboard(device)
    for words in ("Turn 1 · Godzilla Move", "60 Reactor", "48 body 66 energy", "45 treads", "is hit for 12"):
        assert words in board.text
    assert "5 Heavy tank , 1 disabled" in board.text
    assert "24 Infantry" in board.text
    assert (board.gestures, service.revision(device.game_id)) == ([], device.revision)


def test_it_gives_the_verdict_only_once_the_game_is_over(client, service):
    device = Device.at_new_game(client, service)
    assert "victory" not in scoreboard(device).text
    device.do("take_hit", target="godzilla", strength=60)
    assert "Overwhelming defence victory 60 Reactor" in scoreboard(device).text


@pytest.mark.parametrize("scenario", ["record-sheets", "open-table", "party-crasher", "ogre-attack"])
def test_other_scenarios_have_one_with_each_of_their_sheets(client, service, scenario):
    device = Device.at_new_game(client, service, scenario)
    state, text = service.open(device.game_id).state, scoreboard(device).text
    assert text.count(" body ") == len(state.monsters)
    assert text.count(" treads ") == sum(state.kind(unit).is_ogre for unit in state.units.values())


def test_other_games_and_unknown_ones_have_none(client, service):
    other = service.create("king-of-tokyo").id
    assert [client.get(f"/games/{game}/scoreboard").status_code for game in (other, "none")] == [404, 404]
