"""Tests seeded games between bots. No order may raise an objection, and each state is checked."""

import math

import pytest

from assistant.engine.dice import Dice
from assistant.engine.steps import Step, take_step
from assistant.games.ogre.bots import BOTS, next_order
from assistant.games.ogre.bots.order_text import order_text
from assistant.games.ogre.forecast.play_out import dice_for, is_finished, play_out
from assistant.games.ogre.rules.board.layout_styles import STYLES, generate_board
from assistant.games.ogre.rules.movement import movement
from tests.games.ogre.forecast.matches import BATTLES, usual_bots
from tests.games.ogre.invariants import ODD_ONES, as_stored, check
from tests.games.ogre.table import GAME, SCENARIOS, Table, scenario_data, start_state

MAX_STEPS = 2500


def play_checked(state, number, bots=None):
    """Plays a game, checking that each step replays the same and that a stored state gives the same order."""
    state, bots = as_stored(state), bots or usual_bots(state)
    for count, played in enumerate(play_out(state, bots, dice_for(6, number))):
        command = GAME.read_command(played.order.command.model_dump(mode="json"))
        assert take_step(GAME, state, command, Step(Dice(played.step.dice.used))) == played.state
        if count % 7 == 0:
            assert next_order(as_stored(state), bots) == played.order
        check(played.state, played.step)
        check_play(state, played)
        assert played.order.why
        assert not order_text(state, played.order).words.endswith("carry on.")
        assert count < MAX_STEPS
        state = played.state
    assert is_finished(state)
    return state


def check_play(before, played):
    """Checks the extra invariants that hold when no rule is overruled."""
    after = played.state
    assert after != before
    assert after.turn >= before.turn
    assert all(after.structure_points[key] <= points for key, points in before.structure_points.items())
    assert before.ruins.keys() <= after.ruins.keys()
    for key, was in before.models.items():
        now = after.model(key)
        assert was.is_active or not now.is_active
        if was.at != now.at and not getattr(was, "rides", None) and not before.entry_edge(was):
            assert was.side == before.side
            most = movement.move_left(before, was) + before.rules.movement.road_bonus
            assert math.dist(was.at, now.at) <= most + 0.05


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.long
def test_every_shipped_scenario_is_played_to_its_end(scenario):
    state = start_state(scenario_data(scenario))
    for number in range(2):
        play_checked(state, number)


@pytest.mark.parametrize("scenario", BATTLES)
def test_each_battle_reaches_its_verdict_before_time_runs_out(scenario):
    state = start_state(scenario_data(scenario))
    for played in play_out(state, usual_bots(state), dice_for(6, 0)):
        assert take_step(GAME, state, played.order.command, Step(Dice(played.step.dice.used))) == played.state
        assert not order_text(state, played.order).words.endswith("carry on.")
        state = played.state
    assert state.ending in ("decided", "called")


@pytest.mark.parametrize(("number", "scenario"), [*enumerate(BATTLES)])
@pytest.mark.long
def test_each_battle_is_played_on_a_table_of_another_size(number, scenario):
    width, height = ((24, 24), (36, 24), (72, 48))[number % 3]
    play_checked(start_state(scenario_data(scenario), table={"width": width, "height": height}), number)


@pytest.mark.parametrize(("number", "scenario"), [*enumerate(BATTLES)])
@pytest.mark.long
def test_each_battle_is_played_on_other_ground_with_odd_units_and_a_monster(number, scenario):
    data = scenario_data(scenario)
    size, style = (data["board"]["width"], data["board"]["height"]), [*STYLES][number % len(STYLES)]
    data["board"] = generate_board(number, *size, style).model_dump(mode="json")
    data["victory"]["turn_limit"] = 12
    odd = [*ODD_ONES, "truck", "missile-crawler", "mark-1", "militia", "engineers"]
    sides = {
        side["id"]: {"force": dict.fromkeys(odd[(number + place) % 2 :: 2], 1)}
        for place, side in enumerate(data["sides"])
    }
    if number % 3 == 0:
        sides[data["sides"][number % 2]["id"]]["more_monsters"] = ["karakuri"]
    play_checked(start_state(data, sides=sides, anyway=True), number)


@pytest.mark.parametrize("mind", ["smart", "dumb"])
def test_added_monsters_are_played_on_any_side(mind):
    data = scenario_data("tokyo")
    data["victory"]["turn_limit"] = 4
    table = Table(start_state(data, force={"heavy-tank": 2, "cruise-missile": 1}))
    table.do("add_models", kind="godzilla").do("add_models", kind="karakuri", side="defenders")
    table.do("place", to={"godzilla-2": [20, 24], "karakuri": [20, 21]}, anyway=["impassable"])
    bots, actors = dict.fromkeys(table.state.scenario.teams, BOTS[mind]), set()
    for played in play_out(table.state, bots, dice_for(6, 0)):
        command = played.order.command.model_dump()
        actors |= {command.get("monster"), *command.get("to", ()), *command.get("firers", ())}
    assert {"godzilla", "godzilla-2", "karakuri"} <= actors
    assert play_checked(table.state, 0, bots).ending


@pytest.mark.parametrize(("number", "style"), [*enumerate(STYLES)])
@pytest.mark.long
def test_every_kind_of_ground_and_of_unit(number, style):
    data = scenario_data("party-crasher")
    data["board"] = generate_board(number, 48, 48, style).model_dump(mode="json")
    data["victory"] = {"turn_limit": 12, "verdicts": [{"name": "Draw"}]}
    data["sides"][2]["monster"] = ("godzilla", "karakuri", "umibozu")[number % 3]
    data["victory"]["figures"] = [
        {"name": s["name"], "measure": "models", "of": s["id"]} for s in data["sides"]
    ]
    data["victory"]["verdicts"][:0] = [
        {"name": "Godzilla victory", "lost": ["Combine", "Paneurope"]},
        {"name": "Combine victory", "lost": ["Paneurope"]},
        {"name": "Paneurope victory", "lost": ["Combine"]},
    ]
    odd = dict.fromkeys(
        [*ODD_ONES, "truck", "missile-crawler", "cruise-missile", "doppelsoldner"][number % 2 :: 2], 1
    )
    state = start_state(data, sides={"combine": {"force": odd}}, anyway=True)
    mind = "dumb" if number % 2 else "smart"
    play_checked(state, number, usual_bots(state) | {"godzilla": BOTS[mind]})
