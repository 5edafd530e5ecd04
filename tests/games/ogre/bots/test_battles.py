"""Tests how the bots play for scores, exits and objectives, with reinforcements, Ogres and trains."""

import math
from dataclasses import replace

import pytest

from assistant.games.ogre.bots import BOTS, next_order, solo_order
from assistant.games.ogre.bots.order_text import order_text
from assistant.games.ogre.forecast.play_out import dice_for, play_out
from assistant.games.ogre.rules.victory.score import scores
from tests.games.ogre.bots.helpers import obey, order_of
from tests.games.ogre.forecast.matches import usual_bots
from tests.games.ogre.table import Table, scenario_data, start_state

RIVER = {"kind": "water", "points": [[0, 19], [40, 19], [40, 21], [0, 21]]}
TOWN = {"kind": "town", "points": [[18, 10], [20, 10], [20, 12], [18, 12]]}
NORTHWARD = {"edges": ["north"], "prices": [{"until_turn": 10, "points": 8}]}


def bridge(x):
    return {"id": f"bridge-{x}", "name": f"Bridge {x}", "over": "river", "points": [[x, 18.5], [x, 21.5]]}


def scene(south, north, terrain=(), bridges=(), during="south move", rules=None, victory=None):
    """Starts a game that is won by score. Each side is a list of kinds with their places."""
    sides = [
        {"id": edge, "name": edge.title(), "edge": edge, "leaves_by": []}
        | {"fixed": [{"kind": kind, "at": at} for kind, at in units]}
        | (rules or {}).get(edge, {})
        for edge, units in (("south", south), ("north", north))
    ]
    board = {"width": 40, "height": 40, "terrain": list(terrain), "bridges": list(bridges)}
    data = {"game": "ogre", "title": "Scene", "summary": "A test.", "board": board, "sides": sides}
    data["victory"] = victory or {"by_score": True, "ends_with_a_side": True}
    return Table(start_state(data)).during(during)


def guarding(defenders, during="north fire", terrain=(), **ogre):
    """Starts a game in which a Mark III in the middle of the board is after a post to the north."""
    victory = {
        "figures": [{"name": "Post", "measure": "models", "of": "north", "kind": "command-post"}],
        "verdicts": [
            {"name": "Won", "winner": "south", "lost": ["Post"]},
            {"name": "Held", "winner": "north"},
        ],
    }
    north = [("command-post", (20, 1)), *defenders]
    table = scene([("mark-3", (20, 26))], north, terrain, during=during, victory=victory)
    table.state = table.state.with_model(replace(table["mark-3-1"], **ogre))
    return table


def parts(main=0, secondary=0, missile=0, ap=0):
    return {"main": main, "secondary": secondary, "missile": missile, "ap": ap}


def played(table):
    """Yields the state after each step of the rest of the game."""
    return (step.state for step in play_out(table.state, usual_bots(table.state), dice_for(1, 1)))


def runner(kind, bridges=(), at=(20, 26)):
    south = {"leaves_by": ["north"], "score": {"exits": NORTHWARD}}
    return scene([(kind, at)], [("truck", (1, 1))], [RIVER], bridges, rules={"south": south})


def test_a_tank_finds_the_bridge_that_still_stands_and_leaves_in_time():
    table = runner("heavy-tank", [bridge(20), bridge(33)])
    table.state = replace(table.state, ruins={"bridge-20": "rubble"})
    states = list(played(table))
    assert max(state.units["heavy-tank-1"].at[0] for state in states) > 32
    assert scores(states[-1])["south"] >= 8
    assert states[-1].units["heavy-tank-1"].exit.edge == "north"


def test_a_gev_needs_no_bridge():
    *_, end = played(runner("gev"))
    assert end.units["gev-1"].exit.turn <= 4


