"""What a tap on a figure's card means."""

from typing import Any

from assistant.engine.models import FrozenModel
from assistant.games.battle_kaiju.rules.state import State
from assistant.games.battle_kaiju.ui import confirmations
from assistant.games.battle_kaiju.ui.draft import Draft
from assistant.session import Snapshot
from assistant.web.play.confirmation import Confirmation
from assistant.web.play.draft import BaseGesture
from assistant.web.play.gestures import GestureHandler

_ASIDES = ("note", "rampage", "reveal", "set_vehicle", "set_card", "correct", "wound")


class BattleGestures(GestureHandler[Draft, BaseGesture]):
    uses_loose_dice = ("attack",)

    def on_tap(self, draft: Draft, thing: str) -> Draft:
        """An enemy becomes the target, and a kaiju that is free to act the actor. Any other is looked at."""
        state: State = self.snapshot.state
        figure, kaiju = state.figure(thing), draft.actor(state)
        if kaiju and figure in state.enemies_of(kaiju):
            if draft.is_aimed:
                return draft.with_changes(target=thing, stays=True)
            return draft.with_changes(target=None if thing == draft.target else thing)
        if kaiju and figure in state.waiting(state.team) and not state.acting:
            return draft.cleared().with_changes(kaiju=thing)
        return draft.with_changes(dialog="by_hand", subjects=(thing,))

    def confirmation_for(self, draft: Draft, command: FrozenModel) -> Confirmation | None:
        return confirmations.confirmation_for(self.snapshot, command)

    def after(self, draft: Draft, command: dict[str, Any], after: Snapshot) -> Draft:
        """An action goes on after its move or its grab. A move changes the distance."""
        if command["type"] in _ASIDES:
            return draft if command["type"] == "note" else draft.with_changes(held=None)
        if command["type"] in ("move", "grab") and after.state.acting:
            return draft.with_changes(
                held=None, distance=draft.distance if command["type"] == "grab" else None
            )
        return draft.cleared()
