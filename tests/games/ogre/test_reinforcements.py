"""Tests how forces enter the board: at set-up, by an edge, and as reinforcements (OB-7 to OB-14)."""

import math
from itertools import combinations

import pytest
from pydantic import ValidationError

from assistant.engine.models import fault_messages
from assistant.games.ogre.rules.board.terrain import point_terrain
from assistant.games.ogre.rules.ogre_status import attack_strength
from assistant.games.ogre.rules.setup.reinforce import reserve_in_words
from tests.games.ogre.battles import battle, destroy, ids, on_turn, score
from tests.games.ogre.table import objected, refused, rolls_asked


def with_reinforcements(*plans):
    return lambda data: data["sides"][0].update(reinforcements=list(plans))


def test_ob_8_the_ogre_enters_from_any_point_of_its_edge_but_only_once():
    game = battle("mark-3-attack", tracking="map").move("mark-3-1", [3, 41])
    assert (game["mark-3-1"].at, game["mark-3-1"].moved) == ((3, 41), 3)
    with objected("too_far"):
        game.move("mark-3-1", [27, 43])


@pytest.mark.parametrize("name", ["mark-3-attack", "mark-5-attack", "gev-escort", "ogre-defending"])
def test_ob_8_the_tablet_keeps_to_the_forward_strength(name):
    state = battle(name, tracking="map").state
    defenders = [unit for unit in state.units.values() if unit.side == "defenders"]
    forward = sum(attack_strength(state.rules, unit) for unit in defenders if unit.at[1] > 16)
    assert forward <= state.scenario.side("defenders").forward_limit.strength
    assert max(unit.at[1] for unit in defenders) <= 32


def test_ob_8_too_much_strength_forward_is_objected_to_but_the_post_may_stand_anywhere():
    game = battle("mark-3-attack", tracking="map", deployment="auto").do(
        "place", to={"command-post-1": [2, 38]}
    )
    with objected("outside_zone"):
        game.do("place", to={ids(game, "defenders", "infantry")[0]: [4, 38]})
    game.do("place", to={unit: [1, 17 + 2 * n] for n, unit in enumerate(ids(game, "defenders", "infantry"))})
    with objected("too_strong_forward"):
        game.next_phase()


def test_ob_9_the_escort_enters_on_any_turns_a_few_at_a_time():
    game = battle("gev-escort").do("reinforce", force={"GEV": 1})
    assert game.said("chore") == ["Bring on a GEV, by the south edge."]
    with refused("bad_number"):
        game.do("reinforce", force={"gev": 4})
    with objected("wrong_phase"):
        game.during("defenders move").do("reinforce", side="ogre")
    on_turn(game, 5, "ogre").do("reinforce")
    assert (len(ids(game, "ogre", "gev")), game.view["reserves"][0]["waiting"]) == (4, {})
    with refused("no_reserves"):
        game.do("reinforce")


def test_ob_9_reinforcements_on_the_map_have_their_whole_move_from_any_point_of_the_edge():
    game = battle("gev-escort", tracking="map").do("reinforce")
    first, second, *_ = escort = ids(game, "ogre", "gev")
    assert {game[unit].at[1] for unit in escort} == {44}
    assert min(math.dist(game[one].at, game[other].at) for one, other in combinations(escort, 2)) > 1
    assert game.move(first, [28, 36])[first].moved == 8
    game.play_until("defenders move").play_until("ogre move")
    with objected("too_far"):
        game.move(second, [1, 43])


def test_ob_10_a_die_chooses_who_starts():
    for die, first in ((3, "south"), (4, "north")):
        game = battle("ogre-duel")
        with objected("recovery_owed"):
            game.do("move_on", side="south", phase="fire")
        assert (game.do("roll_to_start", roll=die).moment, game.state.turn) == (f"{first} move", 1)
        with refused("no_roll_to_start"):
            game.do("roll_to_start", roll=1)


def test_ob_12_a_force_that_enters_on_any_turns_starts_off_the_board_and_counts_as_in_play():
    game = battle("breakthrough", force={"gev": 3, "heavy-tank": 1})
    assert (game.moment, ids(game, "attackers"), game.state.ending) == ("attackers move", [], None)
    assert game.view["reserves"][0]["waiting"] == {"heavy-tank": 1, "gev": 3}
    destroy(game.do("reinforce", force={"gev": 3}), "attackers")
    assert (game.state.ending, score(game)["defenders"]) == (None, 18)
    destroy(game.do("reinforce"), "attackers")
    assert game.state.ending == "decided"


