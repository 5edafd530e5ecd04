"""Tests the fire phase: range, combined and one-by-one fire, and spillover."""

import pytest

from assistant.games.ogre.rules.combat.gun_reach import unit_range_status
from tests.games.ogre.table import (
    IN_TOWN,
    crawler,
    godzilla,
    heavy_tank,
    howitzer,
    infantry,
    light_tank,
    missile_tank,
    objected,
    refused,
    rolls_asked,
    superheavy,
    truck,
    unit,
)


@pytest.mark.parametrize(
    ("distance", "reach"), [(3.74, "in"), (3.75, "measure"), (4, "measure"), (4.25, "measure"), (4.26, "out")]
)
def test_og_2_near_the_limit_the_map_says_measure_it(table, distance, reach):
    table.given(godzilla(at=(20, 20)), heavy_tank("H1", at=(20 + distance, 20)))
    assert unit_range_status(table.state, table["H1"], "godzilla") == reach


def test_og_2_a_target_exactly_at_the_range_is_in_range(table):
    table.given(heavy_tank("H1"))
    with objected("out_of_range"):
        table.fire("H1", at="godzilla", ranges={"H1": 4.01})
    assert table.fire("H1", at="godzilla", ranges={"H1": 4}, roll=5).godzilla.body == 56


def test_og_2_the_tape_wins_over_the_map(table):
    table.given(godzilla(at=(20, 20)), heavy_tank("H1", at=(30, 20)))
    with objected("out_of_range"):
        table.fire("H1", at="godzilla")
    assert table.fire("H1", at="godzilla", ranges={"H1": 3}, roll=5).godzilla.body == 56


def test_og_2_an_objection_can_be_overridden_and_the_log_says_so(table):
    table.given(godzilla(at=(20, 20)), heavy_tank("H1", at=(30, 20)))
    table.fire("H1", at="godzilla", roll=5, anyway=["out_of_range"])
    assert table.godzilla.body == 56
    assert table.said("override") == ["Done anyway: Heavy 1 is 10″ away, and its range is 4″."]


@pytest.mark.parametrize(
    ("target", "near", "far"), [("reactor", (29.5, 8), (30.5, 8)), ("block-A3", (1, 9.5), (1, 10.5))]
)
def test_og_2_range_runs_to_the_nearest_edge_of_a_structure_or_block(table, target, near, far):
    table.given(heavy_tank("H1", at=near), heavy_tank("H2", at=far))
    assert [unit_range_status(table.state, table[tank], target) for tank in ("H1", "H2")] == ["in", "out"]


def test_gz_1_range_runs_to_his_head_and_not_his_tail(table):
    table.given(godzilla(at=(20, 20)), heavy_tank("H1", at=(20, 16.5)), heavy_tank("H2", at=(20, 24.5)))
    assert [unit_range_status(table.state, table[tank], "godzilla") for tank in ("H1", "H2")] == ["in", "out"]


def test_og_6_units_add_their_strength(table):
    table.given(heavy_tank("H1"), missile_tank("M1"), infantry("I1", squads=2), heavy_tank("H2"))
    assert table.fire("H1", "M1", "I1", at="H2", roll=1).odds == ["3-1"]


def test_og_6_each_unit_fires_once_a_turn(table):
    table.given(heavy_tank("H1")).fire("H1", at="godzilla", roll=1)
    with objected("already_fired"):
        table.fire("H1", at="godzilla")
    table.play_until("defenders fire")
    assert table["H1"].fired_last_turn
    assert table.fire("H1", at="godzilla", roll=5).godzilla.body == 56


@pytest.mark.parametrize(
    ("firer", "bodies"), [(infantry("F", squads=3), [59, 57]), (superheavy("F"), [57, 54])]
)
def test_og_6_infantry_and_the_superheavy_split_their_strength(table, firer, bodies):
    first = table.given(firer).fire("F", at="godzilla", shots={"F": 1}, roll=5).godzilla.body
    assert [first, table.fire("F", at="godzilla", roll=5).godzilla.body] == bodies
    with objected("already_fired"):
        table.fire("F", at="godzilla", shots={"F": 1})


