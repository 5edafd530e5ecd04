"""Tests advice on the play screen, filled in from the game."""

import pytest

from tests.web.screen import Device

ELEVEN_GUNS = (
    *("howitzer-1", "howitzer-2", "heavy-tank-1", "heavy-tank-2", "heavy-tank-3"),
    *("missile-tank-1", "missile-tank-2", "gev-1", "infantry-1"),
)


def at(device, side, phase, **vitals):
    device.do("correct_turn", turn=3, side=side, phase=phase)
    if vitals:
        device.do("correct_monster", monster="godzilla", **vitals)
    return device


@pytest.fixture
def from_roster(client, service):
    return Device.at_new_game(client, service, deployment="none")


@pytest.fixture
def on_map(client, service):
    device = Device.at_new_game(client, service)
    spots = {
        "godzilla": [24, 40],
        "heavy-tank-1": [22, 38.5],
        "howitzer-1": [26, 38.5],
        "infantry-1": [24, 37.5],
    }
    device.do("place", to=spots)
    return device


def test_the_picked_guns_get_a_plan_and_their_own_odds(from_roster):
    device = at(from_roster, "defenders", "fire", body=12, energy=0)
    device.send(set={"picked": ELEVEN_GUNS, "one_by_one": True})
    assert "Kill 69%" in device.advice().text
    assert "One by one Kill" in device.advice().text
    device.send(set={"dialog": "advice", "goal": "drain"})
    assert "The plan drains the most body and energy." in device.advice().text


def test_a_plan_is_followed_one_load_at_a_time_with_the_same_guns(from_roster):
    device = at(from_roster, "defenders", "fire", body=12, energy=0)
    device.send(set={"picked": ELEVEN_GUNS})
    fired = 0
    while "Best fire" in device.advice().text:
        if any("target" in gesture["set"] for gesture in device.advice().gestures):
            device.load_advice()
        fired += 1
        device.roll(1)
    units = device.client.get(
        f"/api/games/{device.game_id}", headers={"Authorization": "Bearer testkey"}
    ).json
    assert {unit["id"] for unit in units["state"]["units"] if unit["has_fired"]} == set(ELEVEN_GUNS)
    assert 2 < fired < 11


def test_a_tap_never_works_advice_out_but_shows_what_is_known(on_map):
    device = at(on_map, "defenders", "fire")
    assert "Best fire working it out" in device.send()
    device.advice()
    assert "Mean drained" in device.send()


def test_advice_for_an_old_revision_is_dropped(on_map):
    device = at(on_map, "defenders", "fire")
    device.revision -= 1
    assert device.advice().text == ""


def test_the_breath_is_planned_for_those_in_reach_and_loaded(on_map):
    device = at(on_map, "godzilla", "fire", energy=22)
    device.send(set={"energy_kept": 10})
    assert "19.8" in device.advice().text
    device.load_advice()
    assert device.answers()


def test_without_a_map_the_breath_counts_in_the_tapped_targets(from_roster):
    device = at(from_roster, "godzilla", "fire", energy=12)
    assert "Best breath" not in device.send()
    for target in ("heavy-tank-1", "howitzer-1", "infantry-1"):
        device.send(tap=target)
    assert "19.8" in device.advice().text


def test_an_overrun_has_odds_before_it_is_entered_and_the_same_once_it_is(on_map):
    device = at(on_map, "defenders", "move", body=3, energy=0)
    device.send(tap="heavy-tank-1")
    before = device.advice().text
    device.send(**next(g for g in device.controls.gestures if g.get("do", {}).get("type") == "move"))
    assert before.removeprefix("Overrun") == device.advice().text.removeprefix("This overrun") != ""
    assert "%" in before


def test_a_missile_has_odds_while_it_is_aimed(on_map):
    device = at(on_map, "defenders", "fire", body=30, energy=0)
    device.send(tap="cruise-missile-1")
    device.send(set={"dialog": "advice"})
    assert "Missile" in device.advice().text
    assert "100%" in device.advice().text


def test_fire_at_an_ogre_is_planned_and_loaded(client, service):
    device = at(Device.at_new_game(client, service, "ogre-attack", deployment="none"), "defenders", "fire")
    device.send(set={"picked": ["heavy-tank-1", "heavy-tank-2"]})
    assert "Best fire" in device.advice().text


def test_the_table_can_switch_advice_off(on_map):
    device = at(on_map, "defenders", "fire")
    device.send(set={"dialog": "menu"})
    device.send(**next(g for g in device.controls.gestures if g.get("do", {}).get("type") == "advice"))
    other = Device(device.client, device.game_id)
    assert "Best fire" not in other.send() + other.advice().text
    assert "Best fire" in device.do("undo")


def test_with_no_positions_guns_count_once_they_are_picked_and_outlast_an_undo(from_roster):
    device = at(from_roster, "defenders", "fire", body=12, energy=0)
    assert "Best fire" not in device.send()
    device.send(set={"picked": ELEVEN_GUNS})
    device.load_advice()
    device.roll(1)
    assert not device.answers()
    device.do("undo")
    assert "Kill 69%" in device.advice().text


def test_a_gun_that_may_not_fire_is_not_counted_in(on_map):
    device = at(on_map, "defenders", "fire", body=1, energy=0)
    device.do(
        "place", to={"heavy-tank-1": [2, 2], "howitzer-1": [4, 2], "infantry-1": [24, 38.5]}, how="tape"
    )
    assert "Best fire" in device.send()
    assert "Best fire" not in device.send(put=["terrain", "infantry-1", "water"])


def test_the_dumb_monster_is_not_taken_to_shoot_at_a_missile(client, service):
    device = at(Device.at_new_game(client, service, "tokyo-dumb"), "defenders", "fire")
    device.send(tap="cruise-missile-1")
    assert "Gets through 100%" in device.advice().text
