"""Tests that a game of format 1 gains its squads fielded and, for shipped verdicts, their winners."""

import json
from dataclasses import replace

import pytest

from assistant.games.ogre.rules.victory.side_goals import goals_of
from tests.games.ogre.table import GAME, scenario_data, start_state
from tests.games.ogre.test_scenarios import OURS, TOKYOS


def in_format_1(state):
    packed = GAME.pack(replace(state, squads_fielded={}))
    scenario = json.loads(packed.parts["scenario"])
    for verdict in (scenario["victory"] or {}).get("verdicts", ()):
        verdict["winner"] = None
    return replace(packed, version=1, parts={**packed.parts, "scenario": json.dumps(scenario).encode()})


@pytest.mark.parametrize("name", TOKYOS + OURS)
def test_a_shipped_scenarios_game_opens_as_it_would_start_today(name):
    state = start_state(scenario_data(name), deployment="none")
    assert not goals_of(state.scenario).unstated
    assert GAME.unpack(in_format_1(state)) == state


def test_so_does_one_with_another_monster_and_squads_lost():
    state = start_state(scenario_data(), sides={"godzilla": {"monster": "umibozu"}}, deployment="none")
    state = state.with_model(replace(state.units["infantry-1"], squads=1))
    state = state.with_model(replace(state.units["infantry-2"], status="destroyed", squads=2))
    assert GAME.unpack(in_format_1(state)) == state


def test_verdicts_that_players_wrote_gain_no_winner():
    data = scenario_data("monster-hunt")
    data["victory"]["verdicts"][1]["name"] = "Godzilla slain"
    opened = GAME.unpack(in_format_1(start_state(data, deployment="none")))
    assert not any(goals_of(opened.scenario).winners.values())
