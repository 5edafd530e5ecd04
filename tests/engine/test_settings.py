"""A small game's house rules."""

from typing import Annotated, Literal

import pytest
from pydantic import Field, ValidationError

from assistant.engine.events import Event
from assistant.engine.objections import Refusal
from assistant.engine.settings import SetRules, SettingInfo, Settings
from assistant.engine.steps import Step


class House(Settings):
    goal: Annotated[Literal[75, 100], SettingInfo("T-R1", "Score to win")] = 75
    grid: Annotated[
        Literal["hex", "square"], SettingInfo("T-R2", "Grid", {"hex": "hexes"}, is_fixed=True)
    ] = "hex"
    trample: Annotated[bool, SettingInfo("T-R3", "Trampling")] = False
    lives: Annotated[int, Field(ge=1, le=9), SettingInfo("T-R4", "Lives")] = 3


def test_the_catalogue_has_each_fields_choices_or_numbers():
    goal, grid, trample, lives = House.catalogue()
    assert (goal.choices, goal.default, goal.ruling.rule) == ((75, 100), 75, "T-R1")
    assert [grid.in_words(choice) for choice in grid.choices] == ["hexes", "square"]
    assert [trample.in_words(choice) for choice in trample.choices] == ["no", "yes"]
    assert (lives.choices, lives.numbers) == ((), range(1, 10))


def test_each_change_is_logged_with_its_ruling():
    step = Step()
    assert House().after(SetRules(changes={"trample": True, "goal": 75}), step) == House(trample=True)
    assert step.events == [Event("House rule changed. Trampling: no → yes.", "T-R3")]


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