def test_a_runner_takes_the_road_for_its_bonus():
    road = {"kind": "road", "points": [[31, 0], [31, 40]]}
    south = {"leaves_by": ["north"], "score": {"exits": NORTHWARD}, "enters": "any_turn", "force": {"gev": 1}}
    table = scene([], [("truck", (1, 1))], [road], rules={"south": south})
    assert order_text(table.state, order_of(table)).words == "Bring on a GEV, by the south edge."
    obey(table)
    assert "enters by the south edge" in order_text(table.state, order_of(table)).words
    obey(table)
    assert table["gev-1"].at == pytest.approx((31, 30), abs=0.4)


def test_a_slow_tank_makes_for_where_a_runner_will_pass():
    south = {"leaves_by": ["north"], "score": {"exits": NORTHWARD}}
    table = scene([("gev", (10, 39))], [("heavy-tank", (24, 6))], during="north move", rules={"south": south})
    obey(table)
    x, y = table["heavy-tank-1"].at
    assert x < 19
    assert y < 9


@pytest.mark.parametrize(
    ("kills", "target"), [({"gev": 6}, "gev-1"), ({"missile-tank": 6}, "missile-tank-1")]
)
def test_it_fires_at_what_scores(kills, target):
    north = [("gev", (18, 18)), ("missile-tank", (22, 18))]
    table = scene(
        [("heavy-tank", (20, 20))], north, during="south fire", rules={"south": {"score": {"kills": kills}}}
    )
    assert order_of(table).command.target == target


def test_a_post_is_worth_more_than_a_tank_and_keeps_away_from_one():
    north = [("light-tank", (18, 18)), ("mobile-command-post", (22, 18))]
    table = scene([("heavy-tank", (20, 20))], north, during="south fire")
    assert order_of(table).command.target == "mobile-command-post-1"
    obey(table.during("north move"))
    assert math.dist(table["mobile-command-post-1"].at, (20, 20)) > 4.5


@pytest.mark.parametrize(("price", "kind"), [(8, "fire"), (0, "next_phase")])
def test_a_town_is_attacked_only_if_it_scores(price, kind):
    south = {"score": {"town_block": price}}
    table = scene(
        [("heavy-tank", (19, 15))],
        [("howitzer", (39, 39))],
        [TOWN],
        during="south fire",
        rules={"south": south},
    )
    assert order_of(table).command.type == kind


@pytest.mark.parametrize(("others", "kind"), [([], "next_phase"), ([bridge(33)], "fire")])
def test_raiders_spare_the_last_bridge_that_their_tanks_need(others, kind):
    rules = {"south": {"score": {"river_bridge": 8}}}
    table = scene(
        [("heavy-tank", (20, 15))], [("truck", (1, 1))], [RIVER], [bridge(20), *others], "south fire", rules
    )
    assert order_of(table).command.type == kind


@pytest.mark.parametrize(("start", "status"), [(40, "left"), (0, "active")])
def test_a_side_withdraws_when_that_secures_a_win(start, status):
    south = {"leaves_by": ["south"], "score": {"starts_with": start}}
    table = scene(
        [("heavy-tank", (20, 36))], [("heavy-tank", (x, 4)) for x in (18, 22)], rules={"south": south}
    )
    obey(table)
    assert table["heavy-tank-1"].status == status


@pytest.mark.parametrize("east", [1, -1])
def test_infantry_fight_from_the_woods(east):
    corners = [[20 + east * far, y] for far, y in ((0.2, 20), (4, 20), (4, 24), (0.2, 24))]
    table = scene(
        [("infantry", (20, 23))], [("light-tank", (20, 20))], [{"kind": "woods", "points": corners}]
    )
    obey(table)
    x, y = table["infantry-1"].at
    assert east * (x - 20) > 0.2
    assert math.dist((x, y), (20, 20)) < 2


def test_only_a_game_between_bots_is_called_when_the_sides_cannot_meet():
    table = scene([("heavy-tank", (20, 22))], [("howitzer", (20, 1))], [RIVER])
    *_, end = played(table)
    assert (end.ending, end.turn <= 3) == ("called", True)
    assert next_order(replace(end, ending=None), {end.side: BOTS["smart"]}).command.type == "next_phase"


