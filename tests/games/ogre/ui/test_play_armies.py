"""Tests the play screen with Ogres, several sides, and a side that has both a monster and units."""

import pytest

from tests.web.screen import Device

FORCES = {"west": {"mark-5": 1, "gev": 1}, "east": {"mark-3": 1, "heavy-weapons": 3, "laser-turret": 1}}


@pytest.fixture
def device(client, service):
    sides = {side: {"force": force} for side, force in FORCES.items()}
    sides["west"]["monster"] = "godzilla"
    return Device.at_new_game(client, service, "open-table", sides=sides, deployment="none", anyway=True)


def test_the_move_panel_follows_the_picked_model(device):
    assert "Godzilla moves" in device.controls.text
    assert "Move the units" in device.send(tap="gev-1")
    assert "Godzilla moves" in device.send(tap="west")


def test_a_ram_at_a_laser_is_offered_with_its_cost(device):
    device.send(tap="mark-5-1")
    assert "Ram Turret 1, for 5 treads" in device.send(tap="laser-turret-1")


def test_ogre_against_ogre_shows_the_parts_of_the_one_last_tapped(device):
    device.do("next_phase")
    device.send(tap="mark-5-1")
    device.send(tap="mark-5-1/secondary")
    assert "Aim at O2’s" in device.send(tap="mark-3-2")
    device.send(put=["shots", "mark-5-1/secondary", 2])
    assert "2–1 strength 6 v 3" in device.send(tap="mark-3-2/missile")


def test_a_teams_heavy_weapon_stays_on_offer_once_the_target_is_tapped(device):
    device.do("correct_turn", turn=1, side="east", phase="fire")
    device.send(tap="heavy-weapons-1")
    device.send(tap="gev-1")
    assert {"tap": "heavy-weapons-1/heavy"} in device.controls.gestures


def test_an_ogre_marked_destroyed_leaves_a_wreck_to_feed_on(device):
    assert "Feed on Mark III" in device.do("correct_unit", unit="mark-3-2", status="destroyed")
