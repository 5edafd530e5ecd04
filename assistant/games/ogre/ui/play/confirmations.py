"""Decides which Ogre commands need confirming: those that end the game or take models off the board."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from assistant.engine.commands import rules_in
from assistant.engine.models import FrozenModel
from assistant.engine.steps import Step
from assistant.games.ogre.rules import corrections
from assistant.games.ogre.rules.combat.train_wrecks import Crash
from assistant.games.ogre.rules.movement import movement
from assistant.games.ogre.rules.movement.fall_damage import BridgeFalls
from assistant.games.ogre.rules.movement.leave_board import Leave
from assistant.games.ogre.rules.setup.deployment import Deploy, Place
from assistant.games.ogre.rules.setup.remove_models import RemoveModels
from assistant.games.ogre.rules.sheets.boxes import SetBoxes
from assistant.games.ogre.rules.sheets.turn_counter import NextTurn
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.tally.move_on import MoveOn
from assistant.games.ogre.rules.tally.words import names_of, sentence
from assistant.games.ogre.rules.turn import NextPhase
from assistant.games.ogre.rules.victory import verdict
from assistant.games.ogre.rules.victory.score_records import update_records
from assistant.games.ogre.ui.play import bot_orders
from assistant.games.ogre.ui.play.draft import Draft
from assistant.geometry.plane import Edge
from assistant.session import Snapshot
from assistant.web.play.confirmation import Confirmation, game_end_confirmation, state_after


def confirmation_for(snapshot: Snapshot, draft: Draft, command: FrozenModel) -> Confirmation | None:
    """Returns the question to ask before a command. Attacks and a bot's own orders are never asked about."""
    state: State = snapshot.state
    if (order := bot_orders.tablet_order(state, draft.measured)) and order.command == command:
        return None
    if isinstance(command, MoveOn):
        later = state_after(snapshot, command.model_copy(update={"then": None}))
        if result := _result(state, later):
            return game_end_confirmation(result)
        action = command.then and snapshot.game.read_command(command.then)
        return confirmation_for(replace(snapshot, state=later), draft, action) if action else None
    match command:
        case movement.Move():
            runs = (movement.train_run(state, model, command) for model in movement.movers_of(state, command))
            if run := next((run for run in runs if run and (run.enemies or run.is_derailed)), None):
                return _crashing(state, run.enemies)
            paths = (movement.path_of(state, model, command) for model in movement.movers_of(state, command))
            return _leaving(state, {path.model.id: path.leaves_by for path in paths if path.leaves_by})
        case Crash():
            return _crashing(state, command.enemies)
        case Leave():
            return _leaving(state, dict.fromkeys(command.models, command.edge))
        case BridgeFalls():
            words = f"The bridge falls under {_names(state, command.models)}."
            return Confirmation(action="Fall with the bridge", consequence=words)
        case RemoveModels():
            words = f"This takes {_names(state, command.models)} out of the game, with all that is marked."
            return Confirmation(action="Remove", consequence=words)
        case Place() if lifted := [model for model, at in command.to.items() if at is None]:
            words = f"The map forgets the place of {_names(state, lifted)}."
            return Confirmation(action="Send to the tally", consequence=words)
        case Deploy(how="none") if any(model.at for model in state.models.values()):
            return Confirmation(action="Use no positions", consequence="Every model comes off the map.")
        case NextPhase() if state.turn < (verdict.turn_limit(state) or state.turn + 1):
            return None
    if isinstance(command, NextPhase | NextTurn | SetBoxes | verdict.EndGame) or type(command) in rules_in(
        corrections.__name__
    ):
        result = _result(state, state_after(snapshot, command))
        return game_end_confirmation(result) if result else None
    return None


def _names(state: State, models: Sequence[str]) -> str:
    return names_of(state, [state.model(model).id for model in models])


def _crashing(state: State, enemies: Sequence[str]) -> Confirmation:
    words = f"into {_names(state, enemies)}" if enemies else "off the rails, and is lost with all aboard"
    return Confirmation(action="Crash the train", consequence=f"The train runs {words}.")


def _leaving(state: State, models: Mapping[str, Edge | None]) -> Confirmation | None:
    if not models:
        return None
    after = state
    for model, edge in models.items():
        if after.is_on_board(model):
            after = movement.leave_board(after, after.model(model), Step(), edge)
    after = update_records(state, after)
    gone = [key for key, model in after.models.items() if state.model(key).is_active and not model.is_active]
    words = sentence(f"{_names(state, gone or list(models))} will leave the board for good.")
    if result := _result(state, verdict.update_ending(after, Step())):
        words += f" This ends the game. {result}"
    return Confirmation(action="Leave the board", consequence=words)


def _result(before: State, after: State) -> str | None:
    """Describes the verdict, if the game ends between the two states."""
    if before.ending or not after.ending:
        return None
    found = verdict.verdict_of(after)
    cause = "" if after.ending in ("called", "left") else verdict.ENDINGS[after.ending]
    return f"{cause} {f'{found.name}.' if found else 'There is no verdict.'}".strip()
