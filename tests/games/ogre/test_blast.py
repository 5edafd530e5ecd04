"""Tests a cruise missile's blast."""

import pytest

from assistant.games.ogre.rules.combat.blast import blast_victims
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.movement.movement import move_left
from tests.games.ogre.table import (
    gev,
    godzilla,
    heavy_tank,
    howitzer,
    infantry,
    missile_tank,
    objected,
    refused,
    rolls_asked,
    superheavy,
    truck,
    unit,
)


def row_of(table, thing, terrain="clear"):
    """Returns the odds at the outer edge of each ring of the blast, from 3″ to 13″."""
    row = []
    for distance in (3, 5, 7, 9, 11, 13):
        (harm,) = blast_victims(
            table.state, None, StatedFacts(ranges={thing: distance}, terrain={thing: terrain})
        )
        row += [attack.odds for attack in harm.attacks[:1]]
    return " ".join(row)


@pytest.mark.parametrize(
    ("victim", "row"),
    [
        (truck("V"), "X X 4-1 2-1 1-1"),
        (gev("V"), "X X 4-1 2-1 1-1"),
        (unit("gev-pc", "V"), "X X 4-1 2-1 1-1"),
        (howitzer("V"), "X X 2-1 1-1 1-2"),
        (missile_tank("V"), "X 4-1 2-1 1-1"),
        (heavy_tank("V"), "4-1 2-1 1-1"),
        (superheavy("V"), "4-1 2-1 1-1"),
        (infantry("V", squads=3), "X 2-1 1-1"),
    ],
)
def test_og_28_the_blast_table_for_units(table, victim, row):
    assert row_of(table.given(victim), "V") == row


def test_og_28_the_blast_table_for_blocks_which_cover_never_shifts(table):
    assert row_of(table, "block-A1", "town") == "X X X 4-1 2-1 1-1"


@pytest.mark.parametrize(
    ("points", "row"), [(60, "1-2"), (51, "1-2"), (50, "1-1"), (21, "1-1"), (20, "2-1 1-2")]
)
def test_og_28_a_structures_row_goes_by_its_present_points(table, points, row):
    assert row_of(table.given(structure_points={"reactor": points}), "reactor", "town") == row


@pytest.mark.parametrize(
    ("terrain", "squad", "tank"),
    [
        ("woods", "2-1 1-1", "2-1 1-1"),
        ("swamp", "2-1 1-1", "2-1 1-1"),
        ("town", "1-1", "1-1"),
        ("rubble", "1-1", "4-1 2-1 1-1"),
    ],
)
def test_og_28_cover_moves_a_unit_outward(table, terrain, squad, tank):
    table.given(infantry("I1"), heavy_tank("H1"))
    assert (row_of(table, "I1", terrain), row_of(table, "H1", terrain)) == (squad, tank)


def test_og_28_all_within_an_inch_is_annihilated_whatever_its_cover(table):
    table.given(
        superheavy("S1"), infantry("I1", squads=3), heavy_tank("H1", status="destroyed", is_hulk=True)
    )
    table.blast(ranges=dict.fromkeys(["S1", "I1", "H1", "reactor", "block-A1"], 1), terrain={"I1": "town"})
    assert [table.fate(label) for label in ("S1", "I1", "H1")] == ["gone"] * 3
    assert (table.reactor, table.state.ruins) == (0, {"block-A1": "rubble"})
    assert "Place a crater under the blast." in table.said("chore")


def test_og_28_each_ring_includes_its_outer_edge(table):
    table.given(*(gev(f"G{n}", at=(24 + away, 30)) for n, away in enumerate([1, 1.01, 3, 3.5, 13, 13.01])))
    caught = blast_victims(table.state, (24, 30), StatedFacts())
    assert [(harm.ring, harm.is_doubtful) for harm in caught] == [
        (0, True),
        (1, True),
        (1, True),
        (2, False),
        (6, True),
    ]


def test_og_28_friends_suffer_and_a_plain_x_leaves_a_hulk(table):
    table.given(gev("G1", at=(24, 34)), heavy_tank("H1", at=(28, 30))).blast(at=(24, 30), roll=2)
    assert (table.fate("G1"), table.fate("H1"), table["H1"].disabled_until) == (
        "hulk",
        "disabled",
        "next_turn",
    )


