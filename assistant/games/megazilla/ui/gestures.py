"""Handles taps on the Megazilla play screen, by passing each to the task of the current phase."""

from collections.abc import Callable
from typing import Any

from assistant.engine.map_scenario import require_block
from assistant.engine.models import FrozenModel
from assistant.games.megazilla.rules import phases
from assistant.games.megazilla.rules.damage import Defend, best_defence
from assistant.games.megazilla.rules.state import Phase, State
from assistant.games.megazilla.rules.turn import NextPhase
from assistant.games.megazilla.ui import defence, jdf, monster
from assistant.games.megazilla.ui.draft import Draft, Gesture
from assistant.games.megazilla.ui.task import BaseTask, GameOverTask
from assistant.session import Snapshot
from assistant.web.play.confirmation import Confirmation, game_end_confirmation, state_after
from assistant.web.play.gestures import GestureHandler

TASKS: dict[Phase, Callable[[State, Draft], BaseTask]] = {
    "setup": jdf.DeployTask,
    "landing": monster.LandTask,
    "orders": monster.OrderTask,
    **dict.fromkeys(phases.BLIND, jdf.blind_task),
    "reveal": jdf.SurveyTask,
    "damage": defence.DefendTask,
    "destroy": monster.DestroyTask,
    "recruit": jdf.DeployTask,
    "draw": monster.DiscardTask,
}


def task_for(state: State, draft: Draft, seat: str | None) -> BaseTask:
    if state.ending:
        return GameOverTask(state, draft)
    return (TASKS[state.phase] if seat == phases.PHASES[state.phase].side else BaseTask)(state, draft)


class MegazillaGestures(GestureHandler[Draft, Gesture]):
    def on_tap(self, draft: Draft, thing: str) -> Draft | FrozenModel:
        state: State = self.snapshot.state
        task = task_for(state, draft, self.snapshot.seat)
        if thing in state.units:
            return task.tap_unit(state.unit(thing))
        require_block(state.require_board(), thing)
        return task.tap_block(thing)

    def confirmation_for(self, draft: Draft, command: FrozenModel) -> Confirmation | None:
        """Asks before the monster takes fatal damage that the cards in its hand could prevent."""
        state: State = self.snapshot.state
        is_defending = state.phase == "damage" and self.snapshot.seat == "monster" and not state.ending
        if not (is_defending and isinstance(command, Defend | NextPhase) and (best := best_defence(state))):
            return None
        can_live = state.monster.damage + best.total < state.rules.damage_to_win
        ending = state_after(self.snapshot, command).ending
        if can_live and ending and ending.cause == "damage":
            return game_end_confirmation("The monster dies, though its cards could save it.")
        return None

    def after(self, draft: Draft, command: dict[str, Any], after: Snapshot) -> Draft:
        """Keeps the unit or weapon in use selected, and keeps the unsent order when the monster heals."""
        if command["type"] in ("regenerate", "set_draws"):
            return draft.with_changes(held=None)
        if command["type"] in ("deploy", "shell", "launch"):
            kept = draft.cleared().valid_for(after.state)
            return kept.with_changes(kind=draft.kind, tool=draft.tool, is_all=draft.is_all)
        return super().after(draft, command, after)
