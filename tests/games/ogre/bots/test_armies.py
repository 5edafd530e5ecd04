"""Tests the bots that play the defenders and Ogres."""

import math
from dataclasses import replace
from itertools import combinations

import pytest

from assistant.games.ogre.bots import solo_order, unplaced_models
from assistant.games.ogre.bots.legal_moves import is_safe_move, move_toward
from assistant.games.ogre.rules.combat.gun_reach import unit_range_status
from tests.games.ogre.bots.helpers import obey, order_of
from tests.games.ogre.table import (
    Table,
    cruise_missile,
    gev,
    godzilla,
    heavy_tank,
    howitzer,
    infantry,
    light_tank,
    missile_tank,
    refused,
    scenario_data,
    start_state,
    superheavy,
)

OPEN = (24, 30)
HIS_FEET = 6 + 0.75 + 0.5


def apart(table, unit):
    return math.dist(table[unit].at, table.godzilla.at)


def ring(*kinds, radius=3.9):
    spots = [(24 + radius * math.cos(n / 2), 30 - radius * math.sin(n / 2)) for n in range(len(kinds))]
    return [kind(f"U{n}", at=spots[n]) for n, kind in enumerate(kinds)]


def test_a_lone_tank_keeps_out_of_reach_while_a_missile_tank_fires_from_beyond_it(table):
    units = (
        heavy_tank("H1", at=(24, 25)),
        missile_tank("M1", at=(13, 30)),
        *(heavy_tank(f"R{n}", at=(2 * n, 8)) for n in range(5)),
    )
    table.given(godzilla(at=OPEN), *units, during="defenders move")
    obey(table)
    assert apart(table, "H1") > HIS_FEET
    assert HIS_FEET < apart(table, "M1") < 8
    assert obey(table).type == "next_phase"


def test_tanks_that_can_strike_together_do_so_and_stay_apart(table):
    table.given(godzilla(at=OPEN), *ring(*[heavy_tank] * 5, radius=8), during="defenders move")
    obey(table)
    assert all(apart(table, unit) <= 4 for unit in table.state.units)
    assert all(math.dist(a.at, b.at) > 1 for a, b in combinations(table.state.units.values(), 2))


def test_a_gev_fires_and_gets_away(table):
    table.given(godzilla(at=OPEN), gev("G1", at=(24, 19)), during="defenders move")
    kinds = [obey(table).type, obey(table).type, obey(table, roll=1).type, obey(table).type, obey(table).type]
    assert kinds == ["move", "next_phase", "fire", "next_phase", "move"]
    assert apart(table, "G1") > 9


def test_big_guns_mass_and_squads_fire_one_at_a_time(table):
    table.given(godzilla(at=OPEN), *ring(*[heavy_tank] * 5), infantry("I1", squads=3, at=(25.5, 29)))
    assert obey(table, roll=1).shots == {f"U{n}": 1 for n in range(5)}
    assert [obey(table, roll=1).shots for _ in range(3)] == [{"I1": 1}] * 3


def test_near_a_kill_few_guns_follow_the_exact_plan(table):
    table.given(godzilla(body=6, energy=0, at=OPEN), *ring(howitzer, superheavy, heavy_tank, light_tank))
    order = order_of(table)
    # There are three attacks of 6, each of which hits one time in three.
    assert f"{1 - (2 / 3) ** 3:.0%}" in order.why
    obey(table, roll=6)
    assert table.godzilla.is_dead


@pytest.mark.parametrize(
    ("body", "at", "kind"), [(25, OPEN, "launch"), (60, OPEN, "next_phase"), (30, (24, 5), "next_phase")]
)
def test_a_missile_waits_for_a_kill_that_is_worth_the_town(table, body, at, kind):
    table.given(godzilla(body, 0, at=at), cruise_missile("CM"))
    assert order_of(table).command.type == kind


def test_it_is_aimed_on_his_far_side_from_the_town(table):
    table.given(godzilla(20, 0, at=(24, 18)), cruise_missile("CM"))
    assert 18.5 < order_of(table).command.at[1] < 19


def test_an_ogre_goes_for_the_command_post_and_then_for_home():
    table = Table(start_state(scenario_data("ogre-attack"), sides={"defenders": {"force": {}}}))
    while not table.state.ending:
        obey(table)
    assert table.verdict.name == "Ogre victory"


def hunt(*terrain):
    data = scenario_data("monster-hunt")
    data["board"] = {"width": 48, "height": 48, "terrain": list(terrain)}
    return Table(
        start_state(data, sides={"hunters": {"force": {"heavy-tank": 1, "gev": 1}}}, deployment="none")
    )


def test_hunters_make_for_where_he_will_be():
    table = hunt().do("place", to={"godzilla": (8, 40), "heavy-tank-1": (36, 24), "gev-1": (46, 46)})
    obey(table.during("hunters move"))
    x, y = table["heavy-tank-1"].at
    assert x < 32
    assert y < 23


def test_a_gev_gets_round_woods_in_strides():
    woods = {"kind": "woods", "points": [[20.2, 20.2], [29.8, 20.2], [29.8, 29.8], [20.2, 29.8]]}
    table = hunt(woods).do("place", to={"godzilla": (4, 30), "heavy-tank-1": (46, 2), "gev-1": (32, 22)})
    _, path = move_toward(table.during("hunters move").state, table["gev-1"], (2, 24), is_safe_move)
    assert path.length > 4


def test_an_ogre_with_no_guns_rams():
    forces = {"west": {"force": {"mark-2": 1}}, "east": {"force": {"howitzer": 1}}}
    table = Table(start_state(scenario_data("open-table"), sides=forces, deployment="none"))
    table.do("place", to={"mark-2-1": (3, 14), "howitzer-1": (7, 14)})
    ogre = table["mark-2-1"]
    table.state = table.state.with_model(replace(ogre, parts=dict.fromkeys(ogre.parts, 0)))
    obey(table.during("west move"))
    assert table.state.overrun


def test_a_side_is_handed_over_and_taken_back(table):
    table.given(godzilla(), heavy_tank("H1", at=OPEN), during="godzilla move")
    table.do("hand_over", side="godzilla", bot="smart")
    assert (solo_order(table.state), unplaced_models(table.state)) == (None, [table.godzilla])
    table.do("place", to={"godzilla": [5, 30]})
    assert solo_order(table.state).side == "godzilla"
    obey(table)
    assert solo_order(table.during("defenders move").state) is None
    table.do("hand_over", side="godzilla")
    assert (table.view["bots"], table.godzilla.order) == ({}, "offer")
    with refused("bad_target"):
        table.do("hand_over", side="defenders", bot="dumb")


def test_a_person_has_the_say_in_his_own_round_of_an_overrun(table):
    table.given(godzilla(at=OPEN), heavy_tank("H1", at=(24, 29)), during="godzilla move")
    table.do("hand_over", side="godzilla", bot="dumb").charge("godzilla", into="H1")
    assert solo_order(table.state) is None
    assert solo_order(table.fight("H1", at="godzilla", roll=1).state).command.target == "H1"


def test_guns_go_clear_of_the_measure_it_band_of_a_monster_placed_by_eye(table):
    table.given(godzilla(at=OPEN), *ring(*[heavy_tank] * 5, radius=8), during="defenders move")
    table.do("place", to={"godzilla": OPEN}, doubt=0.7)
    obey(table)
    assert {unit_range_status(table.state, unit, "godzilla") for unit in table.state.units.values()} == {"in"}
