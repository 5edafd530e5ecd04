"""Tests the play screen with Ogres, several sides, and a side that has both a monster and units."""

import pytest

from tests.web.screen import Device

FORCES = {"west": {"mark-5": 1, "gev": 1}, "east": {"mark-3": 1, "heavy-weapons": 3, "laser-turret": 1}}


@pytest.fixture
def device(client, service):
    sides = {side: {"force": force} for side, force in FORCES.items()}
    sides["west"]["monster"] = "godzilla"
    device = Device.at_new_game(client, service, "open-table", sides=sides, deployment="none", anyway=True)
    device.do("place", to={"gev-1": [5, 5]})
    device.send(set={"view": "map"})
    return device


def test_the_move_panel_follows_the_picked_model(device):
    assert "Godzilla moves" in device.controls.text
    assert "GEV 1 Clear" in device.send(tap="gev-1")
    assert "Godzilla moves" in device.send(tap="west")


def test_a_ram_at_a_laser_is_offered_with_its_cost(device):
    device.send(tap="mark-5-1")
    assert "Ram Turret 1, for 5 treads" in device.send(tap="laser-turret-1")


def test_ogre_against_ogre_shows_the_parts_of_the_one_last_tapped(device):
    device.do("next_phase")
    device.send(tap="mark-5-1")
    device.send(tap="mark-5-1/secondary")
    device.send(tap="mark-3-2")
    assert 'aria-label="Aim at Mark III (O2)"' in device.html
    device.send(put=["shots", "mark-5-1/secondary", 2])
    assert "6 against 3 2–1" in device.send(tap="mark-3-2/missile")


def test_a_teams_heavy_weapon_stays_on_offer_once_the_target_is_tapped(device):
    device.do("correct_turn", turn=1, side="east", phase="fire")
    device.send(tap="heavy-weapons-1")
    device.send(tap="gev-1")
    assert {"tap": "heavy-weapons-1/heavy"} in device.controls.gestures


def test_an_ogre_marked_destroyed_leaves_a_wreck_to_feed_on(device):
    assert "Feed on Mark III" in device.do("correct_unit", unit="mark-3-2", status="destroyed")


def test_each_of_a_sides_monsters_can_move_and_breathe(client, service):
    device = Device.at_new_game(client, service)
    device.do("add_models", kind="godzilla")
    assert "Godzilla 2 is not on the map." in device.controls.text
    device.send(
        **next(one for one in device.controls.gestures if one.get("set", {}).get("picked") == ["godzilla-2"])
    )
    device.send(at=[24, 16])
    device.send(clear=True, set={"chosen_task": None})
    assert {("move", "godzilla"), ("move", "godzilla-2")} <= set(device.controls.drags)
    assert "Godzilla 2 moves More" in device.do("move", to={"godzilla-2": [24, 13.5]})
    assert "Godzilla moves More" in device.send(tap="godzilla")
    device.do("next_phase")
    assert "Godzilla 2 breathes" in device.send(tap="godzilla-2")
    device.send(tap="heavy-tank-1")
    device.send(set={"breath": 4})
    assert {answer["do"]["monster"] for answer in device.answers()} == {"godzilla-2"}
