"""Tests odds, results, cover, structures and town blocks."""

from fractions import Fraction

import icepool
import pytest

from assistant.engine.preview import chance_of_effect, preview
from assistant.games.ogre.odds.attack import attack_odds
from assistant.games.ogre.rules.combat.attack import column_for
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from tests.games.ogre.table import (
    GAME,
    IN_SWAMP,
    IN_TOWN,
    IN_WOODS,
    Table,
    godzilla,
    heavy_tank,
    howitzer,
    infantry,
    light_tank,
    missile_tank,
    plain_board,
    refused,
    rolls_asked,
    start_state,
    truck,
    unit,
)

# This maps an attack strength against a defence of 6 to the results of the faces 1 to 6.
COMBAT_TABLE = {
    2: "NE NE NE NE NE NE",
    3: "NE NE NE NE D X",
    6: "NE NE D D X XX",
    12: "NE D D X XX XX",
    18: "D D X XX XX XX",
    24: "D X XX XX XX XX",
    30: "XX XX XX XX XX XX",
    600: "XX XX XX XX XX XX",
}


@pytest.mark.parametrize(("attack", "results"), COMBAT_TABLE.items())
def test_og_3_the_combat_table_and_its_chances(attack, results):
    assert list(column_for(standard_rulebook(), attack, 6).results) == results.split()
    die, odds = icepool.Die([result[0] for result in results.split()]), attack_odds(attack, 6)
    assert [odds.destroyed, odds.disabled, odds.no_effect] == [
        Fraction(die.quantity(result), die.denominator()) for result in "XDN"
    ]


@pytest.mark.parametrize(
    ("attack", "defence", "odds"),
    [
        (3, 2, "1-1"),
        (2, 3, "1-2"),
        (6, 3, "2-1"),
        (6, 1, "5-1"),
        (1, 3, "under 1-2"),
        (3, 1, "3-1"),
        (3, 4, "1-2"),
    ],
)
def test_og_3_worked_examples_round_in_the_targets_favour(attack, defence, odds):
    assert attack_odds(attack, defence).odds == odds


def test_og_3_halved_strengths_keep_their_fractions():
    assert [attack_odds(0.5, 1).odds, attack_odds(1.5, 3).odds] == ["1-2", "1-2"]


def test_og_3_any_attack_destroys_defence_0(table):
    table.given(infantry("I1"), truck("T1")).fire("I1", at="T1")
    assert table.fate("T1") == "gone"
    assert attack_odds(0, 0).no_effect == 1


def test_og_3_the_outer_columns_take_no_die(table):
    table.given(howitzer("HW1"), howitzer("HW2"), infantry("I1"), heavy_tank("H1"))
    with refused("unused_dice"):
        table.fire("HW1", at="HW2", roll=3)
    table.fire("HW1", at="HW2").fire("I1", at="H1")
    assert (table.fate("HW2"), table.fate("H1")) == ("gone", "fine")


def test_og_3_a_die_cannot_show_7(table):
    with refused("bad_die"):
        table.given(heavy_tank("H1")).fire("H1", at="godzilla", roll=7)


def test_og_3_the_faces_are_shown_before_the_roll(table):
    table.given(heavy_tank("H1"), heavy_tank("H2"))
    seen = preview(GAME, table.state, Fire(firers=("H1",), target="H2"))
    (roll,) = seen.question.rolls
    assert [face.caption for face in roll.faces] == ["miss", "miss", "disable", "disable", "kill", "kill"]
    assert [outcome.totals for outcome in seen.outcomes] == [(3, 4), (5, 6)]
    assert chance_of_effect(roll) == 4 / 6


@pytest.mark.parametrize(
    ("roll", "fate", "chores"),
    [
        (2, "fine", []),
        (3, "disabled", ["Mark H2 as disabled."]),
        (5, "hulk", ["Leave H2 as a hulk."]),
        (6, "gone", ["Remove H2."]),
    ],
)
def test_og_4_results_against_a_vehicle(table, roll, fate, chores):
    table.given(heavy_tank("H1"), heavy_tank("H2")).fire("H1", at="H2", roll=roll)
    assert (table.fate("H2"), table.said("chore")) == (fate, chores)


def test_og_4_a_second_d_destroys_and_leaves_a_hulk(table):
    table.given(heavy_tank("H1"), heavy_tank("H2", disabled_until="next_turn")).fire("H1", at="H2", roll=3)
    assert table.fate("H2") == "hulk"


@pytest.mark.parametrize(("roll", "left"), [(2, 3), (3, 2), (5, 0), (6, 0)])
def test_og_4_results_against_infantry(table, roll, left):
    table.given(heavy_tank("H1"), infantry("I1", squads=3)).fire("H1", at="I1", roll=roll)
    assert (table.squads("I1"), table["I1"].is_disabled, table["I1"].is_hulk) == (left, False, False)


def test_og_4_a_d_on_the_last_squad_ends_the_group(table):
    table.given(infantry("I1"), infantry("I2")).fire("I1", at="I2", roll=3)
    assert table.fate("I2") == "gone"


def defence_met(table, target, **fields):
    """Finds a target's defence, as the lowest attack strength that reaches 1-1."""
    for strength in range(1, 13):
        trial = Table(table.state).given(*(infantry(f"F{number}") for number in range(strength)))
        command = Fire(firers=tuple(f"F{number}" for number in range(strength)), target=target, **fields)
        seen = preview(GAME, trial.state, command)
        if seen.question and seen.question.rolls[0].label.endswith("1-1"):
            return strength
    return 0


