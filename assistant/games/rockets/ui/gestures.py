"""Handles taps on the Rockets & Rayguns play screen, by passing each to the current phase's task."""

from typing import Any

from assistant.engine.models import FrozenModel
from assistant.engine.preview import preview
from assistant.games import GAMES
from assistant.games.rockets.rules import paths, transport
from assistant.games.rockets.rules.corrections import Correct
from assistant.games.rockets.rules.map_facts import require_hex
from assistant.games.rockets.rules.state import State
from assistant.games.rockets.rules.turn import victory_in
from assistant.games.rockets.ui.attack import Attacking
from assistant.games.rockets.ui.draft import Draft
from assistant.games.rockets.ui.move import Moving, SettingUp
from assistant.games.rockets.ui.task import Putting, Task
from assistant.session import Snapshot, refuse_if_invalid
from assistant.web.play.confirmation import Confirmation, game_end_confirmation, state_after
from assistant.web.play.draft import BaseGesture, PendingCommand
from assistant.web.play.gestures import GestureHandler

TASKS = {"setup": SettingUp, "move": Moving, "attack": Attacking}


def task_for(state: State, draft: Draft) -> Task:
    if draft.is_putting:
        return Putting(state, draft)
    return Task(state, draft) if victory_in(state) else TASKS[state.phase](state, draft)


def cut_short(state: State, held: PendingCommand) -> PendingCommand | None:
    """Shortens a volley to the attackers that have rolled. Returns None if one is halfway through."""
    if held.command.get("type") != "attack":
        return None
    game = GAMES["rockets"]
    with refuse_if_invalid("bad_command"):
        whole = game.read_command(held.command)
    made = sum(line.shot is not None for line in preview(game, state, whole, held.dice, held.anyway).events)
    if not made:
        return None
    command = {**held.command, "attackers": held.command["attackers"][:made]}
    is_whole = not preview(game, state, game.read_command(command), held.dice, held.anyway).refusal
    return held.model_copy(update={"command": command}) if is_whole else None


class RocketsGestures(GestureHandler[Draft, BaseGesture]):
    def on_tap(self, draft: Draft, thing: str) -> Draft | FrozenModel:
        state: State = self.snapshot.state
        if thing not in state.units:
            return task_for(state, draft).tap_hex(require_hex(state, thing))
        if state.units[thing].is_active:
            return task_for(state, draft).tap_unit(state.units[thing])
        return draft.with_changes(subjects=(thing,), dialog="correct")

    def confirmation_for(self, draft: Draft, command: FrozenModel) -> Confirmation | None:
        """Asks before a correction ends the game. Conceding has a dialog of its own."""
        if not isinstance(command, Correct) or victory_in(self.snapshot.state):
            return None
        victory = victory_in(state_after(self.snapshot, command))
        return game_end_confirmation(victory.text) if victory else None

    def after(self, draft: Draft, command: dict[str, Any], after: Snapshot) -> Draft:
        """Keeps picked whatever still has something to do: a carrier, or the unused attackers of a volley."""
        state: State = after.state
        units = [state.units[unit] for unit in draft.picked]
        if command["type"] == "attack" and not draft.is_whole:
            unspent = tuple(unit.id for unit in units if not unit.has_attacked)
            return draft.cleared().with_changes(picked=unspent, leaders=draft.leaders)
        if command["type"] == "board" and state.phase == "move":
            return draft.cleared().with_changes(picked=(command["carrier"],))
        if command["type"] in ("move", "march", "set_down") and len(units := paths.leading(units)) == 1:
            (unit,) = units
            goes_on = unit.id in state.moving and paths.mp_left(state, unit) > 0
            is_loading = command.get("pauses") or (unit.kind.seats and transport.boarders_for(state, unit))
            if state.passengers(unit) or is_loading or (goes_on and command["type"] == "set_down"):
                return draft.cleared().with_changes(picked=(unit.id,))
        return super().after(draft, command, after)

    def stop_early(self, draft: Draft, held: PendingCommand) -> PendingCommand | None:
        return cut_short(self.snapshot.state, held)
