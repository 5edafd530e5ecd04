"""Tests carriers and their passengers."""

import pytest

from assistant.games.rockets.rules import transport
from tests.games.rockets.table import field, objects, refuses, roster

FIVE = "PG1 PG2 PG3 PG4 PG5"


@pytest.mark.parametrize(
    ("side", "carrier", "load", "third"),
    [
        ("imperials", "WR1", "PG1 PG2 Ming Aura Morgo", "PG3"),
        ("imperials", "DR1", "PG1 PG2 Koros", "PG3"),
        ("rebels", "FY1", "RT1 MB1 Dale Baron", "RT3"),
    ],
)
def test_rr_7_two_troops_and_any_leaders(side, carrier, load, third):
    table = roster(side, passengers_stack=False).board(load, carrier)
    with objects("no_seat", "RR-7"):
        table.board(third, carrier)


@pytest.mark.parametrize("unit", ["WR2", "DR1", "RC1"])
def test_rr_8_never_passengers(unit):
    with objects("never_rides", "RR-8"):
        roster("imperials").board(unit, "WR1")


def test_rr_9_anyone_carries_leaders():
    table = field(A1="HK1 Dale Flash Baron RT1").board("Dale", "HK1").board("Baron", "Flash")
    with objects("no_seat", "RR-9"):
        table.board("RT1", "HK1")
    assert table.move("Flash", "I1")["Baron"].at == "I1"


def test_rr_r12_picked_up_and_set_down_along_the_way():
    table = field("imperials", A1="WR1", C1="PG1", F1="DR1")
    with objects("too_far", "RR-R12"):
        table.board("PG1", "WR1")
    table.move("WR1", "C1").board("PG1", "WR1").move("WR1", "F1")
    with objects("too_far", "RR-R12"):
        table.set_down("PG1", "G1")
    table.set_down("PG1").move("WR1", "H1")
    assert (table["PG1"].at, table["WR1"].spent) == ("F1", 7)
    with objects("has_moved", "RR-R12"):
        table.move("PG1", "G1")
    with objects("has_moved", "RR-R12"):
        table.board("PG1", "DR1")


def test_rr_r12_a_unit_that_has_moved_does_not_board():
    with objects("has_moved", "RR-R12"):
        field("imperials", A1="WR1", B1="PG1").move("PG1", "A1").board("PG1", "WR1")


def test_rr_r12_a_passenger_that_gets_off_before_the_ride_may_walk():
    table = field("imperials", A1="WR1 PG1").board("PG1", "WR1").next_phase(4)
    with objects("aboard", "RR-R12"):
        table.move("PG1", "B1")
    assert table.set_down("PG1").move("PG1", "B1")["PG1"].at == "B1"


def test_rr_r12_a_ferry_loads_from_one_bank_and_unloads_on_the_other():
    table = field(C5="FY1", C4="RT1", B6="PG1")
    assert [unit.id for unit in transport.carriers_for(table.state, ("RT1",))] == ["FY1"]
    table.board("RT1", "FY1")
    assert sorted(transport.landings_for(table.state, ("RT1",))) == ["B4", "C4", "C6"]
    with objects("barred", "RR-R11"):
        table.set_down("RT1")
    with objects("enemy_hex", "RR-20"):
        table.set_down("RT1", "B6")
    with objects("has_moved", "RR-R12"):
        table.set_down("RT1", "C6").move("RT1", "C7")


def test_rr_r10_a_carrier_may_pause_in_a_full_hex_but_not_stay():
    table = (
        field("imperials", A1="WR1 SV1", B1=f"{FIVE} PG6").move("WR1", "B1", pauses=True).board("PG1", "WR1")
    )
    with objects("left_crowded", "RR-R10"):
        table.next_phase()
    with objects("left_crowded", "RR-R10"):
        table.move("SV1", "A2")
    assert table.move("WR1", "C1").next_phase()["PG1"].at == "C1"


def test_a_march_does_not_leave_a_paused_carrier_in_a_full_hex_unnoticed():
    table = field("imperials", A1="WR1 WR2", C1=f"{FIVE} PG6").move("WR1 WR2", "A2")
    table.move("WR1", "C1", pauses=True).do("march", units=["WR1", "WR2"], toward="C1")
    with objects("left_crowded", "RR-R10"):
        table.next_phase()


