"""Tests correcting the record by hand."""

import pytest

from tests.games.ogre.table import crawler, cruise_missile, godzilla, heavy_tank, infantry, objected, refused


def test_the_monsters_figures_are_corrected_and_logged(table):
    table.do("correct_monster", monster="godzilla", body=35, energy=7, moved=1.5, is_down=True)
    assert table.said("action") == [
        "Corrected Godzilla: body 60 → 35, energy 60 → 7, moved 0″ → 1.5″, knocked down."
    ]
    assert (table.sheet, table.godzilla.ledger[-1].corrected) == ((35, 7), -53)


@pytest.mark.parametrize(
    ("away", "back", "ending"),
    [({"body": 0}, {"body": 1}, "killed"), ({"has_left": True}, {"has_left": False}, "left")],
)
def test_a_correction_ends_the_game_and_another_takes_that_back(table, away, back, ending):
    assert table.do("correct_monster", monster="godzilla", **away).state.ending == ending
    assert table.do("correct_monster", monster="godzilla", **back).state.ending is None


def test_a_hulk_is_removed_or_brought_back_to_life(table):
    table.given(*(heavy_tank(label, status="destroyed", is_hulk=True) for label in ("H1", "H2")))
    assert table.do("correct_unit", unit="H1", is_hulk=False).said("chore") == ["Remove the hulk of H1."]
    assert table.do("correct_unit", unit="H2", status="active").said("chore") == ["Put H2 back."]
    assert (table.fate("H1"), table.fate("H2"), table.verdict.force.percent) == ("gone", "fine", 50)


def test_a_unit_is_disabled_and_recovered_by_hand(table):
    table.given(heavy_tank("H1"))
    assert table.do("correct_unit", unit="H1", disabled_until="on_a_roll").fate("H1") == "disabled"
    assert table.do("correct_unit", unit="H1", disabled_until="now").fate("H1") == "fine"


def test_a_shot_is_taken_away_and_given_back(table):
    table.given(infantry("I1")).do("correct_unit", unit="I1", squads=3, has_fired=True)
    with objected("already_fired"):
        table.fire("I1", at="godzilla", shots={"I1": 1})
    table.do("correct_unit", unit="I1", has_fired=False)
    assert table.fire("I1", at="godzilla", roll=5).godzilla.body == 57


def test_a_missile_is_given_back(table):
    table.given(crawler("C1", has_missile=False), cruise_missile("CM1", status="spent", has_missile=False))
    table.do("correct_unit", unit="C1", has_missile=True).do("correct_unit", unit="CM1", status="active")
    assert (table["C1"].has_missile, table["CM1"].has_missile) == (True, True)


def test_removing_the_last_enemy_ends_an_overrun(table):
    table.given(heavy_tank("H1"), during="godzilla move").charge("godzilla", into="H1")
    assert table.do("correct_unit", unit="H1", status="destroyed").state.overrun is None


def test_the_reactor_and_the_town_are_corrected(table):
    table.do("correct_structure", structure="reactor", points=12)
    table.do("correct_blocks", blocks=["block-A1", "block-B1"], condition="rubble")
    table.do("correct_blocks", blocks=["block-A1"], condition="standing")
    assert (table.reactor, table.state.ruins, table.sheet) == (12, {"block-B1": "rubble"}, (60, 60))


def test_the_turn_is_corrected_and_the_ledger_follows(table):
    table.given(godzilla(), turn=40, ending="turn_limit").do(
        "correct_turn", turn=7, side="godzilla", phase="fire"
    )
    assert (table.state.turn, table.moment, table.state.ending) == (7, "godzilla fire", None)
    assert table.godzilla.ledger[-1].turn == 7


def test_labels_are_renamed_or_swapped_but_never_shared(table):
    table.given(heavy_tank("H1"), heavy_tank("H2")).do("rename", labels={"H1": "H2", "H2": " Red "})
    assert [table.state.name(tank) for tank in ("H1", "H2")] == ["Heavy 2", "Heavy Red"]
    with refused("label_taken"):
        table.do("rename", labels={"H1": "Red"})


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [
        ("correct_monster", {"monster": "godzilla", "body": 61}, "bad_number"),
        ("correct_monster", {"monster": "godzilla", "body": 60}, "no_change"),
        ("correct_monster", {"monster": "godzilla", "craters": [0]}, "unknown_id"),
        ("correct_monster", {"monster": "H1", "body": 1}, "unknown_id"),
        ("correct_unit", {"unit": "H1", "squads": 2}, "bad_number"),
        ("correct_unit", {"unit": "I1", "squads": 4}, "bad_number"),
        ("correct_unit", {"unit": "I1", "disabled_until": "next_turn"}, "no_change"),
        ("correct_unit", {"unit": "H1", "has_missile": True}, "no_missile"),
        ("correct_structure", {"structure": "reactor", "points": 61}, "bad_number"),
        ("correct_structure", {"structure": "block-A1", "points": 1}, "unknown_id"),
        ("correct_blocks", {"blocks": ["reactor"], "condition": "rubble"}, "unknown_id"),
        ("correct_turn", {"turn": 1, "side": "aliens", "phase": "move"}, "unknown_id"),
        ("rename", {"labels": {"H1": "H1"}}, "no_change"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(table, kind, fields, code):
    with refused(code):
        table.given(heavy_tank("H1"), infantry("I1")).do(kind, **fields)


def test_dropping_all_positions_drops_those_of_hulks_and_halted_moves_too(table):
    hulk = heavy_tank("H1", at=(9, 20), status="destroyed", is_hulk=True)
    table.given(hulk, heavy_tank("H2", at=(9, 30)), halted={"H2": ((9, 33),)}).do("deploy", how="none")
    assert [unit.at for unit in table.state.units.values()] == [None, None]
    assert table.state.halted == {}
