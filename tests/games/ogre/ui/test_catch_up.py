"""Tests taking a game over from paper."""

import pytest

from tests.web.screen import Controls, Device, Form


def opened(client, game_id):
    return Form(client.get(f"/games/{game_id}/catch-up").text).fields


def send(client, game_id, changes, form=None):
    form = form or opened(client, game_id)
    assert changes.keys() - {"clears_map"} <= form.keys()
    return client.post(f"/games/{game_id}/catch-up", data=form | changes)


def test_a_game_under_way_is_one_step(client, service):
    game = service.create("tokyo")
    first, second = list(game.state.ground.town)[:2]
    paper = {
        "/turn": "7",
        "/side": "defenders",
        "/phase": "fire",
        "godzilla/body": "31",
        "godzilla/energy": " 88",
        "reactor/points": "12",
        "heavy-tank-1/status": "destroyed",
        "heavy-tank-2/status": "disabled",
        "infantry-1/squads": "1",
        "cruise-missile-1/status": "spent",
        f"{first}/condition": "rubble",
        f"{second}/condition": "damaged",
    }
    form = opened(client, game.id)
    assert [send(client, game.id, paper, form).status_code for _ in range(2)] == [303, 303]
    after = service.open(game.id)
    state, godzilla = after.state, after.state.monsters["godzilla"]
    assert (after.last.number, state.turn, state.side, state.phase) == (1, 7, "defenders", "fire")
    assert (godzilla.body, godzilla.energy, godzilla.ledger[-1].turn, godzilla.has_entered) == (
        31,
        88,
        7,
        True,
    )
    assert (state.structure_points, state.ruins) == ({"reactor": 12}, {first: "rubble", second: "damaged"})
    changed = {key for key, unit in state.units.items() if unit != game.state.units[key]}
    assert changed == {"heavy-tank-1", "heavy-tank-2", "infantry-1", "cruise-missile-1"}
    assert state.units["heavy-tank-2"].disabled_until == "next_turn"
    assert opened(client, game.id).items() >= (paper | {"godzilla/energy": "88"}).items()


def test_an_ogre_and_the_map(client, service):
    game = service.create("duel-redux")
    send(client, game.id, {"mark-3-1/treads": "9", "mark-3-1/parts/secondary": "1", "clears_map": "on"})
    state = service.open(game.id).state
    ogre = state.units["mark-3-1"]
    assert (ogre.treads, ogre.parts["secondary"], ogre.parts["main"]) == (9, 1, 1)
    assert not any(model.at for model in state.models.values())


def test_a_later_turn_forgets_the_fight_that_the_tablet_last_saw(client, service):
    device = Device.at_new_game(client, service, deployment="none")
    device.do("correct_unit", unit="gev-1", has_fired=True, moved=3)
    device.do("overrun", movers=["godzilla"], holders=["infantry-1"])
    assert service.open(device.game_id).state.overrun
    send(client, device.game_id, {"/turn": "3"})
    state = service.open(device.game_id).state
    assert (state.overrun, state.units["gev-1"].fired, state.units["gev-1"].moved) == (None, 0, 0)


@pytest.mark.parametrize("scenario", ["tokyo", "party-crasher", "ogre-attack", "monster-hunt"])
def test_an_untouched_form_changes_nothing(client, service, scenario):
    game = service.create(scenario)
    assert "Nothing was changed" in send(client, game.id, {}).text


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("godzilla/body", "61", "Godzilla, body: Type a whole number from 0 to 60"),
        ("godzilla/body", "lots", "Godzilla, body: That is not a whole number"),
        ("/turn", "", "Turn: Type a number first"),
        ("/side", "nobody", "There is no side"),
    ],
)
def test_a_fault_is_named_and_the_rest_is_kept_on_the_form(client, service, field, typed, cause):
    game = service.create("tokyo")
    response = send(client, game.id, {field: typed, "gev-1/status": "destroyed"})
    assert cause in Controls(response.text).text
    assert Form(response.text).fields["gev-1/status"] == "destroyed"
    assert service.revision(game.id) == 0


def test_a_form_older_than_the_game_is_shown_again(client, service):
    device = Device.at_new_game(client, service)
    form = opened(client, device.game_id)
    device.do("note", text="Meanwhile")
    response = send(client, device.game_id, {"godzilla/body": "9"}, form)
    assert "changed on another device" in response.text
    assert send(client, device.game_id, {}, Form(response.text).fields).status_code == 303
    assert service.open(device.game_id).state.monsters["godzilla"].body == 9


def test_an_old_form_keeps_what_another_device_did(client, service):
    device = Device.at_new_game(client, service)
    form = opened(client, device.game_id)
    device.do("correct_unit", unit="gev-1", status="destroyed")
    device.do("correct_turn", turn=3, side="defenders", phase="fire")
    again = Form(send(client, device.game_id, {"godzilla/body": "9"}, form).text).fields
    send(client, device.game_id, {}, again)
    state = service.open(device.game_id).state
    assert (state.monsters["godzilla"].body, state.units["gev-1"].status, state.turn) == (9, "destroyed", 3)


def test_a_form_gone_back_to_and_altered_is_not_taken_for_a_repeat(client, service):
    game = service.create("tokyo")
    form = opened(client, game.id)
    send(client, game.id, {"/turn": "4"}, form)
    again = send(client, game.id, {"/turn": "4", "godzilla/body": "9"}, form)
    assert (again.status_code, Form(again.text).fields["godzilla/body"]) == (422, "9")
