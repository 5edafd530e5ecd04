"""Tests the units, buying a force, and setting it up."""

from collections import Counter

import pytest

from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.games.ogre.rules.setup.forces import price_force
from tests.games.ogre.table import GAME, Table, objected, refused, scenario_data, start_state

# The columns are attack, range, defence, Move, second move, size, points and way of moving.
UNITS = {
    "heavy-tank": (4, 4, 3, 6, 0, 3, 6, "heavy"),
    "missile-tank": (3, 8, 2, 4, 0, 2, 6, "light"),
    "light-tank": (2, 4, 2, 6, 0, 1, 3, "light"),
    "superheavy": (6, 6, 5, 6, 0, 5, 12, "ogre"),
    "howitzer": (6, 16, 1, 0, 0, 4, 12, None),
    "mobile-howitzer": (6, 12, 2, 2, 0, 4, 12, "heavy"),
    "artillery-drone": (2, 16, 1, 0, 0, 1, 6, None),
    "gev": (2, 4, 2, 8, 6, 2, 6, "gev"),
    "light-gev": (1, 4, 1, 8, 6, 1, 3, "gev"),
    "gev-pc": (1, 4, 2, 6, 4, 3, 6, "gev"),
    "missile-crawler": (0, 0, 2, 2, 0, 4, 6 + 12, "heavy"),
    "cruise-missile": (0, 0, 0, 0, 0, 0, 12, None),
    "infantry": (1, 2, 1, 4, 0, 1, 2, "infantry"),
    "marines": (1, 2, 1, 4, 0, 1, 4, "infantry"),
    "heavy-weapons": (1, 2, 1, 4, 0, 1, 4, "infantry"),
    "truck": (0, 0, 0, 8, 0, 1, 1, "wheeled"),
    "hovertruck": (0, 0, 0, 6, 4, 1, 2, "gev"),
    "command-post": (0, 0, 0, 0, 0, 1, 0, None),
    "mobile-command-post": (0, 0, 0, 2, 0, 4, 0, "light"),
    "hardened-command-post": (0, 0, 2, 0, 0, 1, 0, None),
    "engineers": (1, 2, 1, 4, 0, 1, 4, "infantry"),
    "marine-engineers": (1, 2, 1, 4, 0, 1, 6, "infantry"),
    "militia": (1, 2, 1, 2, 0, 1, 1, "infantry"),
    "train": (0, 0, 3, 14, 0, 6, 0, None),
    "train-guns": (0, 0, 0, 0, 0, 0, 6, None),
}


def test_og_13_the_table_of_units():
    assert {
        key: (
            kind.attack,
            kind.range,
            kind.defence,
            kind.move,
            kind.second_move,
            kind.size,
            kind.cost,
            kind.moves_as,
        )
        for key, kind in standard_rulebook().units.items()
        if key in UNITS
    } == UNITS


def test_og_13_the_footprints():
    house = standard_rulebook().house
    assert house.vehicle_shape.bounds == (-0.3, -0.5, 0.3, 0.5)
    assert house.infantry_shape.bounds == (-0.375, -0.375, 0.375, 0.375)


@pytest.mark.parametrize(("name", "points"), [("tokyo", 200), ("tokyo-dumb", 140)])
def test_gz_31_the_ready_made_force_spends_its_whole_budget(name, points):
    side = GAME.read_scenario(scenario_data(name)).side("defenders")
    armour = sum(UNITS[kind][6] * number for kind, number in side.force.items() if kind != "infantry")
    assert (armour, side.budget, side.force["infantry"]) == (points, points, 24)
    bill = price_force(standard_rulebook(), side, side.force, side.budget)
    assert (bill.points, bill.missile_cap, list(bill.objections())) == (points, points // 2, [])


@pytest.mark.parametrize(
    ("force", "code"),
    [
        ({"heavy-tank": 33, "light-tank": 1}, "over_budget"),
        ({"cruise-missile": 8, "missile-crawler": 1}, "over_missile_cap"),
        ({"infantry": 25}, "extra_infantry"),
        ({"command-post": 1}, "not_for_sale"),
    ],
)
def test_gz_31_a_force_that_breaks_a_limit_needs_the_players_consent(force, code):
    with objected(code):
        start_state(scenario_data(), force=force)
    assert start_state(scenario_data(), force=force, anyway=True).units


def test_gz_31_any_budget_can_be_set_and_half_of_it_may_be_missiles():
    force = {"missile-crawler": 2, "heavy-tank": 2, "infantry": 24}
    assert start_state(scenario_data(), force=force, budget=48).fielded["defenders"] == 12 + 12 + 48
    with objected("over_budget", "over_missile_cap"):
        start_state(scenario_data(), force=force, budget=47)


@pytest.mark.parametrize(
    ("force", "code"),
    [({"mark-99": 1}, "unknown_id"), (dict.fromkeys(["truck", "gev", "howitzer"], 700), "too_many_models")],
)
def test_a_force_that_cannot_be_is_refused(force, code):
    with refused(code):
        start_state(scenario_data(), force=force, anyway=True)


def test_og_10_infantry_muster_in_threes_and_every_unit_gets_a_label():
    units = start_state(scenario_data(), force={"heavy-tank": 2, "infantry": 7}).units.values()
    assert {unit.label: unit.squads for unit in units} == {"H1": 1, "H2": 1, "I1": 3, "I2": 3, "I3": 1}


@pytest.mark.parametrize("name", ["tokyo", "tokyo-dumb"])
def test_gz_31_a_new_game_is_deployed_within_12_inches_and_godzilla_moves_first(name):
    table = Table(start_state(scenario_data(name)))
    spots = [unit.at for unit in table.state.units.values() if unit.kind != "cruise-missile"]
    assert max(south for _, south in spots) <= 12
    assert max(Counter(spots).values()) == 1
    assert (table.moment, table.godzilla.at[1]) == ("godzilla move", 48)


def test_gz_31_setting_up_by_hand_warns_of_units_outside_the_zone():
    table = Table(start_state(scenario_data(), force={"heavy-tank": 1}, deployment="by_hand"))
    with objected("outside_zone"):
        table.next_phase()
    with objected("outside_zone"):
        table.do("place", to={"heavy-tank-1": (10, 12.3)})
    assert table.do("place", to={"heavy-tank-1": (10, 12)}).next_phase().moment == "godzilla move"


def test_a_game_needs_no_positions():
    table = Table(start_state(scenario_data(), deployment="none"))
    assert (table.moment, {model.at for model in table.state.models.values()}) == ("godzilla move", {None})
