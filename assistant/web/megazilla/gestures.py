"""What a tap does."""

from collections.abc import Callable
from typing import Any

from assistant.engine.maps import require_block
from assistant.engine.values import Value
from assistant.games.megazilla.attacks import best_defence
from assistant.games.megazilla.commands import Defend, NextPhase
from assistant.games.megazilla.phases import BLIND, PHASES
from assistant.games.megazilla.state import Phase, State
from assistant.table import Snapshot
from assistant.web.confirming import Confirmation, ending_the_game, state_after
from assistant.web.megazilla.defending import Defending
from assistant.web.megazilla.draft import Draft, Gesture
from assistant.web.megazilla.jdf import Deploying, Surveying, blind_task
from assistant.web.megazilla.monster import Destroying, Discarding, Landing, Ordering
from assistant.web.megazilla.task import Ended, Task
from assistant.web.playing.gestures import Gestures

TASKS: dict[Phase, Callable[[State, Draft], Task]] = {
    "setup": Deploying,
    "landing": Landing,
    "orders": Ordering,
    **dict.fromkeys(BLIND, blind_task),
    "reveal": Surveying,
    "damage": Defending,
    "destroy": Destroying,
    "recruit": Deploying,
    "draw": Discarding,
}


def task_for(state: State, draft: Draft, seat: str | None) -> Task:
    if state.ending:
        return Ended(state, draft)
    return (TASKS[state.phase] if seat == PHASES[state.phase].side else Task)(state, draft)


class MegazillaGestures(Gestures[Draft, Gesture]):
    def tapped(self, draft: Draft, thing: str) -> Draft | Value:
        state: State = self.snapshot.state
        task = task_for(state, draft, self.snapshot.seat)
        if thing in state.units:
            return task.tap_unit(state.unit(thing))
        require_block(state.require_board(), thing)
        return task.tap_block(thing)

    def confirmation_for(self, draft: Draft, command: Value) -> Confirmation | None:
        """Taking fatal damage with cards in hand that would save him. Conceding has a dialog of its own."""
        state: State = self.snapshot.state
        is_defending = state.phase == "damage" and self.snapshot.seat == "monster" and not state.ending
        if not (is_defending and isinstance(command, Defend | NextPhase) and (best := best_defence(state))):
            return None
        can_live = state.monster.damage + best.total < state.rules.damage_to_win
        ending = state_after(self.snapshot, command).ending
        if can_live and ending and ending.cause == "damage":
            return ending_the_game("The monster dies, though its cards could save it.")
        return None

    def after(self, draft: Draft, command: dict[str, Any], after: Snapshot) -> Draft:
        """What is being deployed or fired stays in hand, and healing leaves the order as it was."""
        if command["type"] in ("regenerate", "set_draws"):
            return draft.but(held=None)
        if command["type"] in ("deploy", "shell", "launch"):
            kept = draft.cleared().fitted_to(after.state)
            return kept.but(kind=draft.kind, tool=draft.tool, is_all=draft.is_all)
        return super().after(draft, command, after)
