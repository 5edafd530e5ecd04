"""Connects Ogre's rules to the engine, and runs the checks that follow every command."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from assistant.engine.commands import BAD_COMMAND
from assistant.engine.game import Game
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.games.ogre import INFO, api, serialize
from assistant.games.ogre.file_kinds import FILE_KINDS
from assistant.games.ogre.rules import command_fields, map_facts, monster, turn
from assistant.games.ogre.rules.combat import damage, overrun
from assistant.games.ogre.rules.movement import riders
from assistant.games.ogre.rules.setup.choices import Setup
from assistant.games.ogre.rules.setup.forces import with_trains_armed
from assistant.games.ogre.rules.setup.new_game import scenario_room_warnings, start_game
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.table_updates import log_table_updates
from assistant.games.ogre.rules.tally.move_on import MoveOn
from assistant.games.ogre.rules.tally.tracking import follow_positions
from assistant.games.ogre.rules.tally.words import in_sentences, sentence
from assistant.games.ogre.rules.victory import score_records, side_goals, verdict

_STATE_A_WINNER = 'Give each verdict a `winner`: the id of a side or a team, or "nobody" for a draw.'


def _may_name_by_kind(state: State, command: FrozenModel) -> bool:
    return state.tracking != "map" or isinstance(command, MoveOn)


def _with_trains_armed(state: State) -> State:
    units = with_trains_armed(state.rules, state.units)
    return state if units is state.units else replace(state, units=units)


class OgreGame(Game[State]):
    info = INFO
    view_model = api.State
    setup_model = Setup
    scenario_model = OgreScenario
    file_kinds = FILE_KINDS

    pack = staticmethod(serialize.pack)
    unpack = staticmethod(serialize.unpack)
    public_view = staticmethod(api.public_view)

    def scenario_notes(self, scenario: OgreScenario) -> Iterable[str]:
        if warnings := side_goals.winner_warnings(scenario, scenario.victory):
            yield " ".join([*warnings, _STATE_A_WINNER])
        yield from scenario_room_warnings(scenario)

    def first_state(self, scenario: OgreScenario, setup: Setup, step: Step) -> State:
        has_mines = any(each.minefields and each.minefields.number for each in setup.sides.values())
        return _with_trains_armed(replace(start_game(scenario, setup, step), has_mines=has_mines))

    def objections(self, state: State, command: FrozenModel) -> Iterable[Objection]:
        if not _may_name_by_kind(state, command):
            return self._objections(state, command)
        with in_sentences(Step()):
            found = dict.fromkeys(self._objections(state, command))
        return [replace(each, message=sentence(each.message)) for each in found]

    def _objections(self, state: State, command: FrozenModel) -> Iterable[Objection]:
        if isinstance(command, command_fields.StatedFacts):
            map_facts.require_known(state, command)
        if isinstance(command, MoveOn) and (action := self._action_of(command)):
            later = self._apply_one(state, command, Step())
            return [*super().objections(state, command), *self._objections(later, action)]
        return super().objections(state, command)

    def read_command(self, data: Mapping[str, Any]) -> FrozenModel:
        command = super().read_command(data)
        if isinstance(command, MoveOn):
            self._action_of(command)
        return command

    def _action_of(self, command: MoveOn) -> FrozenModel | None:
        """Reads the command that a `move_on` carries."""
        if command.then and command.then.get("type") == command.type:
            raise BAD_COMMAND("One “move_on” cannot carry another.")
        return None if command.then is None else super().read_command(command.then)

    def apply(self, state: State, command: FrozenModel, step: Step) -> State:
        if not _may_name_by_kind(state, command):
            return self._apply_one(state, command, step)
        with in_sentences(step):
            state = self._apply_one(state, command, step)
            action = self._action_of(command) if isinstance(command, MoveOn) else None
            return self._apply_one(state, action, step) if action else state

    def _apply_one(self, state: State, command: FrozenModel, step: Step) -> State:
        after = state
        if isinstance(command, command_fields.StatedFacts):
            after = map_facts.remember_terrain(state, command)
        after = _with_trains_armed(follow_positions(super().apply(after, command, step)))
        may_heal = isinstance(command, command_fields.MayAllowHealing) or after.rules is not state.rules
        if may_heal and not after.ending:
            for monster_id in after.monsters:
                after = monster.follow_heal_order(after, monster_id, step)
        after = riders.update_riders(state, damage.destroy_wrecked_ogres(after, step))
        after = score_records.update_records(state, overrun.advance(after, step))
        after = verdict.update_ending(after, step)
        if isinstance(command, command_fields.SetsTurn) and after.ending and after.ending == state.ending:
            verdict.note_still_over(state, after, after.ending, step)
        if step.is_read:
            log_table_updates(state, after, step)
        return after

    def turn_number(self, state: State) -> int | None:
        return None if state.ending or state.phase == "setup" else state.turn

    def photos_in(self, state: State) -> list[str]:
        return [state.underlay.digest] if state.underlay else []

    def describe(self, state: State) -> str:
        if not state.ending:
            is_phaseless = state.tracking == "sheets" and state.phase != "setup"
            return f"Turn {state.turn}" if is_phaseless else turn.describe(state)
        result = verdict.verdict_of(state)
        return f"Over: {result.name}" if result else "Over"


GAME = OgreGame()
