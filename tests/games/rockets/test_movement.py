"""Tests terrain, flying, stacking and marching."""

import pytest

from assistant.games.rockets.rules import paths
from tests.games.rockets.invariants import check_legal_play
from tests.games.rockets.table import HEX_OF, Table, field, objects, refuses, roster

SIX = "RT1 RT2 RT3 RT4 RT5 RT6"
WALL = {"B1": "PG1", "A2": "PG2"}


def stops(table, units):
    return paths.stops_for(table.state, [table[unit] for unit in units.split()])


def test_rr_2_move_is_mp_and_range_is_hexes():
    table = field(A1="RT1", F1="PG1", G1="PG2")
    with objects("too_far", "RR-2"):
        table.move("RT1", "E1")
    table.move("RT1", "D1").next_phase()
    with objects("out_of_range", "RR-2"):
        table.attack("RT1", "PG2")
    assert table.attack("RT1", "PG1", 6)["RT1"].has_attacked


@pytest.mark.parametrize(
    ("ground", "cost", "cover"),
    [
        *[("clear", 1, 0), ("desert", 2, 0), ("forest", 2, 1), ("structure", 2, 1)],
        *[("ravine", 3, 0), ("swamp", 3, 1), ("mountain", 3, 1)],
    ],
)
def test_rr_14_terrain(ground, cost, cover):
    block = HEX_OF[ground]
    on_map = field(**{f"{block[0]}2": "RT1"}).move("RT1", block)
    stated = roster().move("RT1", path=[ground])
    for table in (on_map, stated):
        assert (table["RT1"].spent, table.save("RT1")) == (cost, 1 + cover)


def test_the_cheapest_way_is_taken_unless_the_players_state_theirs():
    assert field(G3="FA1").move("FA1", "I3")["FA1"].spent == 3
    assert field(G3="FA1").move("FA1", "I3", path=["ravine", "clear"])["FA1"].spent == 4


def test_rr_15_a_flier_pays_1_for_any_hex():
    assert field(F3="HK1").move("HK1", "L3")["HK1"].spent == 6


def test_rr_10_a_flying_leader_needs_no_carrier():
    assert "C6" in stops(field(C4="Zarkov"), "Zarkov")
    assert "C6" not in stops(field(C4="Baron"), "Baron")


def test_rr_13_a_ferry_keeps_to_the_water():
    table = field(C5="FY1")
    assert stops(table, "FY1") == {"A5": 2, "B5": 1, "C5": 0, "D5": 1, "E5": 2}
    with objects("barred", "RR-13"):
        table.move("FY1", "C4")


@pytest.mark.parametrize("ground", ["ravine", "swamp", "mountain"])
def test_rr_17_a_drac_is_barred_from_rough_terrain(ground):
    with objects("barred", "RR-17"):
        field("imperials", J2="DR1").move("DR1", HEX_OF[ground])


def test_rr_r11_who_may_be_in_water():
    table = field(C4="RT1 HK1 Dale").board("Dale", "HK1")
    with objects("barred", "RR-R11"):
        table.move("RT1", "C5")
    assert table.move("HK1", "C5")["Dale"].at == "C5"


def test_rr_20_six_of_one_side():
    table = field(A1=SIX, B1="RT7", C1="PG1")
    with objects("stacking", "RR-20"):
        table.move("RT7", "A1")
    with objects("enemy_hex", "RR-20"):
        table.move("RT7", "C1")
    assert {"A1", "C1"}.isdisjoint(stops(table, "RT7"))
    assert "Done anyway: A1 would hold 7" in table.move("RT7", "A1", anyway=["stacking"]).log
    assert table.next_phase().state.phase == "attack"


def test_rr_22_one_move_which_may_come_in_legs():
    table = field(A1="FA1 FA2").move("FA1", "B1").move("FA1", "C1")
    with objects("too_far", "RR-2"):
        table.move("FA1", "F1")
    table.move("FA2", "B1")
    with objects("has_moved", "RR-22"):
        table.move("FA1", "D1")


