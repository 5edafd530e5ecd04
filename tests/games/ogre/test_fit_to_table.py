"""Tests fitting a scenario to the players' table and town."""

import random
import re
from collections import Counter
from functools import cache

import pytest
import shapely
from pydantic import ValidationError

from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.board.shapes import BoardGeometry, piece_shape
from assistant.games.ogre.rules.setup.choices import Setup
from assistant.games.ogre.rules.setup.deployment import outside_zone
from assistant.games.ogre.rules.setup.fit_to_table import OwnTable, fit_to_table
from assistant.games.ogre.rules.setup.forward_limit import forward_objections
from assistant.games.ogre.rules.setup.lineup import build_lineup
from assistant.games.ogre.rules.setup.new_game import room_warnings
from assistant.games.ogre.rules.victory.verdict import verdict_of
from assistant.geometry.plane import EDGES
from tests.games.ogre.table import GAME, SCENARIOS, scenario_data, start_state


@cache
def shipped(name):
    return GAME.read_scenario(scenario_data(name))


def fit(scenario, width=None, height=None, blocks=None, size=2):
    scenario = shipped(scenario) if isinstance(scenario, str) else scenario
    return fit_to_table(scenario, OwnTable(width=width, height=height, town_blocks=blocks), size)


def shapes(board, *kinds):
    return [piece_shape(piece) for piece in board.terrain if piece.kind in kinds]


def edges_reached(board, kind):
    """Lists, for each line of a kind, the edges that its two ends are on."""
    ends = [(each.points[0], each.points[-1]) for each in board.terrain if each.kind == kind]
    return [[edge for edge in EDGES for at in pair if board.bounds.depth(edge, at) < 0.01] for pair in ends]


def lengths_told(scenario):
    return {float(found) for found in re.findall(r"([\d.]+)″", " ".join(scenario.briefing))}


@pytest.mark.parametrize("name", SCENARIOS)
def test_any_table_gets_a_sound_board_with_nothing_more_on_it(name):
    rng, before = random.Random(name), shipped(name)
    old, has_town = before.board, bool(shapes(before.board, "town"))
    usual_depths = {side.zone for side in before.sides}
    sizes = [(24, 24), (72, 48), *((rng.uniform(24, 60), rng.uniform(30, 120)) for _ in range(3))]
    for sides, blocks in zip(sizes, (0, 1, *rng.sample(range(2, 60), 3)), strict=True):
        size = rng.choice([2, 2, 1.5, 2.54])
        after = fit(before, *sides, blocks, size).scenario
        board = after.board
        assert sorted((board.width, board.height)) == sorted(sides)
        assert len(BoardGeometry(board, size).town) == blocks * has_town
        kinds, usual = (Counter(piece.kind for piece in each.terrain) for each in (board, old))
        assert (kinds - usual, {*(usual - kinds)} - {"town"}) == (Counter(), set())
        loose = ("woods", "hill", "swamp", "crater", "rubble")
        for new, was in zip(shapes(board, *loose), shapes(old, *loose), strict=True):
            assert new.area <= was.area * 1.01
        for kind in ("road", "rail", "stream"):
            assert edges_reached(board, kind) == edges_reached(old, kind)
        water, wet = (shapely.union_all(shapes(board, *of)) for of in (["water"], ["water", "stream"]))
        for bridge in board.bridges:
            assert shapely.LineString(bridge.points).intersects(wet)
            assert not any(shapely.intersects_xy(water, *end) for end in bridge.points)
            roads = shapely.union_all(shapes(board, "road", "rail"))
            assert roads.distance(shapely.LineString(bridge.points).centroid) < 0.5
        built = [*shapes(board, "town"), *(shapely.Polygon(each.outline) for each in board.structures)]
        assert shapely.union_all(built).area == pytest.approx(sum(shape.area for shape in built), abs=0.2)
        assert shapely.union_all(built).intersection(water).area < 0.2
        assert [each.id for each in board.structures] == [each.id for each in old.structures]
        limits = [(side.forward_limit.rear_zone, side.zone) for side in after.sides if side.forward_limit]
        assert all(0 < rear < zone for rear, zone in limits)
        depths = {side.zone for side in after.sides} | {rear for rear, _ in limits}
        is_warned = "another size" in after.briefing[1]
        assert lengths_told(after) <= depths or (is_warned and lengths_told(before) - usual_depths)


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_forces_are_set_up_legally_on_a_common_table(name):
    width, height = random.Random(name).choice([(36, 36), (60, 36), (72, 48)])
    table = {"width": width, "height": height, "town_blocks": 12}
    state = start_state(scenario_data(name), table=table, deployment="auto")
    assert (outside_zone(state), list(forward_objections(state))) == ([], [])
    assert room_warnings(build_lineup(shipped(name), Setup(table=table))) == []
    assert GAME.unpack(GAME.pack(state)).ground.town.keys() == state.ground.town.keys()