@pytest.mark.parametrize(("rolls", "left"), [([1, 1, 1], 3), ([2, 1, 1], 2), ([6, 1, 1], 2), ([2, 4, 6], 0)])
def test_og_28_each_squad_rolls_and_a_d_loses_it(table, rolls, left):
    assert table.given(infantry("I1", squads=3)).blast(ranges={"I1": 4}, roll=rolls).squads("I1") == left


@pytest.mark.parametrize(
    ("points", "rolls", "left"), [(11, [4, 3, 6], 1), (11, [4, 5, 6], 0), (60, [5] * 11 + [6], 55)]
)
def test_og_28_a_structure_rolls_for_every_5_points_or_part(table, points, rolls, left):
    table.given(structure_points={"reactor": points}).blast(ranges={"reactor": 2}, roll=rolls)
    assert table.reactor == left


def test_og_28_a_blast_over_the_town_is_one_checklist_by_each_blocks_nearest_edge(table):
    rolls = rolls_asked(table.given().blast, at=(0, 0))
    assert [roll.label for roll in rolls] == [
        *(f"Block {block}, 4-1" for block in ("4c", "5a", "5b", "5c")),
        *(f"Block {block}, 2-1" for block in ("6a", "6b", "6c")),
        *(f"Block {block}, 1-1" for block in ("7a", "7b", "7c")),
    ]
    ruins = table.do("blast", at=(0, 0), roll=[1] * 10).state.ruins
    assert [list(ruins.values()).count(ruin) for ruin in ("rubble", "damaged")] == [11, 4]


def test_og_28_cover_is_what_stood_before_the_blast(table):
    table.given(infantry("I1", at=(4, 0.5)), heavy_tank("H1", at=(0.5, 4))).blast(at=(0, 0), roll=[1] * 10)
    assert (table.fate("I1"), table.fate("H1"), table.state.ruins["block-A2"]) == ("fine", "fine", "rubble")


@pytest.mark.parametrize(("distance", "dice"), [(1, 8), (1.01, 4), (3, 4), (3.01, 2), (5, 2)])
def test_gz_21_he_takes_dice_by_his_ring_whatever_his_cover(table, distance, dice):
    stated = {"ranges": {"godzilla": distance}, "terrain": {"godzilla": "town"}}
    assert [roll.count for roll in rolls_asked(table.given().blast, **stated)] == [dice]
    assert [roll.count for roll in rolls_asked(table.do, "blast", roll=dice, **stated)] == [dice]
    table.do("blast", roll=[dice, 6 * dice], **stated)
    assert (table.sheet, table.godzilla.is_down) == ((60 - dice, 60 + 6 * dice), dice == 8)


def test_gz_21_beyond_5_inches_he_takes_nothing(table):
    assert table.given().blast(ranges={"godzilla": 5.01}).sheet == (60, 60)


def test_gz_21_worked_example_of_a_killing_blast(table):
    with refused("unused_dice"):
        table.given(godzilla(body=30)).blast(ranges={"godzilla": 0}, roll=[30, 25])
    table.do("blast", ranges={"godzilla": 0}, roll=30)
    assert (table.sheet, table.state.ending) == ((0, 60), "killed")


def test_gz_22_worked_example_of_a_direct_hit_survived(table):
    table.given(godzilla(body=31, energy=0)).blast(ranges={"godzilla": 0}, roll=[30, 25])
    assert (table.sheet, table.godzilla.is_down) == ((1, 25), True)
    assert "Lay Godzilla down." in table.said("chore")


@pytest.mark.parametrize(("body", "left"), [(60, 4), (20, 0), (10, 0)])
def test_gz_22_he_stands_at_the_start_of_his_turn_for_2_inches(table, body, left):
    table.given(godzilla(body=body, is_down=True, at=(20, 30))).play_until("godzilla move")
    assert (table.godzilla.is_down, move_left(table.state, table.godzilla)) == (False, left)
    assert table.said("chore") == ["Stand Godzilla up."]
    with objected("too_far"):
        table.move("godzilla", (21 + left, 30))
    assert move_left(table.play_until("godzilla move").state, table.godzilla) == body // 10


def test_gz_22_he_heals_and_breathes_while_he_is_down(table):
    table.given(godzilla(body=50, is_down=True), unit("cruise-missile", "CM1")).heal(5)
    assert table.launch("CM1").intercept(energy=4, roll=2).sheet == (55, 51)