def test_rr_r8_moving():
    table = field(A1="RT1 RT2", B2="PG1", F9="RC1").move("RT1", "D1").next_phase()
    with objects("wrong_phase", "RR-21"):
        table.move("RT2", "B1")
    with objects("immobile", "RR-R8"):
        table.next_phase().move("RC1", "G9")
    assert paths.mp_left(table.next_phase(2).state, table["RT2"]) == 3
    with refuses("unknown_block"):
        table.move("RT2", "A0")


def test_rr_r9_a_slow_unit_stays_out_of_rough_terrain():
    with objects("too_far", "RR-R9"):
        field(J2="MB1").move("MB1", "J3")
    with objects("too_far", "RR-R9"):
        roster().move("MB1", path=["swamp"])


def test_rr_r9_minimum_move():
    table = field(rules={"minimum_move": True}, J2="MB1 MB2", J4="MB3").move("MB1", "J3")
    assert paths.mp_left(table.state, table["MB1"]) == 0
    with objects("too_far", "RR-2"):
        table.move("MB2", "I2").move("MB2", "J3")
    with objects("barred", "RR-R11"):
        table.move("MB3", "J5")
    assert {"J3", "J5"} & paths.reach_of(table.state, table["MB3"]).keys() == {"J3"}
    with objects("too_far", "RR-2"):
        roster(minimum_move=True).move("MB1", path=["clear"]).move("MB1", path=["swamp"])
    assert roster(minimum_move=True).move("MB1", path=["swamp"])["MB1"].terrain == "swamp"


def test_rr_r10_friends_may_be_passed_and_the_enemy_not():
    assert field(A1="RT7", B1=SIX, A2="PG1").move("RT7", "C1")["RT7"].spent == 2
    with objects("no_way", "RR-R10"):
        field(A1="HK1", **WALL).move("HK1", "C1")


def test_rr_r10_fliers_overfly():
    table = field(rules={"fliers_overfly": True}, A1="HK1 RT1", **WALL)
    assert "B1" not in stops(table, "HK1")
    assert table.move("HK1", "C1")["HK1"].spent == 2
    with objects("no_way", "RR-R10"):
        table.move("RT1", "C1")


def test_rr_e8_clear_forest_desert():
    path, table = ["clear", "forest", "desert"], roster("imperials")
    assert [table.move(unit, path=path)[unit].spent for unit in ("BM1", "DR1", "WR1")] == [5, 5, 3]
    with objects("too_far", "RR-2"):
        table.move("SV1", path=path)


def test_rr_e9_clear_swamp():
    table = roster("imperials").move("SV1", path=["clear", "swamp"])
    assert table["SV1"].spent == 4
    with objects("barred", "RR-17"):
        table.move("DR1", path=["clear", "swamp"])


def test_a_stack_moves_at_once_as_far_as_its_slowest_can():
    table = field(A1="RT1 Flash")
    assert max(stops(table, "RT1 Flash").values()) == 3
    assert "Rebel Troop 1 and Flash move to D1 for 3 MP." in table.move("RT1 Flash", "D1").log


def test_a_move_needs_a_hex_only_where_there_are_positions():
    with refuses("no_hex"):
        field(A1="RT1").move("RT1")
    with refuses("no_positions"):
        roster().move("RT1", "M13")
    with refuses("no_change"):
        field(A1="RT1").move("RT1", "A1")


def test_a_march_keeps_each_stack_together_and_goes_round_the_river():
    table = field(H4="RT1 Dale", A1="HK1 Flash").do(
        "march", units=["RT1", "Dale", "HK1", "Flash"], toward="F9"
    )
    assert table["RT1"].at == table["Dale"].at == "K4"
    assert table["HK1"].at == table["Flash"].at
    assert table.state.board.distance(table["HK1"].at, "F9") == 3
    with refuses("no_change"):
        table.do("march", units=["RT1"], toward="F9")


def test_a_whole_side_marches_in_one_legal_step():
    table = Table()
    before = table.state
    table.do("march", units=[unit.id for unit in before.force("rebels")], toward="M13")
    check_legal_play(table.state)
    assert all(table[unit.id].at != unit.at for unit in before.force("rebels"))
