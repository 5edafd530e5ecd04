"""Tests that bots can take over from states that people leave, which bots alone would never reach."""

import math
from contextlib import suppress
from random import Random

import pytest
from pydantic import ValidationError

from assistant.engine.dice import Dice
from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.engine.steps import Step, take_step
from assistant.games.ogre.bots import BOTS, next_order, unplaced_models
from assistant.games.ogre.bots.order_text import order_text
from assistant.games.ogre.forecast.play_out import is_finished
from assistant.games.ogre.rules.movement.move_status import MoveStatus
from tests.games.ogre.bots.helpers import obey, obey_until, order_of
from tests.games.ogre.invariants import ODD_ONES
from tests.games.ogre.random_player import RandomPlayer
from tests.games.ogre.table import GAME, Table, cruise_missile, godzilla, howitzer, scenario_data, start_state

MAX_IN_A_PHASE = 150
GAMES = [
    ("tokyo-dumb", {}),
    ("party-crasher", {"sides": {"godzilla": {"force": {"mark-3": 1, "missile-crawler": 1}}}}),
    ("monster-fight", {}),
    ("tokyo-ogre", {"force": ODD_ONES | {"cruise-missile": 2, "infantry": 3}}),
]


def stepped(state, command, chance, anyway=()):
    return take_step(GAME, state, command, Step(Dice(roller=lambda: chance.randint(1, 6))), anyway)


def forced(state, fields, chance):
    """Applies a command, overruling objections, unless it would leave the bots nothing to play."""
    with suppress(Refusal, ValidationError):
        command = GAME.read_command(fields)
        try:
            after = stepped(state, command, chance)
        except ObjectionsRaised as stop:
            after = stepped(state, command, chance, [objection.code for objection in stop.objections])
        if not (after.ending or unplaced_models(after)):
            return after
    return state


def phase_played(state, chance, minds=("smart", "dumb")):
    """Has the bots play one phase. Any objection or refusal is raised."""
    bots = {
        side: BOTS[chance.choice(minds) if side in state.monsters else "smart"]
        for side in state.scenario.teams
    }
    moment = state.turn, state.side, state.phase
    for _ in range(MAX_IN_A_PHASE):
        if is_finished(state) or moment != (state.turn, state.side, state.phase):
            return state
        order = next_order(state, bots)
        assert order.why
        order_text(state, order)
        state = stepped(state, order.command, chance)
    raise AssertionError(f"{moment} never ends")


@pytest.mark.parametrize("seed", range(len(GAMES)))
def test_bots_take_over_from_random_states(seed):
    chance, (scenario, setup) = Random(seed), GAMES[seed]
    player, state = (
        RandomPlayer(chance, has_map=True),
        start_state(scenario_data(scenario), anyway=True, **setup),
    )
    for _ in range(15):
        for _ in range(8):
            state = forced(state, player.command(state), chance)
        if state.phase == "setup":
            state = forced(state, {"type": "next_phase"}, chance)
        after = phase_played(state, chance)
        state = state if after.ending else after


def test_a_smart_bot_finishes_a_berserk_fit(table):
    raging = godzilla(at=(24, 9.6), travel=MoveStatus(is_berserk=True, has_rolled_temper=True))
    table.given(raging, howitzer("HW1", at=(24, 35)), during="godzilla move")
    while table.moment == "godzilla move":
        obey(table)
    assert table.godzilla.at == (24, 15.6)


def test_a_monster_with_no_breath_has_no_shot_at_a_missile(table):
    table.do("set_rules", changes={"monsters": {"godzilla": {"breath_energy": 0}}})
    table.given(godzilla(body=20, at=(24, 30)), cruise_missile("CM")).launch("CM", at=(24, 30))
    assert order_of(table).command.type == "blast"


def test_units_that_have_yet_to_arrive_get_no_orders():
    scenario, setup = GAMES[1]
    table = Table(start_state(scenario_data(scenario), anyway=True, **setup)).during("godzilla move")
    assert order_of(table).command.type == "next_phase"


def test_a_dumb_monster_on_an_open_table_goes_for_the_enemy():
    data = scenario_data("open-table")
    data["sides"][0] |= {"monster": "godzilla", "force": {}}
    table = Table(start_state(data))
    move = obey_until(table, "move", "dumb")
    assert math.dist(move.to["west"], table["west"].at) > 1
    assert "nearest enemy" in order_of(table, "dumb").why


def test_monsters_who_cannot_wear_each_other_down_begin_no_overrun():
    table = Table(start_state(scenario_data("monster-fight")))
    table.do("set_rules", changes={"monsters": {kind: {"absorbs": 2} for kind in table.state.monsters}})
    state, chance = table.state, Random(0)
    while state.turn < 8 and not state.ending:
        state = phase_played(state, chance, ["smart"])