def test_a_passenger_is_set_down_in_passing_only_where_there_is_room_for_it():
    table = field("imperials", A1="WR1 SV1 SV2", B1=FIVE).board("SV1 SV2", "WR1")
    table.move("WR1", "B1", pauses=True).set_down("SV1")
    with objects("stacking", "RR-20"):
        table.set_down("SV2")


def test_rr_r13_passengers_fight_and_have_no_cover_aboard_a_flier():
    table = field("imperials", D3="WR1 PG1 Morgo DR1 PG2", D2="RT1")
    table.board("PG1 Morgo", "WR1").board("PG2", "DR1").next_phase()
    assert (table.damage("PG1"), table.save("PG1"), table.save("PG2")) == (2, 1, 2)
    table.attack("PG1", "RT1", 6).next_phase(2).attack("RT1", "PG1", 1, 6)
    assert (table["PG1"].status, table["PG1"].rides) == ("destroyed", None)


def test_rr_r13_enclosed():
    table = field("imperials", rules={"passengers": "enclosed"}, A1="WR1 PG1 PG2 Morgo", B1="RT1")
    table.board("PG1", "WR1").board("Morgo", "PG2").next_phase()
    with objects("enclosed", "RR-R13"):
        table.attack("PG1", "RT1")
    table.attack("Morgo", "RT1", 6).next_phase(2)
    with objects("enclosed", "RR-R13"):
        table.attack("RT1", "PG1")


def test_rr_r14_passengers_outlive_a_carrier_on_land():
    table = field(A1="HK1 Dale", F1="RC1").board("Dale", "HK1").next_phase(3).attack("RC1", "HK1", 1, 6)
    assert (table["Dale"].status, table["Dale"].at, table["Dale"].rides) == ("active", "A1", None)


@pytest.mark.parametrize("start", [lambda: field(C5="FY1", C4="RT1 HK1 Dale", F9="RC1"), roster])
def test_rr_r14_in_water_only_fliers_do(start):
    table = start().board("RT1 HK1 Dale", "FY1").next_phase(3).attack("RC1", "FY1", 1, 6)
    assert [table[unit].status for unit in ("RT1", "Dale", "HK1")] == ["destroyed", "destroyed", "active"]


def test_rr_r14_the_players_may_say_that_a_flier_was_over_water():
    table = roster("imperials").board("Morgo", "WR1").next_phase(3)
    assert table.attack("HK1", "WR1", 1, 6, terrain="water")["Morgo"].status == "destroyed"


def test_rr_r15_passengers_stack():
    def loaded(**rules):
        return field("imperials", rules=rules, A1="WR1 SV1", B1=FIVE).board("SV1", "WR1")

    with objects("stacking", "RR-R15"):
        loaded().move("WR1", "B1")
    table = loaded(passengers_stack=False).move("WR1", "B1").next_phase(4)
    with objects("stacking", "RR-20"):
        table.set_down("SV1")


def test_rr_r15_a_carrier_and_its_load_fit_in_one_hex():
    with objects("stacking", "RR-R15"):
        roster("imperials").board("PG1 PG2 Ming Aura Morgo Koros", "WR1")


def test_rr_r16_limits_on_carrying():
    table = roster().board("Dale Baron Zarkov Voltan", "RT1").board("MB1", "FY1")
    with objects("never_rides", "RR-R16"):
        table.board("FY2", "FY1")
    with refuses("cannot_carry"):
        table.board("RT1", "FY1")
    with refuses("cannot_carry"):
        table.board("Flash", "MB1")
    assert table.move("RT1", path=["clear"] * 3)["RT1"].spent == 3
    with objects("moves_or_attacks", "RR-R16"):
        table.move("FY1", path=["water"]).next_phase().attack("MB1", "PG1")


def test_nonsense_about_carrying_is_refused():
    for units, carrier in (("Dale", "Dale"), ("Dale", "WR1")):
        with refuses("cannot_carry"):
            roster().board(units, carrier)
    with refuses("not_aboard"):
        roster().set_down("Dale")
