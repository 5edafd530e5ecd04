"""Tests a new game: each side's choices, the campaign, and where the models start."""

import math
from itertools import combinations

import pytest
import shapely

from assistant.engine.objections import ObjectionsRaised
from assistant.games.ogre.rules.board.terrain import point_terrain
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.games.ogre.rules.setup.deployment import outside_zone, zones
from tests.games.ogre.table import Table, objected, refused, scenario_data, start_state
from tests.games.ogre.test_scenarios import OURS, TOKYOS

# OG-16: these are the terrains where each way of moving is not barred, at risk or in water.
FIRM = {"clear", "town"}
FIRM_FOR = {
    "infantry": FIRM | {"woods", "swamp", "rubble"},
    "ogre": FIRM | {"woods", "rubble"},
    "heavy": FIRM | {"woods"},
    "light": FIRM | {"woods"},
    None: FIRM | {"woods"},
    "gev": FIRM,
    "wheeled": FIRM,
}


def rules_with(section, **figures):
    rules = standard_rulebook().model_dump(by_alias=True)
    part = rules
    for key in section.split("."):
        part = part[key]
    part |= figures
    return rules


def placed(state):
    return [unit for unit in state.units.values() if unit.kind != "cruise-missile"]


def misfits(state):
    footings = {unit.id: point_terrain(state, unit.at) for unit in placed(state)}
    return [
        unit.id
        for unit in placed(state)
        if footings[unit.id].surface not in FIRM_FOR[state.kind(unit).moves_as]
        and not footings[unit.id].is_road
    ]


@pytest.mark.parametrize("name", TOKYOS + OURS)
def test_gz_31_every_side_is_deployed_in_its_zone_on_firm_ground_and_apart(name):
    state = start_state(scenario_data(name))
    assert (misfits(state), outside_zone(state), state.phase) == ([], [], "move")
    spots = [model.at for model in (*placed(state), *state.monsters.values())]
    assert min(math.dist(*pair) for pair in combinations(spots, 2)) > 1


def test_gz_31_tanks_crowd_onto_an_island_rather_than_stand_in_the_sea():
    data, island = scenario_data("open-table"), [[1, 1], [4, 1], [4, 4], [1, 4]]
    sea = {"kind": "water", "points": [[0, 0], [20, 0], [20, 40], [0, 40]]}
    data["board"] |= {"terrain": [sea, {"kind": "clear", "points": island}], "bridges": []}
    state = start_state(data, force={"heavy-tank": 12, "truck": 3})
    spots = {unit.at for unit in state.units.values() if unit.side == "west"}
    assert len(spots) == 15
    assert shapely.Polygon(island).covers(shapely.multipoints(list(spots)))


@pytest.mark.parametrize("zone", [0, 0.3, 500, [[0, 0], [48, 47.9], [48, 48]], [[5, 5], [5.1, 5], [5, 5.1]]])
@pytest.mark.parametrize("how", ["auto", "by_hand"])
def test_gz_31_any_zone_can_be_filled(zone, how):
    data = scenario_data()
    data["sides"][1]["zone"] = zone
    state = start_state(data, deployment=how)
    assert all(state.bounds.holds(unit.at) for unit in placed(state))
    assert how == "by_hand" or outside_zone(state) == []


def test_gz_31_armies_that_share_a_zone_do_not_start_in_an_overrun():
    data = scenario_data("party-crasher")
    data["sides"][1] |= {"edge": "west"}
    state = start_state(data)
    assert (
        min(
            math.dist(one.at, other.at)
            for one, other in combinations(placed(state), 2)
            if one.side != other.side
        )
        > 1
    )


def test_gz_31_a_zone_may_be_an_outline():
    data = scenario_data("monster-hunt")
    data["sides"][1]["zone"] = [[37, 26], [48, 26], [48, 39], [40, 39], [37, 35]]
    table = Table(start_state(data, deployment="by_hand"))
    assert [zone.bounds for zone in zones(table.state)] == [(37, 26, 48, 39)]
    assert outside_zone(table.state) == placed(table.state)
    with objected("outside_zone"):
        table.do("place", to={"gev-1": (37.5, 38.5)})
    assert table.do("place", to={"gev-1": (41, 38.5)})["gev-1"].at == (41, 38.5)


@pytest.mark.parametrize(
    ("name", "model", "at"),
    [("ogre-attack", "command-post-1", (15, 3)), ("duel-redux", "godzilla", (16, 13))],
)
@pytest.mark.parametrize("how", ["auto", "by_hand"])
def test_gz_33_a_model_that_the_scenario_places_starts_there(name, model, at, how):
    table = Table(start_state(scenario_data(name), deployment=how))
    assert table[model].at == at
    with objected("outside_zone"):
        table.do("place", to={model: (at[0] + 1, at[1])})
    assert table.do("deploy", how="none")[model].at is None
    assert table.do("deploy", how="auto")[model].at == at


