"""Tests grabbing, throwing and demolition."""

import pytest

from tests.games.battle_kaiju.table import FLIER, FOE, GUNNER, RED, Table

FACES = range(1, 7)


def grabbed(die, thing="building", **rules):
    return Table(**rules).do("grab", die, kaiju=GUNNER, thing=thing)


def thrown(thing, distance, *dice):
    return Table().holding(thing).do("throw", *dice, kaiju=GUNNER, target=FOE, distance=distance)


def smashed(thing, *dice, **rules):
    return Table(**rules).do("demolish", *dice, kaiju=GUNNER, thing=thing)


@pytest.mark.parametrize("thing", ["building", "vehicle"])
def test_bk_22_a_grab_needs_four(thing):
    assert [die for die in FACES if grabbed(die, thing)[GUNNER].holding == thing] == [4, 5, 6]


def test_bk_23_a_die_gives_how_far_it_flies():
    assert "falls short" in thrown("building", 4, 3).told
    assert thrown("building", 4, 4, 6)[FOE].wounds == 1
    assert Table().holding("building").objections("throw", target=FOE, distance=7) == ["too_far"]


@pytest.mark.parametrize(("thing", "hits"), [("building", [3, 4, 5, 6]), ("vehicle", [5, 6])])
def test_bk_24_a_building_hits_on_three_and_a_vehicle_on_five(thing, hits):
    assert [die for die in FACES if thrown(thing, 1, 1, die)[FOE].wounds] == hits


@pytest.mark.parametrize("thing", ["building", "bridge"])
def test_bk_25_a_demolition_needs_four(thing):
    assert [die for die in FACES if "destroyed" in smashed(thing, die).told] == [4, 5, 6]


def test_bk_26_a_chip_marks_what_is_destroyed():
    assert "Swap the building for a chip." in smashed("building", 4).told
    assert thrown("vehicle", 1, 6, 6).state.vehicles_destroyed == 1


def test_bk_r11_what_is_grabbed_is_thrown_at_once_or_kept():
    assert grabbed(4).objections("throw", target=FOE, distance=1) == []
    table = grabbed(4).do("pass", kaiju=GUNNER).next_round()
    assert table.refusal("grab", 6, kaiju=GUNNER, thing="vehicle") == "hands_full"
    assert table.do("throw", 6, 6, kaiju=GUNNER, target=FOE, distance=1)[FOE].wounds == 1
    assert table.refusal("throw", kaiju=FLIER, target=FOE, distance=1) == "hands_empty"
    table = grabbed(4, grab_and_throw="two_actions")
    assert table.objections("throw", target=FOE, distance=1) == ["has_acted"]


def test_bk_r11_a_failed_grab_changes_nothing_and_a_ko_destroys_what_is_held():
    table = grabbed(3, "vehicle")
    assert (table.state.vehicles_on_board, table.waiting) == (2, RED[1:])
    with pytest.raises(ValueError, match="thing"):
        grabbed(6, "bridge")
    table = grabbed(4, "vehicle").do("wound", figures=[GUNNER], hits=3)
    assert (table[GUNNER].holding, table.state.vehicles_destroyed) == (None, 1)


def test_bk_r12_a_throw_needs_sight_and_always_destroys_the_object():
    assert "Put a chip where the building stood." in grabbed(4).told
    for dice in ((1,), (2, 1), (2, 6)):
        table = thrown("vehicle", 2, *dice)
        assert (table[GUNNER].holding, table.state.vehicles_destroyed) == (None, 1)
    blind = {"target": FOE, "distance": 2, "in_sight": False}
    assert grabbed(4).objections("throw", **blind) == ["out_of_sight"]
    assert grabbed(4, throw_needs_sight=False).objections("throw", **blind) == []


def test_bk_r13_a_failed_demolition_destroys_nothing():
    table = smashed("vehicle", 3)
    assert (table.state.vehicles_on_board, "chip" in table.told) == (2, False)


def test_bk_r14_a_vehicle_is_destroyed_on_four_or_with_no_roll():
    assert [die for die in FACES if smashed("vehicle", die).state.vehicles_destroyed] == [4, 5, 6]
    assert smashed("vehicle", vehicle_attack="automatic").state.vehicles_destroyed == 1
    assert "still stands" in smashed("building", 1, vehicle_attack="automatic").told


def test_bk_r20_a_vehicle_is_on_the_board_held_or_destroyed():
    table = smashed("vehicle", 6).holding("vehicle").next_round()
    assert table.refusal("grab", 6, kaiju=FLIER, thing="vehicle") == "no_vehicle"
    assert table.do("set_vehicle", to="board").state.vehicles_on_board == 1
    assert table.refusal("set_vehicle", to="board") == "no_change"


def test_bk_r22_a_falling_bridge_harms_nobody():
    table = smashed("bridge", 6)
    assert "A kaiju on it is unharmed." in table.told
    assert not any(figure.wounds for figure in table.state.figures.values())
