"""The pages of the race: its play screen, and one page of its own."""

from flask import Blueprint

from assistant.engine.objections import Refusal
from assistant.web.context import service
from assistant.web.game_interface import GamePages
from assistant.web.play.controller import PlayController
from assistant.web.play.draft import BaseDraft
from assistant.web.play.gestures import GestureHandler
from assistant.web.play.screen import BaseScreen
from tests.web.race.rules.rule_text import rule_texts
from tests.web.race.rules.state import HouseRules, State
from tests.web.race.rules.turn import Throw

blueprint = Blueprint("race", __name__)


@blueprint.get("/tracks/<scenario_id>")
def track(scenario_id: str) -> dict[str, str]:
    return {"track": service().scenario(scenario_id).track}


class Draft(BaseDraft):
    """What a player has chosen on the screen, and not yet sent as a command."""

    dice: int = 0

    def valid_for(self, state: State) -> "Draft":
        return self.reset_if_moved_on(state.score)


class RaceGestures(GestureHandler):
    def on_tap(self, draft: Draft, thing: str) -> Draft:
        if thing != "die":
            raise Refusal("unknown_id", "That is no die.")
        return draft.with_changes(dice=draft.dice + 1)


class Screen(BaseScreen):
    @property
    def command(self) -> Throw | None:
        return Throw(dice=self.draft.dice) if self.draft.dice else None


PAGES = GamePages(
    play=PlayController(Draft, RaceGestures, Screen),
    rule_texts=rule_texts,
    settings=HouseRules,
    editor="/tracks",
    blueprints=[blueprint],
)