def test_gz_33_a_late_monster_waits_on_his_edge_until_his_turn():
    table = Table(start_state(scenario_data("party-crasher")))
    assert (table.godzilla.at, table.state.is_on_board("godzilla")) == ((21, 30), False)
    assert table.play_until("paneurope move").play_until("combine move").state.is_on_board("godzilla")


def test_monsters_that_share_an_edge_start_apart():
    data = scenario_data("monster-fight")
    data["sides"][1]["edge"] = "north"
    assert [monster.at for monster in start_state(data).monsters.values()] == [(16, 0), (12, 0)]


def test_gz_31_each_side_buys_its_own_force():
    sides = {"combine": {"force": {"Light Tank": 2}}, "paneurope": {"force": {"superheavy": 5}}}
    with pytest.raises(ObjectionsRaised, match="Paneurope: The force costs 60 points, of 48"):
        start_state(scenario_data("party-crasher"), sides=sides)
    sides["paneurope"]["budget"] = 60
    state = start_state(scenario_data("party-crasher"), sides=sides)
    assert state.fielded == {"combine": 6, "paneurope": 60, "godzilla": 0}


@pytest.mark.parametrize(
    ("kind", "code", "allowed_in"),
    [
        ("mark-2", "not_for_sale", "tokyo-ogre"),
        ("laser-turret", "not_for_sale", "open-table"),
        ("marines", "extra_infantry", "monster-hunt"),
    ],
)
def test_gz_31_ogres_lasers_and_more_infantry_are_bought_where_the_scenario_allows(kind, code, allowed_in):
    with objected(code):
        start_state(scenario_data(), force={kind: 1})
    assert f"{kind}-1" in start_state(scenario_data(allowed_in), force={kind: 1}).units


def test_a_game_is_priced_and_played_by_the_rules_that_it_is_given():
    rules = rules_with("units.heavy-tank", points=50)
    assert start_state(scenario_data(), rules=rules, force={"heavy-tank": 4}).fielded["defenders"] == 200
    with objected("over_budget"):
        start_state(scenario_data(), rules=rules, force={"heavy-tank": 5})


@pytest.mark.parametrize(
    ("sides", "code"),
    [
        ({"navy": {}}, "unknown_id"),
        ({"godzilla": {"monster": "mothra"}}, "unknown_id"),
        ({"defenders": {"carried": {"body": 1, "energy": 1}}}, "bad_setup"),
        ({"godzilla": {"force": {"truck": 1999}}}, "too_many_models"),
    ],
)
def test_a_choice_that_cannot_be_is_refused(sides, code):
    with refused(code):
        start_state(scenario_data(), sides=sides, anyway=True)


def test_gz_34_another_monster_takes_godzillas_place_and_his_name_in_the_verdicts():
    table = Table(start_state(scenario_data("monster-hunt"), sides={"godzilla": {"monster": "Umibozu"}}))
    assert (table.sheet, table.state.scenario.side("godzilla").name) == ((80, 20), "Umibozu")
    assert table.leave("godzilla", anyway=["too_far"]).verdict.name == "Umibozu victory"


def test_gz_34_two_of_a_kind_are_told_apart():
    state = start_state(scenario_data("monster-fight"), sides={"karakuri": {"monster": "umibozu"}})
    assert [side.name for side in state.scenario.sides] == ["Umibozu 2", "Umibozu"]


def test_gz_34_a_monster_whose_name_is_a_figures_still_plays():
    town = standard_rulebook().monsters["godzilla"].model_dump() | {"name": "Town", "body": 7}
    table = Table(
        start_state(scenario_data(), monsters={"town": town}, sides={"godzilla": {"monster": "town"}})
    )
    assert table.next_phase().sheet == (7, 60)


@pytest.mark.parametrize(
    ("setup", "hours", "sheet"),
    [({}, 0, (23, 5)), ({}, 48, (23, 53)), ({"rules": rules_with("house", energy_cap=30)}, 48, (23, 30))],
)
def test_gz_13_he_carries_body_and_energy_on_and_regains_1_energy_an_hour(setup, hours, sheet):
    sides = {"godzilla": {"carried": {"body": 23, "energy": 5, "hours": hours}}}
    table = Table(start_state(scenario_data("monster-hunt"), sides=sides, **setup)).next_phase()
    assert (table.sheet, table.godzilla.ledger[0].start) == (sheet, sheet[1])


def test_gz_13_he_never_carries_more_than_his_whole_body():
    sides = {"godzilla": {"carried": {"body": 99, "energy": 0}}}
    assert Table(start_state(scenario_data(), sides=sides)).sheet == (60, 0)