def test_an_escort_leaves_once_its_ogre_and_the_post_are_gone():
    table = Table(start_state(scenario_data("gev-escort"))).do("reinforce")
    for unit in ("mark-3-1", "hardened-command-post-1"):
        table.do("correct_unit", unit=unit, status="destroyed")
    *_, end = played(table)
    assert (end.ending, end.turn) == ("decided", 1)


@pytest.mark.parametrize(
    ("left", "target"),
    [
        (parts(1, 4, 0, 8), "main"),
        (parts(0, 4, 1, 8), "missile"),
        (parts(0, 4, 0, 8), "secondary"),
        (parts(ap=8), "treads"),
    ],
)
def test_an_ogres_big_guns_go_first_and_then_its_treads(left, target):
    table = guarding(
        [("heavy-tank", (17, 26)), ("missile-tank", (23, 26)), ("light-tank", (20, 23))], parts=left
    )
    command = order_of(table).command
    assert command.target == f"mark-3-1/{target}"
    assert (len(command.firers) == 3 and command.one_by_one) == (target == "treads")


def test_a_lone_tank_waits_for_the_rest():
    rest = [("heavy-tank", (x, 3)) for x in (14, 16, 18, 22, 24)]
    table = guarding([("heavy-tank", (20, 14)), *rest], "north move")
    obey(table)
    assert math.dist(table["heavy-tank-1"].at, (20, 26)) > 10


def test_a_gev_fires_at_an_ogre_and_gets_out_of_reach_of_its_ap_and_secondaries():
    table = guarding([("gev", (20, 15))], "north move", parts=parts(secondary=1), treads=30)
    kinds = [obey(table).type, obey(table).type, obey(table, roll=1).type, obey(table).type, obey(table).type]
    assert kinds == ["move", "next_phase", "fire", "next_phase", "move"]
    assert math.dist(table["gev-1"].at, (20, 26)) > 4 + 4


def test_a_tank_goes_round_a_ridge_and_not_up_to_it():
    ridge = {"kind": "ridge", "points": [[16, 20], [26, 20]]}
    table = guarding([("heavy-tank", (20, 18))], "north move", [ridge], parts=parts(ap=1), treads=0)
    obey(table)
    assert table["heavy-tank-1"].at[0] < 16


def test_an_ogre_with_no_guns_rams_the_post():
    table = guarding([], "south move", parts=parts(), at=(20, 4))
    assert any(not state.units["command-post-1"].is_active for state in played(table) if state.turn == 1)


def test_a_defending_ogre_goes_out_to_fight():
    table = Table(start_state(scenario_data("ogre-defending"))).during("defenders move")
    assert any(table[unit].treads for unit in order_of(table).command.to)


def train(raiders):
    data = scenario_data("train")
    data["sides"][0]["force"], data["sides"][1]["force"] = {}, {}
    data["sides"][1]["fixed"] = [{"kind": kind, "at": at} for kind, at in raiders]
    return Table(start_state(data))


def test_a_train_on_a_clear_line_gathers_speed_and_leaves():
    *_, end = played(train([("command-post", (45, 45))]))
    assert (end.units["train-1"].exit.turn, scores(end)["escort"]) == (4, 50)


def test_raiders_cut_the_rails_ahead_of_the_train():
    states = played(train([("truck", (45, 45)), ("light-tank", (40, 20))]))
    assert next(state for state in states if state.cuts).turn == 1


def test_a_train_stops_short_of_a_cut_and_goes_on_when_its_squads_have_mended_it():
    table = train([("command-post", (45, 45))])
    table.state = table.state.with_cut((25, 15))
    *_, end = played(table)
    assert (end.cuts, end.units["train-1"].status, scores(end)["raiders"]) == ((), "left", 0)


@pytest.mark.parametrize(
    ("scenario", "side", "words"),
    [
        ("ogre-duel", "south", "Roll to see who moves first."),
        ("raid", "defenders", "Roll for reinforcements, which enter by a road in the north."),
    ],
)
def test_the_opening_rolls_have_words(scenario, side, words):
    state = Table(start_state(scenario_data(scenario), bots={side: "smart"})).during(f"{side} recovery").state
    assert order_text(state, solo_order(state)).words == words
