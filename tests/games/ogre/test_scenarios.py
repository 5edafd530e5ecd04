"""Tests the shipped boards, and what a scenario file may say."""

import pytest
import shapely
from pydantic import ValidationError

from assistant.engine.models import fault_messages
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.games.ogre.rules.setup.forces import price_force
from tests.games.ogre.table import GAME, Table, scenario_data, start_state

TOKYOS = ["tokyo", "tokyo-dumb", "tokyo-ogre"]
OURS = ["monster-hunt", "duel-redux", "party-crasher", "ogre-attack", "monster-fight", "open-table"]


@pytest.fixture(params=TOKYOS)
def game(request):
    return start_state(scenario_data(request.param))


def area_of(game, kind):
    return shapely.union_all([shape for piece, shape in game.ground.pieces if piece == kind])


def changed(name, place, value):
    data = part = scenario_data(name)
    for key in place[:-1]:
        part = part[key]
    part[place[-1]] = value
    return data


def test_gz_30_a_town_6_inches_deep_runs_along_a_48_inch_board(game):
    board = game.scenario.board
    assert min(board.width, board.height) >= 48
    assert area_of(game, "town").covers(shapely.box(0, 0, board.width, 6))
    assert [side.edge for side in game.scenario.sides] == ["south", "north"]


def test_gz_30_the_one_structure_is_a_reactor_and_no_building_is_over_12_inches_out(game):
    ground = game.ground
    assert [(each.is_reactor, each.structure_points) for each in ground.structures.values()] == [(True, 60)]
    assert max(ground.outlines[each].bounds[3] for each in (*ground.town, *ground.structures)) <= 12


def test_gz_30_the_rest_is_a_mix_of_streams_woods_hills_and_open_ground(game):
    """A stream is counted with the 2″ on each of its banks."""
    rest = shapely.box(0, 6, 48, 48)
    features = [area_of(game, "woods"), area_of(game, "hill"), area_of(game, "stream").buffer(2)]
    shares = [area.intersection(rest).area / rest.area for area in features]
    assert min(shares) > 0.1
    assert max(shares) < 1.5 * min(shares)
    assert 0.2 < rest.difference(shapely.union_all(features)).area / rest.area < 0.6


def test_only_the_140_point_game_shows_the_dumb_orders():
    assert [scenario_data(name).get("reminder_rule") for name in TOKYOS] == [None, "GZ-29", None]


def test_gz_33_each_scenario_has_a_board_of_its_own():
    assert len({str(scenario_data(name)["board"]) for name in TOKYOS + OURS}) == 9


@pytest.mark.parametrize("name", TOKYOS + OURS)
def test_gz_33_a_ready_made_force_spends_its_budget_and_the_briefing_says_what_is_ours(name):
    scenario = GAME.read_scenario(scenario_data(name))
    assert "are ours" in scenario.briefing[-1]
    for side in scenario.sides:
        bill = price_force(standard_rulebook(), side, side.force, side.budget)
        assert (bill.points, list(bill.objections())) == (side.budget, [])


@pytest.mark.parametrize("name", TOKYOS + OURS)
def test_a_road_crosses_water_only_by_a_bridge_and_each_bridge_has_both(name):
    game = start_state(scenario_data(name), deployment="none")
    wet = shapely.union_all([area_of(game, "water"), area_of(game, "stream")])
    crossings = area_of(game, "road").intersection(wet)
    spans = [game.ground.outlines[bridge] for bridge in game.ground.bridges]
    assert crossings.difference(shapely.union_all(spans)).is_empty
    assert all(span.intersects(crossings) for span in spans)


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        ("Heavy Tank", "heavy-tank"),
        (" heavy_tank ", "heavy-tank"),
        ("Mark V", "mark-5"),
        ("mark 5", "mark-5"),
        ("MARK III-B", "mark-3b"),
        ("Mark IV", "mark-4"),
        ("Superheavy tank", "superheavy"),
        ("GEV PC", "gev-pc"),
    ],
)
def test_a_kind_of_unit_may_be_typed_in_any_case_and_with_spaces(typed, kind):
    typed_so, clean = (changed("tokyo", ("sides", 1, "force"), {key: 2}) for key in (typed, kind))
    assert GAME.read_scenario(typed_so).packed == GAME.read_scenario(clean).packed


