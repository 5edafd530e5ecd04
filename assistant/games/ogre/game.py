"""Ogre as the table sees it: which rule answers each command, and what follows every step."""

from collections.abc import Iterable, Mapping
from typing import Any

from assistant.engine.commands import Rule, RuleByRule, Rules, by_type
from assistant.engine.game import Scenario
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.games.ogre import serialize
from assistant.games.ogre.api import public_view
from assistant.games.ogre.rules import (
    catch_up,
    commands,
    corrections,
    map_facts,
    monster,
    monster_energy,
    solo,
    turn,
)
from assistant.games.ogre.rules.board import photo
from assistant.games.ogre.rules.chores import note_chores
from assistant.games.ogre.rules.combat import (
    blast,
    breath,
    cruise_missiles,
    damage,
    fire,
    overrun,
    ramming,
    stomp,
)
from assistant.games.ogre.rules.movement import fall_damage, hazards, infantry, leave_board, movement, riders
from assistant.games.ogre.rules.rulebook import house_rules
from assistant.games.ogre.rules.setup import deployment
from assistant.games.ogre.rules.setup.new_game import Setup, start_game
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.victory import verdict

RULES: Rules[State] = {
    **deployment.RULES,
    **movement.RULES,
    **leave_board.RULES,
    **hazards.RULES,
    **fall_damage.RULES,
    **verdict.RULES,
    **house_rules.RULES,
    **ramming.RULES,
    **riders.RULES,
    **monster_energy.RULES,
    **photo.RULES,
    **solo.RULES,
    **corrections.RULES,
    **catch_up.RULES,
    commands.NextPhase: Rule(turn.next_phase, turn.objections),
    commands.Recover: Rule(turn.recover, turn.recover_objections),
    commands.Split: Rule(infantry.split, infantry.split_objections),
    commands.Merge: Rule(infantry.merge, infantry.merge_objections),
    commands.Fire: Rule(fire.fire, fire.objections),
    commands.Breathe: Rule(breath.breathe, breath.objections),
    commands.Stomp: Rule(stomp.stomp, stomp.objections),
    commands.Heal: Rule(monster.heal),
    commands.SetOrder: Rule(monster.set_order),
    commands.StartOverrun: Rule(overrun.start, overrun.start_objections),
    commands.OverrunFire: Rule(overrun.fire, overrun.fire_objections),
    commands.OverrunPass: Rule(overrun.pass_round),
    commands.FightOut: Rule(overrun.fight_out),
    commands.EndOverrun: Rule(overrun.end, overrun.end_objections),
    commands.Launch: Rule(cruise_missiles.launch, cruise_missiles.launch_objections),
    commands.Intercept: Rule(cruise_missiles.intercept, cruise_missiles.intercept_objections),
    commands.LetThrough: Rule(cruise_missiles.let_through),
    commands.Explode: Rule(blast.explode, blast.objections),
}
COMMANDS = by_type(RULES)
# These can give a monster energy without a hit: from a reactor, a wreck or a crater.
# After these a monster may have body to heal and energy to do it with, though he has not been hit.
_MAY_FEED_OR_CORRECT = (
    commands.Stomp,
    monster_energy.Feed,
    commands.NextPhase,
    commands.Recover,
    commands.CorrectMonster,
    catch_up.CatchUp,
    house_rules.SetRules,
)


def _is_turn_corrected(before: State, command: FrozenModel, after: State) -> bool:
    is_by_hand = isinstance(command, commands.CorrectTurn | catch_up.CatchUp)
    return is_by_hand and before.ending == after.ending and turn.describe(before) != turn.describe(after)


class OgreGame(RuleByRule[State]):
    id = "ogre"
    title = "Godzilla 2076"

    rules, commands = RULES, COMMANDS
    pack = staticmethod(serialize.pack)
    unpack = staticmethod(serialize.unpack)
    public_view = staticmethod(public_view)

    def read_scenario(self, data: Mapping[str, Any]) -> OgreScenario:
        return OgreScenario.model_validate(data)

    def start(self, scenario: Scenario, setup: Mapping[str, Any], step: Step) -> State:
        return start_game(OgreScenario.model_validate(scenario), Setup.model_validate(setup), step)

    def objections(self, state: State, command: FrozenModel) -> Iterable[Objection]:
        if isinstance(command, commands.Stated):
            map_facts.require_known(state, command)
        return super().objections(state, command)

    def apply(self, state: State, command: FrozenModel, step: Step) -> State:
        after = map_facts.remember_terrain(state, command) if isinstance(command, commands.Stated) else state
        after = super().apply(after, command, step)
        if isinstance(command, _MAY_FEED_OR_CORRECT) and not after.ending:
            for monster_id in after.monsters:
                after = monster.follow_heal_order(after, monster_id, step)
        after = riders.update_riders(state, damage.destroy_wrecked_ogres(after, step))
        after = verdict.update_ending(overrun.advance(after, step), step)
        if after.ending and _is_turn_corrected(state, command, after):
            verdict.note_still_over(after, after.ending, step)
        note_chores(state, after, step)
        return after

    def photos_in(self, state: State) -> list[str]:
        return [state.underlay.digest] if state.underlay else []

    def describe(self, state: State) -> str:
        if not state.ending:
            return turn.describe(state)
        result = verdict.verdict_of(state)
        return f"Over: {result.name}" if result else "Over"