@pytest.mark.parametrize(
    ("firer", "target", "fields", "code"),
    [
        ("H1", "godzilla", {"shots": {"H1": 2}}, "bad_number"),
        ("H1", "godzilla", {"shots": {"C1": 1}}, "unknown_id"),
        ("H1", "godzilla", {"ranges": {"H9": 1}}, "unknown_id"),
        ("H9", "godzilla", {}, "unknown_id"),
        ("H1", "mothra", {}, "unknown_id"),
        ("H1", "H1", {}, "bad_target"),
        ("C1", "godzilla", {}, "unarmed"),
        ("H2", "godzilla", {}, "not_on_board"),
    ],
)
def test_og_6_nonsense_is_refused(table, firer, target, fields, code):
    table.given(heavy_tank("H1"), heavy_tank("H2", status="destroyed"), crawler("C1"))
    with refused(code):
        table.fire(firer, at=target, **fields)


def test_og_6_fire_in_an_overrun_does_not_use_up_the_shot(table):
    table.given(heavy_tank("H1"), during="defenders move").charge("H1", into="godzilla")
    table.fight("godzilla", at="H1", roll=1).fight("H1", at="godzilla", roll=1)
    table.next_phase(anyway=["overrun_unfinished"])
    assert table.fire("H1", at="godzilla", roll=5).godzilla.body == 56


def test_og_6_one_by_one_is_one_checklist_of_separate_attacks(table):
    table.given(heavy_tank("H1"), missile_tank("M1"), missile_tank("M2"))
    assert len(rolls_asked(table.fire, "H1", "M1", "M2", at="godzilla", one_by_one=True)) == 3
    table.fire("H1", "M1", "M2", at="godzilla", one_by_one=True, roll=[1, 5, 6])
    assert table.sheet == (54, 62)


def test_og_6_one_by_one_stops_when_the_target_dies(table):
    table.given(heavy_tank("H1"), heavy_tank("H2"), heavy_tank("H3"), heavy_tank("H4"))
    table.fire("H1", "H2", "H3", at="H4", one_by_one=True, roll=[3, 4, 6])
    assert (table.fate("H4"), [table[tank].fired for tank in ("H1", "H2", "H3")]) == ("hulk", [1, 1, 0])


def test_og_6_one_by_one_meets_a_group_as_it_shrinks(table):
    table.given(light_tank("L1"), light_tank("L2"), infantry("I1"), infantry("I2", squads=3))
    table.fire("L1", "I1", "L2", at="I2", one_by_one=True, roll=[5, 5, 1])
    assert (table.odds, table.squads("I2")) == (["1-2", "1-2", "2-1"], 1)


def test_og_3_one_by_one_asks_no_die_for_the_outer_columns(table):
    table.given(infantry("I1"), heavy_tank("H1"), heavy_tank("H2"))
    asked = rolls_asked(table.fire, "I1", "H1", at="H2", one_by_one=True)
    assert [roll.label for roll in asked] == ["Heavy 1"]
    assert table.fire("I1", "H1", at="H2", one_by_one=True, roll=6).fate("H2") == "gone"


def test_og_6_one_by_one_at_a_structure_takes_no_dice(table):
    table.given(heavy_tank("H1"), light_tank("L1")).fire("H1", "L1", at="reactor", one_by_one=True)
    assert table.reactor == 48


def test_og_6_leaving_the_fire_phase_notes_who_did_not_fire(table):
    tanks = heavy_tank("H1", at=(23, 20)), heavy_tank("H2", at=(17, 20)), heavy_tank("H3", at=(30, 20))
    table.given(godzilla(at=(20, 20)), *tanks).fire("H1", at="godzilla", roll=1).next_phase()
    assert table.said("note") == ["In range, but did not fire: H2."]


