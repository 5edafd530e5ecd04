"""Tests the commands that mark a record sheet directly."""

import pytest
from pydantic import ValidationError

from assistant.games.ogre.rules.ogre_status import point_value
from tests.games.ogre.table import (
    Table,
    heavy_tank,
    infantry,
    objected,
    refused,
    rolls_asked,
    scenario_data,
    start_state,
)

HIM = {"monster": "godzilla"}


@pytest.fixture
def sheets():
    table = Table(start_state(scenario_data("record-sheets")))
    for kind in ("godzilla", "mark-4", "mark-5"):
        table.do("add_models", kind=kind)
    return table


def test_record_sheets_start_empty_in_turn_1():
    state = start_state(scenario_data("record-sheets"))
    assert (state.models, state.turn, state.phase, state.tracking) == ({}, 1, "move", "sheets")
    assert start_state(scenario_data("record-sheets"), tracking="tally").tracking == "tally"


@pytest.mark.parametrize(("strength", "sheet"), [(12, (48, 66)), (3, (57, 61)), (60, (0, 60))])
def test_gz8_a_hit_takes_body_and_gives_energy_unless_it_kills(sheets, strength, sheet):
    assert sheets.do("take_hit", target="godzilla", strength=strength).sheet == sheet
    assert sheets.said("action") == [f"Godzilla is hit for {strength}."]
    assert sheets.state.ending is None


def test_gz7_a_standing_order_follows_a_hit_and_a_meal(sheets):
    sheets.give_order("fully").do("correct_monster", energy=0, **HIM)
    assert sheets.do("take_hit", target="godzilla", strength=12).sheet == (54, 0)
    assert sheets.do("absorb", energy=10, **HIM).sheet == (60, 4)


def test_a_hit_on_an_ogre_takes_treads_or_one_weapon(sheets):
    sheets.do("take_hit", target="mark-5-1/treads", strength=22)
    sheets.do("take_hit", target="mark-5-1/main", strength=9).do(
        "take_hit", target="mark-4-1/rack", strength=1
    )
    assert (sheets["mark-5-1"].treads, sheets["mark-5-1"].parts["main"]) == (38, 1)
    assert (sheets["mark-4-1"].parts["rack"], sheets["mark-4-1"].stored) == (2, 14)


def test_a_hit_on_anything_else_is_an_x(table):
    block = next(iter(table.state.ground.town))
    table.given(heavy_tank("H1"), infantry("I1", squads=3), during="godzilla move")
    for target in ("H1", "I1", "reactor", block):
        table.do("take_hit", target=target, strength=4)
    assert (table.fate("H1"), table.fate("I1"), table.reactor) == ("hulk", "gone", 52)
    assert table.state.ruins == {block: "rubble"}


@pytest.mark.parametrize("kind", ["take_hit", "attack"])
def test_a_bad_target_or_strength_is_refused(sheets, kind):
    sheets.do("set_boxes", target="mark-4-1/main", left=0).do("set_boxes", target="godzilla", left=0)
    codes = {"mark-5-1": "bad_target", "mark-5-1/tail": "unknown_id", "rex": "unknown_id"}
    for target, code in (codes | dict.fromkeys(["godzilla", "mark-4-1/main"], "not_on_board")).items():
        with refused(code):
            sheets.do(kind, target=target, strength=3)
    for strength in (0, 0.5, -1, True, "3", 10**9):
        with pytest.raises(ValidationError):
            sheets.do(kind, target="mark-5-1/treads", strength=strength)


def test_a_monster_who_arrives_later_can_be_marked_only_in_sheets():
    table = Table(start_state(scenario_data("party-crasher"), tracking="tally"))
    with refused("not_on_board"):
        table.do("take_hit", target="godzilla", strength=2)
    assert table.do("track", way="sheets").do("take_hit", target="godzilla", strength=2).godzilla.body == 58


def test_gz35_the_ledger_has_a_row_for_each_turn(sheets):
    sheets.do("spend_breath", energy=8, **HIM).do("take_damage", points=7, **HIM).heal(5).do("next_turn")
    sheets.do("absorb", energy=9, **HIM)
    rows = [(row.turn, row.start, row.breath, row.healing, row.absorbed) for row in sheets.godzilla.ledger]
    assert (rows, sheets.sheet) == ([(1, 60, 8, 5, 0), (2, 47, 0, 0, 9)], (58, 56))


def test_gz15_too_much_breath_is_objected_to(sheets):
    with objected("too_strong"):
        sheets.do("spend_breath", energy=9, **HIM)
    with objected("no_energy"):
        sheets.do("correct_monster", energy=3, **HIM).do("spend_breath", energy=4, **HIM)
    assert sheets.do("spend_breath", energy=4, anyway=["no_energy"], **HIM).sheet == (60, 0)


@pytest.mark.parametrize(
    ("fields", "roll", "sheet", "is_down"),
    [
        ({"dice": 8}, [30, 25], (1, 85), True),
        ({"dice": 8}, [31], (0, 60), False),
        ({"dice": 4}, [14, 10], (17, 70), False),
        ({"dice": 4, "is_direct": True}, [14, 10], (17, 70), True),
    ],
)
def test_gz21_a_blast_wounds_and_then_feeds(sheets, fields, roll, sheet, is_down):
    sheets.do("set_boxes", target="godzilla", left=31)
    assert [asked.count for asked in rolls_asked(sheets.do, "take_blast", **HIM, **fields)] == [
        fields["dice"]
    ]
    assert (sheets.do("take_blast", roll, **HIM, **fields).sheet, sheets.godzilla.is_down) == (sheet, is_down)


