"""Tests describing, listing and changing house rules."""

from typing import Annotated, Literal

import pytest
from pydantic import Field, ValidationError

from assistant.engine.events import Event
from assistant.engine.objections import Refusal
from assistant.engine.settings import SetRules, Setting, Settings, list_settings
from assistant.engine.steps import Step
from assistant.games import GAMES


class House(Settings):
    goal: Annotated[Literal[75, 100], Setting("T-R1", "Score to win")] = 75
    grid: Annotated[Literal["hex", "square"], Setting("T-R2", "Grid", {"hex": "hexes"}, is_fixed=True)] = (
        "hex"
    )
    trample: Annotated[bool, Setting("T-R3", "Trampling")] = False
    lives: Annotated[int, Field(ge=1, le=9), Setting("T-R4", "Lives")] = 3


def test_the_catalogue_has_each_fields_choices_or_numbers():
    goal, grid, trample, lives = House.catalogue()
    assert (goal.choices, goal.default, goal.rule) == ((75, 100), 75, "T-R1")
    assert [grid.in_words(choice) for choice in grid.choices] == ["hexes", "square"]
    assert [trample.in_words(choice) for choice in trample.choices] == ["no", "yes"]
    assert (lives.choices, lives.limits) == ((), (1, 9))


def test_each_change_is_logged_with_its_ruling():
    step = Step()
    assert House().after(SetRules(changes={"trample": True, "goal": 75}), step) == House(trample=True)
    assert step.events == [Event("House rule changed. Trampling: no → yes.", "T-R3", type="set_rules")]


@pytest.mark.parametrize(
    "changes", [{"goal": 80}, {"lives": 10}, {"lives": True}, {"trample": 1}, {"fly": 1}]
)
def test_nonsense_is_refused(changes):
    with pytest.raises(ValidationError):
        House().after(SetRules(changes=changes), Step())


@pytest.mark.parametrize(
    ("changes", "code"), [({"grid": "square"}, "fixed_rule"), ({"lives": 3}, "no_change")]
)
def test_a_fixed_rule_and_no_change_are_refused(changes, code):
    with pytest.raises(Refusal) as refusal:
        House().after(SetRules(changes=changes), Step())
    assert refusal.value.code == code


@pytest.mark.parametrize("game", GAMES)
def test_every_game_lists_its_settings_in_the_same_way(game):
    settings = list_settings(GAMES[game])
    assert len({setting.key for setting in settings}) == len(settings) > 0
    assert all(setting.label and setting.rule for setting in settings)