def test_og_9_worked_example_of_a_howitzer(table):
    table.given(howitzer("HW1", at=(20, 30)), heavy_tank("H1", at=(20, 20)), missile_tank("M1", at=(21, 20)))
    table.given(infantry("I1", at=(20, 20.8)), light_tank("L1", at=(18.9, 20)))
    assert table.fire("HW1", at="H1", roll=[1, 1, 1]).odds == ["2-1", "1-1", "3-1"]


@pytest.mark.parametrize(("roll", "fate"), [(2, "fine"), (4, "fine"), (5, "disabled"), (6, "disabled")])
def test_og_9_results_drop_a_step(table, roll, fate):
    table.given(howitzer("HW1"), missile_tank("M1")).fire("HW1", at="godzilla", near=["M1"], roll=[1, roll])
    assert table.fate("M1") == fate


def test_og_9_an_x_costs_a_group_one_squad_and_ends_a_disabled_vehicle(table):
    table.given(howitzer("HW1"), infantry("I1", squads=3), missile_tank("M1", disabled_until="next_turn"))
    table.fire("HW1", at="godzilla", near=["I1", "M1"], roll=[1, 6, 6])
    assert (table.squads("I1"), table.fate("M1")) == (2, "hulk")


def test_og_9_half_strength_keeps_its_fraction(table):
    table.given(missile_tank("M1"), heavy_tank("H1")).fire("M1", at="godzilla", near=["H1"], roll=[1, 1])
    assert table.odds == ["1-1", "1-2"]


def test_og_9_the_firer_monsters_and_structures_are_immune(table):
    table.given(howitzer("HW1"), heavy_tank("H1"))
    table.fire("HW1", at="H1", near=["HW1", "godzilla", "reactor"], roll=1)
    assert (table.odds, table.sheet, table.reactor) == (["2-1"], (60, 60), 60)


@pytest.mark.parametrize(
    ("victim", "odds"),
    [(truck("V"), "2-1"), (unit("hovertruck", "V"), "2-1"), (truck("V", at=IN_TOWN), "1-1")],
)
def test_og_9_a_truck_counts_defence_1(table, victim, odds):
    table.given(heavy_tank("H1"), victim).fire("H1", at="godzilla", near=["V"], roll=[1, 1])
    assert table.odds[1] == odds


def test_og_9_near_a_structure_is_measured_from_its_edge(table):
    table.given(howitzer("HW1"), missile_tank("M1", at=(27, 8)), missile_tank("M2", at=(20.9, 8)))
    table.fire("HW1", at="reactor", roll=6)
    assert (table.fate("M1"), table.fate("M2")) == ("disabled", "fine")


def test_og_9_the_players_say_who_is_near(table):
    table.given(howitzer("HW1"), heavy_tank("H1", at=(20, 20)), missile_tank("M1", at=(21, 20)))
    assert table.fire("HW1", at="H1", near=[], roll=1).odds == ["2-1"]


def test_og_9_each_shot_of_a_run_is_followed_by_its_own_spillover(table):
    table.given(howitzer("HW1"), light_tank("L1"), missile_tank("M1"))
    table.fire("HW1", "L1", at="godzilla", near=["M1"], one_by_one=True, roll=[1, 5, 1, 6])
    assert (table.odds, table.fate("M1")) == (["1-1", "1-1", "1-1", "1-2"], "hulk")


def test_og_9_a_run_that_stops_early_takes_the_next_die_for_its_spillover(table):
    table.given(heavy_tank("H1"), heavy_tank("H2"), heavy_tank("H3"), missile_tank("M1"))
    run = {"at": "H3", "near": ["M1"], "one_by_one": True}
    assert [roll.label for roll in rolls_asked(table.fire, "H1", "H2", roll=6, **run)] == [
        "Spillover on Missile 1, 1-1"
    ]
    assert table.fire("H1", "H2", roll=[6, 5], **run).fate("M1") == "disabled"


def test_og_5_a_unit_that_a_runs_spillover_disables_does_not_fire(table):
    table.given(howitzer("HW1"), missile_tank("M1"))
    table.fire("HW1", "M1", at="godzilla", near=["M1"], one_by_one=True, roll=[1, 5])
    assert (table.fate("M1"), table["M1"].fired) == ("disabled", 0)