@pytest.mark.parametrize("command", [{"type": "stand_up", **HIM}, {"type": "next_turn"}])
def test_gz22_standing_up_costs_move(sheets, command):
    fields = dict(command)
    sheets.do("take_blast", [8, 8], dice=8, **HIM).do(fields.pop("type"), **fields)
    assert (sheets.godzilla.is_down, sheets.godzilla.moved) == (False, 2)
    with refused("no_change"):
        sheets.do("stand_up", **HIM)


def test_crossing_off_any_box_and_restoring_it_leaves_the_sheet_as_it_was(sheets):
    before = sheets.state
    boxes = {"godzilla": 60, "mark-4-1/rack": 3, "mark-4-1/stored": 15, "mark-5-1/missile": 6}
    for target, most in (boxes | {"mark-5-1/treads": 60, "mark-5-1/ap": 12}).items():
        for left in (most - 1, 0):
            assert sheets.do("set_boxes", target=target, left=left).state != before
            assert sheets.do("set_boxes", target=target, left=most).state == before


def test_og8_a_crossed_off_rack_takes_a_missile_and_a_fired_missile_costs_no_points(sheets):
    sheets.do("set_boxes", target="mark-4-1/rack", left=2)
    assert sheets.said("action") == ["Mark IV: missile rack 3 → 2, stored missiles 15 → 14."]
    sheets.do("set_boxes", target="mark-5-1/missile", left=4)
    assert point_value(sheets.state.rules, sheets["mark-5-1"]) == sheets.state.rules.units["mark-5"].points


def test_og7_an_ogres_last_box_destroys_it_and_restoring_one_brings_it_back(sheets):
    for row in ("treads", "main", "secondary", "missile", "ap"):
        sheets.do("set_boxes", target=f"mark-5-1/{row}", left=0)
    assert sheets.fate("mark-5-1") == "hulk"
    assert sheets.do("set_boxes", target="mark-5-1/ap", left=1).fate("mark-5-1") == "fine"


@pytest.mark.parametrize(
    ("target", "left", "code"),
    [
        ("godzilla", 61, "bad_number"),
        ("godzilla", 60, "no_change"),
        ("mark-5-1", 1, "bad_target"),
        ("mark-5-1/stored", 0, "bad_target"),
        ("rex", 1, "unknown_id"),
    ],
)
def test_a_box_that_is_not_there_is_refused(sheets, target, left, code):
    with refused(code):
        sheets.do("set_boxes", target=target, left=left)


@pytest.mark.parametrize(("strength", "body"), [(19, 60), (20, 40)])
def test_gz5_an_attack_of_a_total_counts_for_luck_and_marks_no_gun(sheets, strength, body):
    units = sheets.state.units
    sheets.do("attack", 4, target="godzilla", strength=strength)
    assert (sheets.godzilla.body, sheets.state.units) == (body, units)
    assert [(line.shot.side, line.shot.is_hit) for line in sheets.lines if line.shot] == [("army", body < 60)]


def test_og9_an_attack_of_a_total_takes_terrain_and_spills_over(table):
    table.given(heavy_tank("H1"), heavy_tank("H2"), during="godzilla move")
    table.do("attack", [1, 6], target="H1", strength=6, terrain={"H1": "town"}, near=["H2"])
    assert (table.odds, table.fate("H1"), table.fate("H2")) == (["1-1", "1-1"], "fine", "disabled")


def test_the_next_turn_of_a_scenario_goes_through_each_sides_turn(table):
    table.given(heavy_tank("H1", disabled_until="next_turn"), during="godzilla fire").do("next_turn")
    assert (table.state.turn, table.moment, table.fate("H1")) == (2, "godzilla move", "fine")
    table.do("correct_turn", turn=40, side="godzilla", phase="move")
    assert table.do("next_turn").state.ending == "turn_limit"


def test_the_next_turn_after_set_up_is_the_first_and_an_empty_table_skips_none():
    assert Table(start_state(scenario_data(), deployment="auto")).do("next_turn").state.turn == 1
    assert Table(start_state(scenario_data("record-sheets"))).do("next_turn").state.turn == 2


def test_monsters_and_ogres_take_names_and_get_their_usual_ones_back(sheets):
    usual = sheets.state
    sheets.do("rename", labels={"godzilla": "Rex", "mark-5-1": "Old Ironsides the Third"})
    assert (sheets.view["monsters"][0]["name"], sheets["mark-5-1"].label) == (
        "Rex",
        "Old Ironsides the Third",
    )
    with refused("label_taken"):
        sheets.do("rename", labels={"mark-4-1": "Rex"})
    assert sheets.do("rename", labels={"godzilla": " ", "mark-5-1": ""}).state == usual


@pytest.mark.parametrize("label", ["", "Thirteen long"])
def test_a_tank_needs_a_short_label(table, label):
    with refused("bad_command"):
        table.given(heavy_tank("H1")).do("rename", labels={"H1": label})