def test_gz_34_a_scenarios_own_monster_joins_the_games_rules():
    data = changed("tokyo", ("sides", 0, "monster"), "GIANT CRAB")
    crab = standard_rulebook().monsters["godzilla"].model_dump() | {"name": "Giant crab", "body": 25}
    table = Table(start_state(data | {"monsters": {"crab": crab}})).next_phase()
    assert (table.state.name("godzilla"), table.godzilla.kind, table.sheet) == (
        "Giant crab",
        "crab",
        (25, 60),
    )


FIGURE, BOW_TIE = ("victory", "figures"), [[0, 0], [4, 4], [4, 0], [0, 4]]


@pytest.mark.parametrize(
    ("place", "value", "told", "cause"),
    [
        (("board", "width"), 40, "board", "off the board"),
        (("board", "terrain", 0, "points"), BOW_TIE, "board.terrain[0]", "cross"),
        (("sides", 0, "monster"), "Godzila", "sides[0].monster", "the nearest is “godzilla”"),
        (("sides", 0, "id"), "reactor", "sides[0].id", "the same id"),
        (("sides", 0, "id"), "gev-1", "sides[0].id", "kept for a unit"),
        (("sides", 0, "id"), "woods-AB12", "sides[0].id", "or a block"),
        (("sides", 0, "id"), "a/b", "sides[0].id", "has a “/”"),
        (("sides", 0, "starts_at"), [24, 49], "sides[0].starts_at", "off the board"),
        (("sides", 1, "energy"), 5, "sides[1].energy", "no monster"),
        (("sides", 1, "arrives"), 2, "sides[1].arrives", "a monster alone"),
        (("sides", 1, "zone"), BOW_TIE, "sides[1].zone", "cross"),
        (("sides", 1, "zone"), float("nan"), "sides[1].zone", ""),
        (("sides", 1, "zone"), [[0, 0], [50, 0], [0, 4]], "sides[1].zone[1]", "off the board"),
        (("sides", 1, "force"), {"Hevy Tank": 1}, "sides[1].force.Hevy Tank", "the nearest is “heavy-tank”"),
        (("sides", 1, "force"), {"gev": 1, "GEV": 2}, "sides[1].force.GEV", "listed twice"),
        (("sides", 1, "force"), {"gev": 1000, "truck": 1000}, "sides", "2,001 models"),
        (("sides", 1, "fixed"), [{"kind": "Howitzer", "at": [-1, 3]}], "sides[1].fixed[0].at", "off the"),
        (
            ("sides", 1, "fixed"),
            [{"kind": "cruise-missile", "at": [1, 3]}],
            "sides[1].fixed[0].kind",
            "stand",
        ),
        ((*FIGURE, 2, "of"), "defender", "victory.figures[2].of", "the nearest is “defenders”"),
        ((*FIGURE, 0, "of"), "tower", "victory.figures[0].of", "no structure “tower”"),
        ((*FIGURE, 1, "of"), "reactor", "victory.figures[1].of", "takes no id"),
        ((*FIGURE, 1, "measure"), "force", "victory.figures[1].of", "needs the id of a side"),
        ((*FIGURE, 2, "kind"), "gev", "victory.figures[2].kind", "does not count models"),
        ((*FIGURE, 3, "of"), "defenders", "victory.figures[3].of", "has no monster"),
        ((*FIGURE, 3, "name"), "Town", "victory.figures[3].name", "two objectives"),
        (("victory", "verdicts", 0, "name"), "Rout", "victory.verdicts[0].name", "no rung"),
        (("victory", "verdicts", 0, "kept"), ["Twon"], "victory.verdicts[0].kept", "the nearest is “Town”"),
        (("victory", "verdicts", 0, "lost"), ["Town"], "victory.verdicts[0]", "both kept and lost"),
        (("victory", "verdicts", 5, "kept"), ["Town"], "victory.verdicts", "Reactor kept, Town lost"),
        (("victory", "ends"), [{}], "victory.ends[0]", "needs an objective"),
        (("victory", "ladder"), [], "victory.ladder", "need a ladder"),
        (("reminder_rule",), "GZ-99", "reminder_rule", "no rule “GZ-99”"),
    ],
)
def test_a_fault_in_a_scenario_names_its_place_and_cause(place, value, told, cause):
    with pytest.raises(ValidationError) as stop:
        GAME.read_scenario(changed("tokyo", place, value))
    fault = fault_messages(stop.value)[0]
    assert fault.startswith(told)
    assert cause in fault


def test_somebody_must_have_an_enemy():
    data = scenario_data()
    for side in data["sides"]:
        side["team"] = "friends"
    with pytest.raises(ValidationError, match="nobody has an enemy"):
        GAME.read_scenario(data)
