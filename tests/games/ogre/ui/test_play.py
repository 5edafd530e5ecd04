"""Tests what the play screen says and offers, without a browser."""

import pytest

from tests.web.screen import Device


@pytest.fixture
def device(client, service):
    """A device in the defenders' fire phase, with Godzilla 3.5″ south of their line."""
    device = Device.at_new_game(client, service)
    device.do("place", to={"godzilla": [24, 14.5]})
    device.do("correct_turn", turn=2, side="defenders", phase="fire")
    return device


def test_all_in_range_leaves_out_doubtful_units_and_says_what_they_would_add(device):
    assert "All in range · 16" in device.controls.text
    assert "2 marked ? are at the edge of their range. Check with the tape." in device.controls.text
    assert "A strength of 20 gives 2–1." in device.controls.text
    assert "Heavy tank: about 4″ away. Check with the tape." in device.do(
        "place", to={"missile-tank-1": [2, 2]}
    )
    device.send(set={"picked": ["heavy-tank-1", "howitzer-1", "howitzer-2"]})
    assert "20 strength 2–1" in device.send(toggle=["heavy-tank-2"])


def test_one_tap_picks_all_of_a_kind_that_are_in_range_and_another_drops_them(device):
    howitzers = {"toggle": ["howitzer-1", "howitzer-2"]}
    assert howitzers in device.controls.gestures
    device.send(tap="heavy-tank-1")
    assert "16 strength" in device.send(**howitzers)
    assert "Howitzer 1 of 2" in device.send(tap="howitzer-1")
    device.send(**howitzers)
    assert device.draft["picked"] == ["heavy-tank-1"]


def test_a_stale_tap_is_not_applied_and_keeps_the_attack(device, client):
    device.send(tap="heavy-tank-1")
    other = Device(client, device.game_id)
    other.do("note", text="Tea")
    assert "Not applied" in device.roll(6)
    assert device.revision == other.revision
    assert "body 60 → 56" in device.roll(6)


@pytest.fixture
def mid_run(device):
    """Three guns fire one by one, and the first two dice are in: a hit of 6, then a miss."""
    device.send(set={"picked": ["howitzer-1", "howitzer-2", "heavy-tank-1"], "one_by_one": True})
    device.roll(5)
    assert "So far: Godzilla: body 60 → 54" in device.roll(1, index=1)
    return device


@pytest.mark.parametrize(
    "gesture", [{"do": {"type": "next_phase"}}, {"tap": "gev-1"}, {"clear": True}, {"set": {"picked": []}}]
)
def test_entered_dice_are_never_dropped_unasked(mid_run, gesture):
    assert "Dice are entered but not yet applied" in mid_run.send(**gesture)
    assert "50 body" in mid_run.roll(6, index=2)


def test_undo_takes_back_one_entered_die(mid_run):
    mid_run.do("undo")
    assert mid_run.draft["pending"]["dice"] == [5]


def test_a_run_stops_after_the_dice_entered_so_that_he_can_heal(mid_run):
    assert "54 body" in mid_run.send(stop=True)
    assert "60 body" in mid_run.do("heal", monster="godzilla")
    assert "A hit leaves him 56 body" in mid_run.controls.text


def test_the_foot_says_how_far_back_play_went(device):
    assert "Went back 2 steps" in device.do("rewind", step=0)
    assert "Placed on the map: Godzilla. Next to redo: Corrected" in device.do("redo")
    assert "Undone: Placed on the map" in device.do("undo")


def test_a_building_or_a_model_with_no_position_can_be_put_in_a_ring_of_the_blast(device):
    device.do("place", to={"gev-1": None})
    device.send(tap="cruise-missile-1")
    device.send(at=[24, 40])
    for thing, ring in (("reactor", 5), ("gev-1", 3)):
        assert {"put": ["ranges", thing, ring]} in device.controls.gestures
        device.send(put=["ranges", thing, ring])
    launch = next(
        each["do"] for each in device.controls.gestures if each.get("do", {}).get("type") == "launch"
    )
    assert launch["ranges"] == {"reactor": 5, "gev-1": 3}


def test_a_tap_near_a_friend_leaves_the_template_where_it_fell(device):
    device.send(tap="cruise-missile-1")
    device.send(tap="heavy-tank-1", at=[24, 12.2])
    assert device.draft["at"] == [24, 12.2]


def test_a_spillover_victims_terrain_can_be_stated_and_firers_are_not_victims(device):
    device.send(set={"picked": ["howitzer-1", "light-tank-1"], "near": ["infantry-2", "light-tank-1"]})
    assert "Spillover also hits Infantry 2." in device.controls.text
    assert {"put": ["terrain", "infantry-2", "town"]} in device.controls.gestures


def test_the_log_pages_back_to_the_first_step(device):
    for number in range(45):
        device.do("note", text=f"Note {number}.")
    assert "Defenders field" not in device.send(set={"dialog": "log"})
    (earlier,) = (g for g in device.controls.gestures if g.get("set", {}).keys() == {"log_until"})
    assert "Defenders field" in device.send(**earlier)


def test_gz_29_is_offered_in_the_dumb_game_only_and_its_id_is_not_shown(client, service):
    rule, dumb = (
        {"set": {"dialog": "rule", "rule": "GZ-29"}},
        Device.at_new_game(client, service, "tokyo-dumb"),
    )
    assert rule in dumb.controls.gestures
    assert "GZ-29" not in dumb.controls.text
    assert rule not in Device.at_new_game(client, service).controls.gestures


@pytest.mark.parametrize(
    "gesture",
    [
        {"set": {"dialog": "../base"}},
        {"set": {"no_such": 1}},
        {"set": {"self": 1}},
        {"set": {"rule": "none-such", "dialog": "rule"}},
        {"set": {"picked": ["godzilla", "reactor", "nobody"], "target": "heavy-tank-1"}},
        {"set": {"picked": ["heavy-tank-1"], "shots": {"heavy-tank-1": 9}}},
        {"set": {"picked": ["heavy-tank-1"], "near": ["reactor"]}},
        {"set": {"chosen_task": "breathe", "target": "godzilla", "breath": 999}},
        {"set": {"launcher": "cruise-missile-1", "at": [900, -900]}},
        {"set": {"pending": {"command": {"type": "undo"}}}},
        {"set": {"pending": {"command": {}}}},
        {"put": ["ranges", "nobody", "far"]},
        {"tap": "nobody"},
        {"toggle": ["nobody", "reactor", "godzilla"]},
        {"key": "7"},
        {"set": {"bot_run": {"since": 900, "left_at": 900, "ended_at": 2}}},
        {"do": {}},
        {"do": {"type": ["fire"]}},
        {"do": {"type": "fire", "firers": ["heavy-tank-1"], "target": "godzilla"}, "die": [0, 7]},
    ],
    ids=str,
)
def test_nonsense_is_no_fault_and_changes_nothing(device, service, gesture):
    assert device.post(gesture).status_code in (200, 422)
    assert service.revision(device.game_id) == device.revision
