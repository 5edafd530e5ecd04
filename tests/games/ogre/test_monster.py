"""Tests Godzilla's body, energy, healing and ledger."""

import pytest

from assistant.games.ogre.rules.movement.movement import move_left
from assistant.games.ogre.rules.state import Crater, LedgerRow
from tests.games.ogre.table import (
    IN_TOWN,
    Table,
    godzilla,
    heavy_tank,
    howitzer,
    light_tank,
    missile_tank,
    objected,
    plain_board,
    refused,
    start_state,
    unit,
)

GUNS = [howitzer("HW1"), howitzer("HW2"), howitzer("HW3"), light_tank("L1"), unit("light-gev", "LG1")]
TANKS = [heavy_tank("H1"), heavy_tank("H2"), heavy_tank("H3")]


def move_of(table):
    return table.view["monsters"][0]["move"]


def test_gz_3_he_has_60_body_and_never_more(table):
    assert table.godzilla.body == 60
    assert table.given(godzilla(body=57)).heal(10).sheet == (60, 57)
    with refused("cannot_heal"):
        table.heal()


def test_gz_3_worked_example_of_a_killing_blow(table):
    table.given(godzilla(body=4, energy=50, order="fully"), heavy_tank("H1")).fire(
        "H1", at="godzilla", roll=5
    )
    assert (table.sheet, table.state.ending) == ((0, 50), "killed")
    with refused("dead"):
        table.heal()


@pytest.mark.parametrize(("body", "move"), [(60, 6), (51, 6), (50, 5), (41, 5), (11, 2), (10, 1), (1, 1)])
def test_gz_4_move_is_an_inch_for_each_10_body_or_part(table, body, move):
    assert move_of(table.given(godzilla(body=body))) == move


def test_gz_4_a_change_applies_at_once_less_what_he_has_moved(table):
    table.given(godzilla(body=30, at=(20, 30)), during="godzilla move").move("godzilla", (20, 27))
    with objected("too_far"):
        table.move("godzilla", (20, 26))
    table.heal(11)
    assert move_left(table.state, table.godzilla) == 2
    assert table.move("godzilla", (20, 25)).godzilla.at == (20, 25)


def test_gz_7_a_standing_order_applies_after_a_correction(table):
    table.given(godzilla()).do("standing_order", monster="godzilla", order="fully")
    assert table.do("correct_monster", monster="godzilla", body=3, energy=53).sheet == (56, 0)


def test_gz_5_worked_example_of_a_missile_tank(table):
    table.given(missile_tank("M1")).fire("M1", at="godzilla", roll=5)
    assert (table.sheet, move_of(table)) == ((57, 61), 6)


def test_gz_5_worked_example_of_a_d(table):
    table.given(godzilla(body=52), heavy_tank("H1")).fire("H1", at="godzilla", roll=4)
    assert table.sheet == (52, 60)


@pytest.mark.parametrize(("last", "sheet", "move"), [("L1", (17, 24), 2), ("LG1", (37, 14), 4)])
def test_gz_5_worked_examples_of_strength_20_and_19(table, last, sheet, move):
    table.given(godzilla(body=37, energy=14), *GUNS).fire("HW1", "HW2", "HW3", last, at="godzilla", roll=4)
    assert (table.sheet, move_of(table)) == (sheet, move)


def test_gz_5_a_town_does_not_shelter_him(table):
    table.given(godzilla(at=IN_TOWN), heavy_tank("H1")).fire("H1", at="godzilla", roll=5)
    assert table.godzilla.body == 56


@pytest.mark.parametrize(("firers", "hits"), [(["L1"], [6]), (["HW1", "HW2", "HW3", "L1"], [5, 6])])
def test_gz_5_unless_the_house_rule_says_so(table, firers, hits):
    table.with_house_rules(town_shelters_monster=True).given(godzilla(at=IN_TOWN), *GUNS)
    bodies = {die: Table(table.state).fire(*firers, at="godzilla", roll=die).sheet[0] for die in range(1, 7)}
    assert [die for die, body in bodies.items() if body < 60] == hits


def test_gz_6_his_reserve_starts_at_60_unless_the_scenario_says_otherwise(table):
    data = plain_board()
    data["sides"][0]["energy"] = 0
    assert (table.godzilla.energy, Table(start_state(data, force={})).godzilla.energy) == (60, 0)


def test_gz_6_with_no_energy_he_cannot_breathe_or_heal(table):
    table.given(godzilla(body=50, energy=0), during="godzilla fire")
    with refused("cannot_heal"):
        table.heal()
    with objected("no_energy"):
        table.breathe(1, at="reactor")
    assert table.breathe(1, at="reactor", anyway=["no_energy"]).sheet == (50, 0)


@pytest.mark.parametrize(("cap", "energy"), [(None, 63), (61, 61)])
def test_gz_6_the_reserve_has_no_ceiling_unless_one_is_set(table, cap, energy):
    table.with_house_rules(energy_cap=cap).given(howitzer("HW1")).fire("HW1", at="godzilla", roll=6)
    assert table.godzilla.energy == energy


