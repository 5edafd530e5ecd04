"""Tests that setting up, editing, checking or forecasting a scenario warns of a zone with no room."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.engine.objections import Refusal
from assistant.engine.steps import Step
from assistant.games.ogre.forecast.game_result import play_game
from assistant.games.ogre.forecast.match import MatchSetup, new_match
from assistant.games.ogre.rules.combat import overrun
from assistant.games.ogre.rules.setup.choices import Setup
from tests.games.ogre.table import GAME, scenario_data
from tests.games.ogre.test_stalemate import absorbing
from tests.games.ogre.ui.test_builder import text_at
from tests.games.ogre.ui.test_table_editor import Editor

NO_ROOM = "Army: the set-up zone has no room on usable ground for 3 units (3 × Heavy tank)."
BAY = """
game = "ogre"
title = "Bay"
summary = "The army's zone is under water."
sides = [
  { id = "beast", name = "Beast", edge = "south", monster = "godzilla" },
  { id = "army", name = "Army", edge = "north", zone = 6, budget = 24, force = { heavy-tank = 3, gev = 1 } },
]

[board]
width = 24
height = 24
terrain = [{ kind = "water", points = [[0, 0], [24, 0], [24, SHORE], [0, SHORE]] }]
"""


def write_bay(data_dir, shore=8):
    (data_dir / "scenarios").mkdir(parents=True, exist_ok=True)
    path = data_dir / "scenarios/bay.toml"
    path.write_text(BAY.replace("SHORE", str(shore)), "utf-8")
    return path


def test_check_the_editor_the_builder_and_the_deployment_each_say_so(data_dir, client, service):
    run = CliRunner().invoke(main, ["check", str(write_bay(data_dir))])
    assert (run.exit_code, NO_ROOM in " ".join(run.output.split())) == (0, True)
    assert NO_ROOM in Editor(client, "bay").html
    assert NO_ROOM in text_at(client, "/new/bay?tracking=map")
    game = service.create("bay", None, {"deployment": "by_hand"})
    assert NO_ROOM in text_at(client, f"/games/{game.id}")


def test_a_forecast_is_refused_where_the_board_has_no_place_for_a_unit(data_dir, service):
    write_bay(data_dir, shore=24)
    with pytest.raises(Refusal, match="the whole board has no room"):
        new_match(MatchSetup("bay", service.scenario("bay"), Setup()), {})


def test_a_forecast_plays_out_an_overrun_of_hundreds_of_rounds():
    scenario = GAME.read_scenario(scenario_data("monster-fight"))
    match = new_match(MatchSetup("fight", scenario, Setup(rules=absorbing(0.9, body=400))), {})
    state = match.state
    for monster in state.monsters.values():
        state = state.with_model(replace(monster, order="fully"))
    state = overrun.begin(state, *([monster] for monster in state.monsters), Step())
    result = play_game(state, match.bots, 1, 1)
    assert result.fault == ""
    assert result.steps > 600