@pytest.mark.parametrize(
    ("terrain", "defences"),
    [
        ("clear", [2, 3, 0]),
        ("woods", [4, 3, 0]),
        ("swamp", [4, 3, 0]),
        ("rubble", [4, 3, 0]),
        ("town", [6, 6, 1]),
    ],
)
def test_og_11_terrain_multiplies_defence(table, terrain, defences):
    table.given(infantry("I1", squads=2), heavy_tank("H1"), truck("T1"))
    assert [
        defence_met(table, target, terrain={target: terrain}) for target in ("I1", "H1", "T1")
    ] == defences


@pytest.mark.parametrize(
    ("at", "defence"), [(IN_TOWN, 3), (IN_WOODS, 2), (IN_SWAMP, 2), ((24, 24), 1), (None, 1)]
)
def test_og_11_the_map_gives_the_terrain_under_the_centre(table, at, defence):
    assert defence_met(table.given(infantry("I1", at=at)), "I1") == defence


@pytest.mark.parametrize(("ruin", "defence"), [("damaged", 3), ("rubble", 2)])
def test_og_11_a_block_is_town_until_it_is_rubble(table, ruin, defence):
    table.given(infantry("I1", at=IN_TOWN), ruins={"block-F2": ruin})
    assert defence_met(table, "I1") == defence


def test_og_11_a_crater_is_clear_ground(table):
    table.given().blast(at=IN_WOODS).given(infantry("I1", at=IN_WOODS))
    assert defence_met(table, "I1") == 1


def test_og_11_stated_terrain_wins_and_holds_until_the_unit_moves(table):
    table.given(infantry("I1", at=(24, 24)), missile_tank("M1"))
    table.fire("M1", at="I1", terrain={"I1": "town"}, roll=1)
    assert (table.odds, defence_met(table, "I1")) == (["1-1"], 3)
    table.during("defenders move").move("I1", (24, 25))
    assert defence_met(table, "I1") == 1


@pytest.mark.parametrize(("terrain", "left"), [("clear", 52), ("town", 56), ("woods", 56), ("swamp", 52)])
def test_og_22_fire_removes_structure_points_with_no_roll(table, terrain, left):
    table.given(heavy_tank("H1")).fire("H1", at="reactor", terrain={"reactor": terrain})
    assert table.reactor == left


def test_og_22_a_structure_with_no_points_is_gone(table):
    table.given(howitzer("HW1"), heavy_tank("H1"), structure_points={"reactor": 5}).fire("HW1", at="reactor")
    assert (table.reactor, table.said("chore")) == (0, ["Mark Reactor as rubble."])
    with refused("not_on_board"):
        table.fire("H1", at="reactor")


def in_the_town(is_reactor):
    """Returns a game with the 60 SP structure on the town blocks K2 and L2."""
    data = plain_board()
    data["board"]["structures"][0] |= {
        "outline": [[20, 2], [24, 2], [24, 4], [20, 4]],
        "is_reactor": is_reactor,
    }
    return Table(start_state(data, force={}, deployment="none")).given(heavy_tank("H1"))


def test_og_22_a_structure_in_the_town_is_sheltered():
    assert in_the_town(is_reactor=False).fire("H1", at="reactor").reactor == 56


def test_gz_30_the_reactor_is_in_the_open_wherever_it_stands():
    assert in_the_town(is_reactor=True).fire("H1", at="reactor").reactor == 52


def test_gz_30_the_ground_under_the_reactor_is_not_a_town_block():
    table = in_the_town(is_reactor=True)
    assert table.verdict.town.whole == 70
    assert not {"block-K2", "block-L2"} & table.state.ground.blocks.keys()


def test_og_23_the_town_is_cut_into_named_blocks_of_2_inches(table):
    blocks = table.state.ground.blocks
    assert len(blocks) == 72
    assert [blocks[block].shape.bounds for block in ("block-A1", "block-X3")] == [
        (0, 0, 2, 2),
        (46, 4, 48, 6),
    ]


def test_og_23_columns_beyond_z_take_two_letters():
    town = {"kind": "town", "points": [[50, 0], [56, 0], [56, 2], [50, 2]]}
    state = start_state(plain_board(width=60, terrain=[town]), force={})
    assert list(state.ground.blocks) == ["block-Z1", "block-AA1", "block-AB1"]


@pytest.mark.parametrize(
    ("rolls", "ruin"), [([2], None), ([3], "damaged"), ([5], "rubble"), ([6], "rubble"), ([3, 4], "rubble")]
)
def test_og_23_results_against_a_block(table, rolls, ruin):
    table.given(during="godzilla fire")
    for roll in rolls:
        table.breathe(4, at="block-A1", roll=roll)
    assert table.state.ruins.get("block-A1") == ruin


def test_og_23_a_blocks_defence_of_4_is_never_multiplied(table):
    assert defence_met(table, "block-A1", terrain={"block-A1": "town"}) == 4


@pytest.mark.parametrize(
    ("firers", "label", "hits"),
    [
        (["L1"], "1-1", [5, 6]),
        (["HW1", "HW2", "HW3", "LG1"], "1-1", [5, 6]),
        (["HW1", "HW2", "HW3", "L1"], "2-1", [4, 5, 6]),
    ],
)
def test_gz_5_he_is_hit_on_5_or_6_and_from_strength_20_on_4(table, firers, label, hits):
    table.given(godzilla(), light_tank("L1"), unit("light-gev", "LG1"), *(howitzer(f"HW{n}") for n in "123"))
    (roll,) = rolls_asked(table.fire, *firers, at="godzilla")
    assert roll.label.endswith(label)
    assert [
        die for die in range(1, 7) if Table(table.state).fire(*firers, at="godzilla", roll=die).sheet[0] < 60
    ] == hits