def test_gz_7_he_heals_between_two_attacks(table):
    table.given(godzilla(body=7, energy=1), *TANKS).fire("H1", at="godzilla", roll=5)
    assert (table.sheet, table.godzilla.is_offered_healing) == ((3, 3), True)
    assert table.heal().sheet == (6, 0)
    assert table.fire("H2", at="godzilla", roll=5).sheet == (2, 2)


def test_gz_7_he_heals_in_the_middle_of_an_overrun(table):
    table.given(*TANKS, during="godzilla move").charge("godzilla", into="H1").fight(
        "H1", at="godzilla", roll=5
    )
    assert (table.heal(3).sheet, table.state.overrun.firing) == ((59, 59), ("godzilla",))


@pytest.mark.parametrize(
    ("order", "body", "sheet"),
    [("fully", 0, (48, 0)), ("keep", 38, (38, 10)), ("keep", 30, (36, 12)), ("never", 0, (36, 12))],
)
def test_gz_7_a_standing_order_is_carried_out_after_the_hit(table, order, body, sheet):
    table.given(godzilla(body=40, energy=10), *TANKS).give_order(order, body=body)
    table.fire("H1", at="godzilla", roll=5)
    assert (table.sheet, table.godzilla.is_offered_healing) == (sheet, False)


@pytest.mark.parametrize("body", [0, 61])
def test_gz_7_the_body_to_keep_is_one_that_he_can_have(table, body):
    with refused("bad_number"):
        table.give_order("keep", body=body)


@pytest.mark.parametrize(
    ("order", "sheet", "fired"), [("offer", (4, 22), 1), ("never", (0, 22), 2), ("fully", (22, 0), 3)]
)
def test_gz_7_a_run_pauses_before_a_lethal_hit_only_if_he_heals_by_hand(table, order, sheet, fired):
    table.given(godzilla(body=8, energy=20, order=order), *TANKS)
    table.fire("H1", "H2", "H3", at="godzilla", one_by_one=True, roll=[5, 5, 5])
    assert (table.sheet, sum(table[tank.id].fired for tank in TANKS)) == (sheet, fired)


def test_gz_7_a_paused_run_goes_on_if_he_chooses_not_to_heal(table):
    table.given(godzilla(body=4), *TANKS).fire("H1", "H2", at="godzilla", one_by_one=True, roll=[1, 5])
    assert table.godzilla.is_dead


@pytest.mark.parametrize(("firer", "gain"), [("LG1", 0), ("L1", 1), ("M1", 1), ("HW1", 3)])
def test_gz_8_a_hit_gives_half_its_strength_rounded_down(table, firer, gain):
    table.given(*GUNS, missile_tank("M1")).fire(firer, at="godzilla", roll=6)
    assert table.godzilla.energy == 60 + gain


def energies(table, turns):
    return [table.play_until("godzilla move").godzilla.energy for _ in range(turns)]


def test_gz_11_a_full_turn_in_a_crater_gives_1_for_ten_turns(table):
    table.given(godzilla(energy=0, at=(20, 20))).blast(at=(20, 20), roll=[8, 8])
    assert energies(table, 12) == [8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 17, 17]  # These are turns 2 to 13.


def test_gz_11_the_turn_in_which_he_walks_in_does_not_count(table):
    table.given(godzilla(at=(20, 23)), craters=(Crater(1, (20, 20)),), during="godzilla move")
    assert energies(table.move("godzilla", (20, 21)), 2) == [60, 61]


def test_gz_11_stepping_out_and_back_spoils_the_turn(table):
    table.given(godzilla(at=(20, 22)), craters=(Crater(1, (20, 20)),), during="godzilla move")
    table.move("godzilla", (20, 20)).play_until("godzilla move")
    assert energies(table.move("godzilla", (20, 22)).move("godzilla", (20, 20)), 2) == [60, 61]


def test_gz_11_with_no_positions_the_players_say_that_he_is_in_it(table):
    table.given(craters=(Crater(1), Crater(1))).do("correct_monster", monster="godzilla", craters=[0, 1])
    assert energies(table, 2) == [60, 61]
    assert energies(table.do("correct_monster", monster="godzilla", craters=[]), 1) == [61]


def test_gz_35_the_ledger_has_a_row_for_each_turn(table):
    table.given(howitzer("HW1"), during="godzilla move").stomp("reactor").next_phase()
    table.breathe(5, at="reactor").play_until("defenders fire").fire("HW1", at="godzilla", roll=5).heal(4)
    table.play_until("godzilla move").heal(2).do("correct_monster", monster="godzilla", energy=50)
    assert table.godzilla.ledger == (
        LedgerRow(turn=1, start=60, breath=5, healing=4, absorbed=11),
        LedgerRow(turn=2, start=62, healing=2, corrected=-10),
    )
    assert [row.end for row in table.godzilla.ledger] == [62, 50]