def test_the_scenarios_own_table_changes_nothing():
    for fitted in (fit("tokyo"), fit("tokyo", 48, 48, 72)):
        assert (fitted.scenario, fitted.note) == (shipped("tokyo"), "")
    assert fit("mark-3-attack", 44, 30, 12).scenario == shipped("mark-3-attack")


@pytest.mark.parametrize(
    ("sides", "board", "zone", "rear", "words"),
    [
        ((48, 72), (72, 48), 36, 20, "long edges north and south. The sides start as far apart as usual"),
        ((36, 36), (36, 36), 24, 12, "as far apart as usual, from shallower set-up zones"),
        ((24, 24), (24, 24), 17.5, 9, "46% closer than usual"),
    ],
)
def test_the_zones_take_up_the_difference_before_the_ground_between_the_sides(
    sides, board, zone, rear, words
):
    fitted = fit("mark-3-attack", *sides)
    scenario, defenders = fitted.scenario, fitted.scenario.side("defenders")
    assert (scenario.board.width, scenario.board.height) == board
    assert (defenders.zone, defenders.forward_limit.rear_zone) == (zone, rear)
    assert words in fitted.note == scenario.briefing[0]
    assert f"within {zone}″ of the north edge. Beyond {rear}″ they may" in (" ".join(scenario.briefing))


def test_a_longer_table_leaves_the_objective_as_far_from_the_attacker():
    boards = (shipped("tokyo").board, fit("tokyo", 60, 60).scenario.board)
    assert [each.height - each.structures[0].outline[2][1] for each in boards] == pytest.approx([38.8, 38.8])


def test_the_train_starts_on_its_rails():
    state = start_state(scenario_data("train"), table={"width": 60, "height": 36})
    halves = [shapely.Point(unit.at) for unit in state.units.values() if unit.kind == "train"]
    assert [state.ground.lines("rail")[0].distance(at) < 0.01 for at in halves] == [True, True]


def test_the_board_is_turned_to_keep_the_distance_between_the_sides():
    for name, size in (("ceasefire-collapse", (36, 60)), ("open-table", (60, 36)), ("tokyo", (36, 60))):
        board = fit(name, 60, 36).scenario.board
        assert (board.width, board.height) == size


def test_a_larger_table_has_the_same_town_and_a_smaller_one_has_less():
    counts = [
        len(BoardGeometry(fit("tokyo", *sides).scenario.board, 2).town) for sides in ((72, 48), (24, 24))
    ]
    assert counts == [72, 18]


def test_with_no_town_the_other_objectives_decide():
    state = start_state(scenario_data("tokyo"), table={"town_blocks": 0}, tracking="tally")
    victory = state.scenario.victory
    assert verdict_of(state).name == "Overwhelming defence victory"
    assert victory.verdict({"Godzilla"}) == "Decisive Godzilla victory"
    assert (victory.unopposed, "There is no town" in state.scenario.briefing[0]) == (("Reactor",), True)


def test_a_town_that_is_the_only_objective_is_scaled_or_leaves_no_verdict():
    victory = {
        "figures": [{"name": "Town", "measure": "town", "at_least": 36}],
        "verdicts": [{"name": "Saved", "kept": ["Town"]}, {"name": "Flattened"}],
    }
    scenario = GAME.read_scenario(scenario_data("tokyo") | {"victory": victory})
    assert fit(scenario, blocks=9).scenario.victory.figures[0].at_least == 5
    assert fit(scenario, blocks=0).scenario.victory is None
    assert "no verdict" in fit(scenario, blocks=0).note


def test_with_no_town_its_militia_enter_by_their_edge():
    ways = [fit("breakthrough", blocks=n).scenario.side("defenders").reinforcements[0].enters for n in (0, 1)]
    assert ways == ["edge", "town"]


def test_a_distance_that_is_not_a_zones_is_left_alone_and_warned_of():
    scenario = GAME.read_scenario(scenario_data("tokyo") | {"briefing": ["Stay 12″ back, and 5″ apart."]})
    assert fit(scenario, 60, 60).scenario.briefing[1:] == (
        "Some distances below were written for a table of another size.",
        "On yours, Defenders may set up within 24″ of the north edge.",
        "Stay 12″ back, and 5″ apart.",
    )


def test_a_drawn_zone_and_fixed_models_move_with_the_board():
    data = scenario_data("ogre-attack")
    data["sides"][1]["zone"] = [[0, 0], [30, 0], [15, 26]]
    side = fit(GAME.read_scenario(data), 60, 44).scenario.side("defenders")
    assert (side.zone, side.fixed[0].at) == (((0, 0), (60, 0), (30, 26)), (30, 3))


def test_a_table_that_cannot_be_is_refused_with_its_cause():
    with pytest.raises(Refusal, match=r"has room for \d+ town blocks, not 400"):
        fit("tokyo", 24, 24, 400)
    with pytest.raises(ValidationError, match="a table has two sides"):
        OwnTable(width=48)
