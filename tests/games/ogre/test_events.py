"""Tests what a step logs as data: each event's type, subject, changes and lengths."""

import pytest

from assistant.engine.events import Change
from assistant.engine.text import in_unit
from tests.games.ogre.table import GAME, Table, godzilla, heavy_tank, mark_5, scenario_data


def test_only_the_line_that_says_a_model_moves_is_a_move():
    table = Table().given(heavy_tank("H1", at=(20, 20)), during="defenders move").move("H1", (20, 22))
    (line,) = table.lines
    assert (line.type, line.subject) == ("move", "H1")
    assert in_unit(line.message, "cm").endswith("moves 5.1\N{NO-BREAK SPACE}cm.")
    assert "move" not in [line.type for line in table.leave("H1", anyway=["too_far"]).lines]


def test_a_new_phase_heads_its_step():
    assert Table().next_phase().lines[0].type == "phase"


def test_a_wound_is_logged_as_changes():
    table = Table().given(godzilla(body=52), heavy_tank("H1")).fire("H1", at="godzilla", roll=6)
    attack, wound = table.lines
    assert (attack.type, attack.subject, wound.subject) == ("attack", "godzilla", "godzilla")
    assert wound.changes == (Change("body", 52, 48), Change("Move", None, 5, True), Change("energy", 60, 62))
    assert wound.text == "Godzilla: body 52 → 48, Move 5″, energy 60 → 62."


def test_a_correction_is_an_action_that_carries_its_changes():
    table = Table().given(mark_5("V")).do("correct_unit", unit="V", moved=2, treads=50, status="left")
    line = table.lines[0]
    assert (line.kind, line.type, line.subject) == ("action", "correct", "V")
    assert line.text.endswith("(V): moved 0″ → 2″, left the board, treads 60 → 50.")
    assert len(line.lengths) == 2
    (line,) = table.do("correct_structure", structure="reactor", points=8).lines
    assert line.text == "Corrected Reactor: 60 → 8 SP."


def test_lengths_are_converted_in_a_shipped_briefing_and_not_in_a_typed_one():
    data = scenario_data("duel-redux")
    shipped = next(each for each in data["briefing"] if "3″" in each).replace("Godzilla", "Rex")
    scenario = GAME.read_scenario(data | {"briefing": [shipped, "Leave 2.25″ for the drinks."]})
    converted, typed = (in_unit(line, "cm") for line in scenario.briefing_lines)
    assert "7.6\N{NO-BREAK SPACE}cm" in converted
    assert typed == "Leave 2.25″ for the drinks."


@pytest.mark.parametrize("typed", ["48 × 36″", "48 × 3″", "48 by 3″", "1 2/3″", "2,3″", "3″ or 5″"])
def test_a_typed_length_that_only_looks_like_a_zones_depth_stays_as_it_is(typed):
    scenario = GAME.read_scenario(scenario_data("duel-redux") | {"briefing": [f"Use {typed}."]})
    assert in_unit(scenario.briefing_lines[0], "cm") == f"Use {typed}."


def test_every_length_in_a_shipped_briefing_is_converted(service):
    scenarios = [each for each in service.scenarios().values() if each.game == GAME.id]
    text = " ".join(in_unit(line, "cm") for scenario in scenarios for line in scenario.briefing_lines)
    assert "30.5\N{NO-BREAK SPACE}cm" in text
    assert "″" not in text


def test_setting_the_turn_says_that_a_game_is_still_over_only_if_its_heading_changes():
    table = Table().do("correct_monster", monster="godzilla", body=0)
    assert table.do("correct_turn", turn=2, side="defenders", phase="setup").said("note")
    assert not table.do("correct_turn", turn=3, side="defenders", phase="setup").said("note")
