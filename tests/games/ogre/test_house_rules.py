"""Tests changing a game's rules, what a rulebook may hold, and monsters other than Godzilla."""

from dataclasses import replace

import pytest

from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict
from assistant.games.ogre.rules.rulebook.rule_text import rule_texts
from assistant.games.ogre.rules.rulebook.settings import rulebook_settings
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from tests.games.ogre.table import godzilla, heavy_tank, refused, unit

FIGURES = rules_as_dict(standard_rulebook())
SETTINGS = rulebook_settings(FIGURES, FIGURES)


def places_in(figures, place=()):
    if not isinstance(figures, dict | list) or not figures:
        return [place]
    steps = figures.items() if isinstance(figures, dict) else enumerate(figures)
    return [inner for step, value in steps for inner in places_in(value, (*place, step))]


def test_every_figure_of_the_rulebook_is_in_a_setting_with_a_rule():
    rows = {setting.place for setting in SETTINGS} | {("units", key, "like") for key in FIGURES["units"]}
    assert [place for place in places_in(FIGURES) if rows.isdisjoint(place[:n] for n in range(6))] == []
    assert {setting.rule for setting in SETTINGS} - rule_texts().keys() == set()


def test_a_change_is_logged_and_applies_at_once(table):
    table.given(heavy_tank("H1"))
    table.do("set_rules", changes={"units": {"Heavy Tank": {"attack": 6}}, "house": {"monster_eats": True}})
    assert table.said("effect") == [
        "A monster eats what it stomps (optional rule): no → yes.",
        "Heavy tank: Attack: 4 → 6.",
    ]
    assert table.fire("H1", at="godzilla", roll=5).sheet == (54, 63)


def test_adopting_a_set_drops_other_changes_but_keeps_the_figure(table):
    outline = [[0, -1], [1, 1], [-1, 1]]
    table.do("set_rules", changes={"group_squads": 2, "monsters": {"godzilla": {"outline": outline}}})
    assert "Godzilla: Outline: redrawn." in table.said("effect")
    table.do("set_rules", from_standard=True, name="Club", changes={"block_defence": 5})
    rules = table.state.rules
    assert (rules.group_squads, rules.block_defence, rules.monsters["godzilla"].shape.area) == (3, 5, 2)
    assert table.said("action") == ["The players adopt the rule set “Club”: 2 changes."]


@pytest.mark.parametrize(("body", "most", "after"), [(60, 80, 80), (50, 40, 30), (10, 20, 1), (0, 80, 0)])
def test_a_monster_keeps_its_wounds_but_neither_dies_nor_revives(table, body, most, after):
    table.given(godzilla(body=body)).do("set_rules", changes={"monsters": {"godzilla": {"body": most}}})
    assert table.godzilla.body == after


def test_a_new_ceiling_takes_energy_through_the_ledger(table):
    table.do("set_rules", changes={"house": {"energy_cap": 45}})
    assert (table.godzilla.energy, table.godzilla.ledger[-1].corrected) == (45, -15)
    assert table.do("set_rules", changes={"house": {"energy_cap": "none"}}).state.rules == standard_rulebook()


def test_an_ogre_keeps_its_damage_and_its_side_is_repriced(table):
    table.given(unit("mark-1", "O1", treads=15, parts={"main": 1, "ap": 3}))
    refit = {"treads": 12, "points": 30, "weapons": {"main": 0, "secondary": 2, "ap": 6}}
    table.do("set_rules", changes={"units": {"mark-1": refit}})
    assert (table["O1"].treads, table["O1"].parts) == (9, {"ap": 5, "secondary": 2})
    assert table.state.fielded["defenders"] == 30


def test_a_unit_in_the_game_cannot_become_another_sort_of_thing(table):
    with refused("rules_do_not_fit"):
        table.given(heavy_tank("H1")).do("set_rules", changes={"units": {"heavy-tank": {"treads": 10}}})


def test_the_town_is_cut_afresh_only_while_it_is_whole(table):
    table.do("set_rules", changes={"house": {"town_block": 3}})
    assert len(table.state.ground.town) == 32
    with refused("rules_do_not_fit"):
        table.given(ruins={"block-B1": "rubble"}).do("set_rules", changes={"house": {"town_block": 2}})


def test_no_change_is_no_step(table):
    with refused("no_change"):
        table.do("set_rules", changes={"group_squads": 3})


@pytest.mark.parametrize(
    ("changes", "place"),
    [
        ({"columns": FIGURES["columns"][::-1]}, r"columns\[1\].ratio"),
        ({"columns": FIGURES["columns"][:3]}, "no column 4-1"),
        ({"blast": {"rings": [1, 3, 3, 7, 9, 11, 13]}}, r"blast.rings\[2\]"),
        ({"blast": {"rings": [1, 3]}}, "blast.fragile"),
        ({"blast": {"vehicles": []}}, "blast.vehicles"),
        ({"blast": {"points_per_roll": 0}}, "points_per_roll"),
        ({"bridge_fall_dice": 31}, "bridge_fall_dice"),
        ({"house": {"tread_step": 0}}, "tread_step"),
        ({"units": {"mark-3": {"move": 0}}}, "mark-3.move"),
        ({"units": {"howitzer": {"move": 2}}}, "howitzer.moves_as"),
        ({"units": {"zeppelin": {"move": 2}}}, "zeppelin"),
        ({"units": 3}, "units"),
        ({"monsters": {"godzilla": {"outline": [[1, 1], [2, 1], [2, 2]]}}}, "under the head"),
        ({"monsters": {"godzilla": {"body_per_inch": 1}}}, "Move track"),
    ],
)
def test_a_rulebook_that_could_not_be_played_is_refused(table, changes, place):
    with pytest.raises(Refusal, match=place):
        table.do("set_rules", changes=changes)


@pytest.mark.parametrize(
    ("kind", "roll", "sheet", "move"),
    [
        ("karakuri", 5, (30, 10), 8),
        ("karakuri", 6, (26, 10), 8),
        ("umibozu", 4, (26, 13), 3),
        ("godzilla", 4, (30, 10), 3),
    ],
)
def test_gz_34_each_monster_takes_a_heavy_tanks_shot_by_its_own_figures(table, kind, roll, sheet, move):
    table.given(replace(godzilla(body=30, energy=10), kind=kind), heavy_tank("H1"))
    assert table.fire("H1", at="godzilla", roll=roll).sheet == sheet
    assert table.state.species(table.godzilla).move_at(table.godzilla.body) == move
