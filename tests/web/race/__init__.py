"""The toy game with house rules, a secret and a play screen: all that a game gives the web layer."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Literal

from flask import Blueprint
from pydantic import Field

from assistant.engine.commands import by_type, parse_command
from assistant.engine.dice import Roll
from assistant.engine.game import PackedState
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, Refusal
from assistant.engine.rule_text import RuleTable, parse_rule_texts
from assistant.engine.seats import SeatedGame
from assistant.engine.settings import SetRules, Setting, Settings
from assistant.games import GAMES
from assistant.session import GameService
from assistant.web.access_key import AccessKey
from assistant.web.app import create_app
from assistant.web.game_pages import GamePages
from assistant.web.games import VIEWS
from assistant.web.play.controller import PlayController
from assistant.web.play.draft import BaseDraft
from assistant.web.play.gestures import GestureHandler
from assistant.web.play.screen import BaseScreen
from tests.conftest import KEY
from tests.toy_game import Toy


class HouseRules(Settings):
    most_dice: Annotated[int, Field(ge=1, le=9), Setting("T-R1", "Most dice in a throw")] = 2
    doubles: Annotated[bool, Setting("T-R1", "A throw counts double")] = False
    track: Annotated[Literal["short", "long"], Setting("T-R1", "Track", is_fixed=True)] = "short"


class State(FrozenModel):
    rules: HouseRules = HouseRules()
    score: int = 0


class Throw(FrozenModel):
    type: Literal["throw"] = "throw"
    dice: int


class Race(Toy):
    id, title = "race", "The Race"

    def start(self, scenario, setup, step):
        step.log("start", "The race begins.")
        return State.model_validate(setup)

    def read_command(self, data):
        return parse_command(by_type([Throw, SetRules]), data)

    def objections(self, state, command):
        if isinstance(command, Throw) and command.dice > state.rules.most_dice:
            yield Objection("greedy", "T-1", "That is too many dice.")

    def apply(self, state, command, step):
        if isinstance(command, SetRules):
            return State(rules=state.rules.after(command, step), score=state.score)
        gain = sum(step.dice.roll_all([Roll(f"die {n + 1}") for n in range(command.dice)]))
        step.log("result", f"A throw of {gain}.", "T-1")
        if step.seat:
            step.effect("result", "Only the thrower reads this.", seat=step.seat)
        return State(rules=state.rules, score=state.score + gain * (1 + state.rules.doubles))

    def pack(self, state):
        return PackedState(1, state.model_dump_json().encode(), {})

    def unpack(self, packed):
        return State.model_validate_json(packed.state)


class SeatedRace(Race, SeatedGame):
    """Red is awaited while the score is even."""

    seats = {"red": "Red", "blue": "Blue"}  # noqa: RUF012

    def seen_by(self, state, seat):
        return state

    def seat_for(self, state, command):
        return self.awaited(state) if isinstance(command, Throw) else None

    def needs_consent(self, state, command):
        return isinstance(command, SetRules)

    def awaited(self, state):
        return ("red", "blue")[state.score % 2]

    def is_over(self, state):
        return False


class Draft(BaseDraft):
    dice: int = 0

    def valid_for(self, state):
        return self.reset_if_moved_on(state.score)


class RaceGestures(GestureHandler):
    def on_tap(self, draft, thing):
        if thing != "die":
            raise Refusal("unknown_id", "That is no die.")
        return draft.with_changes(dice=draft.dice + 1)


class Screen(BaseScreen):
    @property
    def command(self):
        return Throw(dice=self.draft.dice) if self.draft.dice else None


@cache
def rule_texts():
    texts = parse_rule_texts(
        {
            "T-1": {"title": "Throwing", "clauses": [["published", "Add the dice to the score."]]},
            "T-R1": {"title": "How many dice?", "clauses": [["house", "Two, unless the table agrees."]]},
        }
    )
    return texts | {"T-1": replace(texts["T-1"], tables=(RuleTable(("Face",), (("Six pips",),), "house"),))}


def race_app(data_dir, game):
    """The real games, and the race with its scenario "sprint". Also returns the tables, to be closed."""
    (data_dir / "scenarios").mkdir(parents=True)
    (data_dir / "scenarios" / "sprint.toml").write_text('game = "race"\ntitle = "Sprint"\ntrack = "bay"\n')
    service, frame = (
        GameService(data_dir, {**GAMES, "race": game}),
        PlayController(Draft, RaceGestures, Screen),
    )
    templates = Blueprint("race", __name__, template_folder="templates")
    views = GamePages(
        "Roll and add.",
        frame.page,
        frame.touch,
        rule_texts,
        HouseRules,
        editor="/tracks",
        blueprints=[templates],
    )
    app = create_app(service, AccessKey(data_dir, KEY), views={**VIEWS, "race": views})
    app.testing = True
    return app, service
