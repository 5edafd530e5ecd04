"""Tests that a stray tap cannot move a blast, and that the fire panel says correctly what can fire."""

import re

import pytest

from tests.web.screen import Device

FIRE = {"turn": 2, "side": "defenders", "phase": "fire"}


def at_fire_phase(client, service, force, places):
    device = Device.at_new_game(client, service, force=force, anyway=True)
    device.do("correct_turn", **FIRE)
    state = service.open(device.game_id).state
    far = {key: [2, 2] for key, unit in state.units.items() if unit.at}
    device.do("place", to={**far, "godzilla": [24, 40], **places})
    return device


@pytest.fixture
def flown(client, service):
    device = at_fire_phase(client, service, {"cruise-missile": 1}, {})
    device.do("launch", launcher="cruise-missile-1", at=[24, 40])
    assert "The blast" in device.do("let_through")
    return device


def test_no_tap_moves_a_blast_or_changes_who_is_in_it(flown, service):
    before = flown.send()
    block = next(iter(service.open(flown.game_id).state.ground.town))
    for tap in ({"at": [24, 29]}, {"tap": "godzilla", "at": [25, 41]}, {"tap": block}, {"tap": "godzilla"}):
        flown.send(**tap)
        assert not flown.draft.keys() & {"at", "ranges"}
    assert re.search(r"\d+ dice Godzilla", before)


def test_a_chosen_ring_still_takes_a_model_that_the_tape_puts_in_it(flown):
    assert {"put": ["ranges", "godzilla", 3]} in flown.controls.gestures
    flown.send(put=["ranges", "godzilla", 3])
    assert flown.draft["ranges"] == {"godzilla": 3}


def test_a_blast_that_is_dragged_draws_an_objection_and_can_be_put_back(flown):
    text = flown.send(at=[24, 29], handle=["at", 0])
    assert "The missile has flown, and this would move its blast 11″." in text
    assert any(gesture.get("anyway") == ["blast_moved"] for gesture in flown.controls.gestures)
    assert {"set": {"at": None}} in flown.controls.gestures
    assert "would move its blast" not in flown.send(set={"at": None})


def test_the_api_objects_to_another_place_for_the_blast(flown, client):
    def explode(at):
        command = {"type": "blast", "at": at}
        body = {"request_id": str(at[1]), "revision": flown.revision, "command": command, "roll": True}
        return client.post(f"/api/games/{flown.game_id}/commands", json=body)

    assert [each["code"] for each in explode([24, 29]).json["objections"]] == ["blast_moved"]
    assert explode([24, 40]).status_code == 200


@pytest.mark.parametrize(
    ("unit", "inches", "correction", "hint"),
    [
        ("mark-5", 9, None, "Only missiles can still fire at Godzilla."),
        ("mark-5", 30, None, "Nothing is in range of Godzilla."),
        ("heavy-tank", 3, None, "All in range · 4"),
        ("heavy-tank", 3, {"has_fired": True}, "Every gun in range of Godzilla has fired."),
        ("heavy-tank", 3, {"disabled_until": "next_turn"}, "No gun in range of Godzilla can attack now."),
        ("missile-crawler", 30, None, "No gun is in range of Godzilla."),
    ],
)
def test_the_fire_panel_says_why_nothing_fires(client, service, unit, inches, correction, hint):
    device = at_fire_phase(client, service, {unit: 1}, {f"{unit}-1": [24, 40 - inches]})
    if correction:
        device.do("correct_unit", unit=f"{unit}-1", **correction)
    assert hint in device.send()
    assert hint in device.send(set={"focus": f"{unit}-1"})


def test_the_breath_panel_rules_out_no_enemy_whose_place_is_unknown(client, service):
    device = at_fire_phase(client, service, {"heavy-tank": 1}, {})
    assert "Nothing is within 4″ of him." in device.do("correct_turn", **FIRE | {"side": "godzilla"})
    assert "Tap a target." in device.do("place", to={"heavy-tank-1": None})
