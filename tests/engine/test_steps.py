import pytest
from pydantic import ValidationError

from assistant.engine.dice import Dice
from assistant.engine.events import Event
from assistant.engine.models import FrozenModel, fault_messages
from assistant.engine.objections import ObjectionsRaised
from assistant.engine.preview import RollOutcome, chance_of_effect, preview
from assistant.engine.steps import Step, take_step
from tests.web.race.game import RaceGame
from tests.web.race.rules.state import State
from tests.web.race.rules.turn import Cheat, Shoot, Throw

START = State(score=0, track="")


def test_objections_come_before_any_die_or_log_line():
    step = Step(Dice([3]))
    with pytest.raises(ObjectionsRaised) as objected:
        take_step(RaceGame(), START, Cheat(type="cheat"), step, anyway=["something_else"])
    assert [objection.rule for objection in objected.value.objections] == ["T-2"]
    assert (step.events, step.dice.used) == ([], [])


def test_an_overridden_objection_is_logged_with_its_rule():
    step = Step()
    assert take_step(RaceGame(), START, Cheat(type="cheat"), step, anyway=["cheating"]).score == 100
    assert step.events[-1] == Event("Done anyway: No cheating.", "T-2", "override", type="override")


def test_a_preview_groups_the_faces_by_what_they_do():
    seen = preview(RaceGame(), START, Shoot(type="shoot"))
    assert seen.outcomes == (RollOutcome((1, 2, 3, 4), ("Gains 0.",)), RollOutcome((5, 6), ("Gains 1.",)))
    assert chance_of_effect(seen.question.rolls[0]) == pytest.approx(1 / 3)


def test_a_preview_of_a_checklist_asks_for_all_of_it():
    seen = preview(RaceGame(), START, Throw(type="throw", dice=2))
    assert (len(seen.question.rolls), seen.outcomes) == (2, ())


def test_a_preview_reports_objections_refusals_and_finished_steps():
    assert preview(RaceGame(), START, Cheat(type="cheat")).objections[0].code == "cheating"
    assert "cannot be 9" in preview(RaceGame(), START, Shoot(type="shoot"), [9]).refusal
    finished = preview(RaceGame(), START, Shoot(type="shoot"), [5])
    assert (finished.events[-1].text, finished.question, finished.refusal) == ("Gains 1.", None, None)


def test_a_fault_names_its_place():
    class Field(FrozenModel):
        runners: list[State]

    with pytest.raises(ValidationError) as error:
        Field.model_validate({"runners": [{"score": 1, "track": "", "hat": 1}]})
    assert fault_messages(error.value) == ["runners[0].hat: Extra inputs are not permitted"]
