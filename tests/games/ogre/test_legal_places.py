"""Tests that no model is put inside a structure or on ground that it cannot be on (OG-16, GZ-31)."""

import math
from itertools import combinations, islice

import pytest
import shapely

from assistant.engine.steps import Step
from assistant.games.ogre.bots import BOTS
from assistant.games.ogre.forecast.play_out import dice_for, play_out
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.board.terrain import point_terrain, terrain_effect
from assistant.games.ogre.rules.setup.choices import Setup
from assistant.games.ogre.rules.setup.lineup import build_lineup
from assistant.games.ogre.rules.setup.new_game import room_warnings
from assistant.games.ogre.rules.solo import default_bot
from tests.games.ogre.table import (
    GAME,
    SCENARIOS,
    Table,
    gev,
    godzilla,
    heavy_tank,
    objected,
    plain_board,
    scenario_data,
    start_state,
)

IN_REACTOR = (24, 8)
FORCE = {"heavy-tank": 6, "missile-tank": 4, "howitzer": 1, "gev": 2, "infantry": 6}


def box(west, north, east, south):
    return [[west, north], [east, north], [east, south], [west, south]]


def flooded(depth, **side):
    data = plain_board(terrain=[{"kind": "water", "points": box(0, 0, 48, depth)}])
    data["board"]["terrain"].append({"kind": "town", "points": box(0, 47.9, 0.1, 48)})
    data["sides"][1] |= {"force": FORCE, **side}
    return data


def warnings_of(data):
    return room_warnings(build_lineup(GAME.read_scenario(data), Setup()))


def misplaced(state):
    """Returns each model that is where it cannot be, or whose base overlaps a wall or a friend."""
    present = [model for model in state.models.values() if model.at and state.is_present(model)]
    models = [model for model in present if not getattr(model, "rides", None)]
    walls = shapely.union_all(
        [state.ground.outlines[key] for key, left in state.structure_points.items() if left]
    )
    for model in models:
        footing = point_terrain(state, model.at)
        base = shapely.Point(model.at) if model.id in state.monsters else map_facts.footprint(state, model)
        if walls.intersects(base) or (
            terrain_effect(state, model, footing.surface).is_barred and not footing.is_road
        ):
            yield model.id
    # A train's halves touch, and squads that get down stand where it is.
    for one, other in combinations([model for model in models if not state.is_train(model.id)], 2):
        is_near = one.side == other.side and math.dist(one.at, other.at) < 4
        if is_near and map_facts.footprint(state, one).intersects(map_facts.footprint(state, other)):
            yield one.id, other.id


@pytest.mark.parametrize("name", SCENARIOS)
def test_in_a_shipped_scenario_set_up_and_bots_use_legal_and_separate_places(name):
    start = start_state(scenario_data(name))
    bots = {side: BOTS[default_bot(start, side)] for side in start.scenario.teams}
    steps = islice(play_out(start, bots, dice_for(1, 0)), 200)
    for state in (start, *(each.state for each in steps if each.order.command.type == "move")):
        assert list(misplaced(state)) == []
    assert warnings_of(scenario_data(name)) == []


@pytest.mark.parametrize("how", ["auto", "by_hand"])
@pytest.mark.parametrize(
    "data",
    [
        flooded(14),
        flooded(11.2, force={"heavy-tank": 90}),
        flooded(0.1, zone=box(22.5, 7, 25.5, 9)),
        flooded(0.1, zone=box(5, 5, 7, 7), force={"mark-5": 2, "mark-3": 1, "infantry": 9}),
    ],
    ids=["under water", "a beach", "inside the reactor", "too small"],
)
def test_a_zone_without_room_is_widened_and_the_players_are_told(data, how):
    step = Step()
    state = GAME.start(GAME.read_scenario(data), {"deployment": how}, step)
    assert all(model.at for model in state.models.values())
    assert list(misplaced(state)) == []
    (warning,) = warnings_of(data)
    assert warning.startswith("Defenders: the set-up zone has no room")
    assert warning in [line.text for line in step.events]
    if how == "auto":
        assert Table(state).next_phase().moment == "godzilla move"


def test_the_widened_zone_still_has_a_limit():
    table = Table(start_state(flooded(14), deployment="auto")).do("place", to={"heavy-tank-1": (3, 14.2)})
    with objected("outside_zone"):
        table.do("place", to={"heavy-tank-1": (3, 30)})


def test_what_the_whole_board_has_no_place_for_is_left_off_the_map():
    state = start_state(flooded(48))
    assert {unit.kind for unit in state.units.values() if not unit.at} == {
        "heavy-tank",
        "missile-tank",
        "howitzer",
    }
    assert "left off the map" in warnings_of(flooded(48))[-1]


def test_a_model_that_the_scenario_puts_in_a_structure_or_the_sea_starts_beside_it():
    data = flooded(2, fixed=[{"kind": "howitzer", "at": [5, 1]}])
    data["sides"][0]["starts_at"] = IN_REACTOR
    table = Table(start_state(data, deployment="auto"))
    assert list(misplaced(table.state)) == []
    assert [warning.split(",")[0] for warning in warnings_of(data)] == [
        "Godzilla cannot start in Reactor",
        "Howitzer 1 cannot start in water",
    ]
    assert table.next_phase().moment == "godzilla move"


@pytest.mark.parametrize("model", [heavy_tank("H1", at=(24, 11)), godzilla(at=(24, 11)), heavy_tank("H1")])
@pytest.mark.parametrize("command", ["place", "move"])
def test_a_player_who_puts_a_model_in_a_structure_may_overrule_the_objection(model, command):
    table = Table().given(model, during=f"{model.side} move")
    with objected("impassable"):
        table.do(command, to={model.id: IN_REACTOR})
    assert table.do(command, to={model.id: IN_REACTOR}, anyway=["impassable"])[model.id].at == IN_REACTOR


def test_a_structure_bars_the_way_until_it_falls_and_a_model_inside_can_drive_out():
    table = Table().given(
        heavy_tank("H1", at=(21, 8)), heavy_tank("H2", at=IN_REACTOR), during="defenders move"
    )
    with objected("impassable"):
        table.move("H1", (27, 8))
    assert table.move("H2", (24, 11))["H2"].at == (24, 11)
    table.do("correct_structure", structure="reactor", points=0)
    assert table.do("place", to={"H1": IN_REACTOR})["H1"].at == IN_REACTOR


def test_a_drag_that_just_overshoots_stops_a_monster_at_the_wall_where_he_can_stomp():
    table = Table().given(godzilla(at=(24, 12)), during="godzilla move").move("godzilla", (24, 9), slack=0.5)
    assert table.godzilla.at == (24, 9.25)
    assert table.stomp("reactor").reactor == 52


def test_placing_in_water_is_questioned_only_for_what_cannot_be_there():
    table = Table(start_state(flooded(5), force={})).given(heavy_tank("H1"), gev("G1"))
    assert table.do("place", to={"G1": (3, 3)})["G1"].at == (3, 3)
    with objected("impassable"):
        table.do("place", to={"H1": (3, 3)})
