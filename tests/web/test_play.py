"""What the play screen says and offers, without a browser."""

import pytest

from tests.web.screen import Device


@pytest.fixture
def device(client, tables):
    """In the defenders' fire phase, with Godzilla 3.5″ south of their line."""
    device = Device.at_new_game(client, tables)
    device.do("place", to={"godzilla": [24, 14.5]})
    device.do("correct_turn", turn=2, side="defenders", phase="fire")
    return device


def test_all_in_range_leaves_out_doubtful_units_and_says_what_they_would_add(device):
    assert "All in range · 16" in device.controls.text
    assert "H2 · 4 · 4.2″ of 4″, measure it" in device.controls.text
    assert "Confirming H2 would reach 20, for 2-1." in device.controls.text


def test_a_stale_tap_is_not_applied_and_keeps_the_attack(device, client):
    device.send(tap="heavy-tank-1")
    other = Device(client, device.game_id)
    other.do("note", text="Tea")
    assert "Not applied" in device.roll(6)
    assert device.revision == other.revision
    assert "body 60 → 56" in device.roll(6)


def test_a_heal_in_the_middle_of_a_checklist_keeps_the_dice_entered(device):
    device.do("correct_monster", monster="godzilla", body=30)
    device.send(set={"picked": ["howitzer-1", "howitzer-2"], "one_by_one": True})
    device.roll(5)
    device.do("heal", monster="godzilla")
    assert "54 body" in device.roll(1, index=1)


def test_the_log_pages_back_to_the_first_step(device):
    for number in range(45):
        device.do("note", text=f"Note {number}.")
    assert "Defenders field" not in device.send(set={"dialog": "log"})
    (earlier,) = (g for g in device.controls.gestures if g.get("set", {}).keys() == {"log_until"})
    assert "Defenders field" in device.send(**earlier)


def test_gz_29_is_shown_in_the_dumb_game_only(client, tables):
    assert "GZ-29" in Device.at_new_game(client, tables, "tokyo-dumb").controls.text
    assert "GZ-29" not in Device.at_new_game(client, tables).controls.text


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
        {"set": {"errand": "breathe", "target": "godzilla", "breath": 999}},
        {"set": {"launcher": "cruise-missile-1", "at": [900, -900]}},
        {"set": {"held": {"command": {"type": "undo"}}}},
        {"set": {"held": {"command": {}}}},
        {"put": ["ranges", "nobody", "far"]},
        {"tap": "nobody"},
        {"do": {}},
        {"do": {"type": ["fire"]}},
        {"do": {"type": "fire", "firers": ["heavy-tank-1"], "target": "godzilla"}, "die": [0, 7]},
    ],
    ids=str,
)
def test_nonsense_is_no_fault_and_changes_nothing(device, tables, gesture):
    assert device.post(gesture).status_code in (200, 422)
    assert tables.revision(device.game_id) == device.revision