@pytest.mark.parametrize("tracking", ["tally", "map"])
def test_ob_12_a_platoon_of_militia_appears_in_a_town_once_a_turn_and_is_idle_in_it(tracking):
    game = (
        battle("breakthrough", tracking=tracking).do("reinforce").play_until("defenders move").do("reinforce")
    )
    platoon = ids(game, "defenders", "militia")
    assert sum(game[unit].squads for unit in platoon) == 3
    for unit in map(game.__getitem__, platoon):
        assert (point_terrain(game.state, unit.at).surface if unit.at else unit.stated_terrain) == "town"
        assert (unit.travel.is_held, unit.fired) == (True, unit.squads)
    with objected("not_due"):
        game.do("reinforce")
    game.play_until("defenders move").do("reinforce")
    assert (game[platoon[0]].travel.is_held, game[platoon[0]].fired) == (False, 0)
    game.do("correct_blocks", blocks=list(game.state.ground.town), condition="rubble")
    with objected("no_town"):
        game.play_until("defenders move").do("reinforce")


@pytest.mark.parametrize(
    ("die", "kinds"),
    [
        (1, ["heavy-tank"]),
        (2, ["heavy-tank"]),
        (3, ["missile-tank"]),
        (4, ["gev"]),
        (5, ["light-tank"] * 2),
        (6, ["mobile-howitzer"]),
    ],
)
def test_ob_13_each_turn_the_defender_rolls_for_a_unit_that_enters_by_a_northern_road(die, kinds):
    game = battle("raid", tracking="map").play_until("defenders recovery")
    had = set(game.state.units)
    new = [unit for key, unit in game.do("reinforce", roll=die).state.units.items() if key not in had]
    assert ([unit.kind for unit in new], game.moment) == (kinds, "defenders move")
    assert all(unit.at[1] <= 3 and point_terrain(game.state, unit.at).is_road for unit in new)
    assert game.play_until("defenders recovery").state.turn == 2


def test_ob_13_tally_does_not_pass_over_the_roll_and_recovery_follows_it():
    game = battle("raid")
    game.do("correct_unit", unit=ids(game, "defenders", "heavy-tank")[0], disabled_until="on_a_roll")
    with objected("recovery_owed"):
        game.do("move_on", side="defenders", phase="fire")
    (roll,) = rolls_asked(game.do("move_on", side="defenders").do, "reinforce")
    assert [face.caption for face in roll.faces][3:5] == ["GEV", "2 Light"]
    assert game.do("reinforce", roll=1).moment == "defenders recovery"
    assert game.do("recover", roll=1).moment == "defenders move"


def test_ob_14_each_mark_3_comes_on_its_sides_fourth_turn():
    game = on_turn(battle("ceasefire-collapse", tracking="map"), 3, "west")
    with objected("not_due"):
        game.do("reinforce")
    game.play_until("west recovery").do("reinforce").play_until("east recovery").do("reinforce")
    assert game.state.turn == 4
    assert [game[ids(game, side, "mark-3")[0]].at[0] for side in ("west", "east")] == [0, 30]


def test_a_roll_that_is_made_once_goes_on_until_something_comes():
    plan = {"when": "by_roll", "turn": 2, "once": True, "rolls": [{}, {}, {}, {}, {"gev": 2}, {"gev": 2}]}
    game = battle("open-table", with_reinforcements(plan), force={"heavy-tank": 1})
    assert reserve_in_words(game.state, game.state.reserves[0]).startswith(
        "By a roll in each turn from turn 2, until something comes, by the west edge: 1: nothing;"
    )
    assert not ids(game.play_until("west recovery").do("reinforce", roll=4), "west", "gev")
    assert len(ids(game.play_until("west recovery").do("reinforce", roll=5), "west", "gev")) == 2
    assert game.do("move_on", side="west").moment == "west move"


def test_a_side_that_enters_on_turn_1_but_moves_second_cannot_be_shot_before_then():
    game = battle("open-table", lambda data: data["sides"][1].update(enters="turn_1"))
    assert not ids(game, "east")
    assert ids(game.play_until("east recovery").do("reinforce"), "east")


def test_reinforcements_get_positions_when_every_side_starts_off_the_board():
    def both_wait(data):
        for side in data["sides"]:
            side["enters"] = "any_turn"

    game = battle("open-table", both_wait, tracking="map").do("reinforce")
    assert game.state.units
    assert all(unit.at for unit in game.state.units.values())


def test_in_sheets_an_ogre_can_be_brought_on_whatever_the_turn():
    assert ids(battle("ceasefire-collapse", tracking="sheets").do("reinforce", side="East"), "east", "mark-3")


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ({"turn": 3}, "force: needs at least one unit"),
        ({"force": {"Heavy Tnak": 1}}, "force.Heavy Tnak: there is no kind of unit"),
        (
            {"when": "by_roll", "rolls": [{"gev": 1}]},
            "rolls: needs a force for each face of the die, but has 1",
        ),
        ({"rolls": [{"gev": 1}] * 6}, "rolls: is only for reinforcements with when = “by_roll”"),
    ],
)
def test_a_fault_in_reinforcements_is_named_with_its_place(plan, message):
    with pytest.raises(ValidationError) as error:
        battle("open-table", with_reinforcements(plan))
    assert fault_messages(error.value)[0].startswith(f"sides[0].reinforcements[0].{message}")
