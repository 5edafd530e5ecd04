"""GZ-17, GZ-9: stomping the town and draining the reactor, with no enemy in contact."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import Field

from assistant.engine.commands import rule_for
from assistant.engine.models import Id
from assistant.engine.objections import Objection, ObjectionCode
from assistant.engine.steps import Step
from assistant.games.ogre.rules import common_objections, map_facts
from assistant.games.ogre.rules.codes import BAD_TARGET, NOT_TOUCHING
from assistant.games.ogre.rules.combat.attack import D_IS_X, Attack, build_attack, require_target
from assistant.games.ogre.rules.combat.damage import resolve_all
from assistant.games.ogre.rules.command_fields import MayAllowHealing
from assistant.games.ogre.rules.monster import absorb_energy, update_monster
from assistant.games.ogre.rules.state import Monster, State
from assistant.games.ogre.rules.tally.words import names_of

ALREADY_STOMPED = ObjectionCode(
    "already_stomped", "The monster has no stomp left for that target in this turn."
)


class Stomp(MayAllowHealing):
    """Stomps blocks and structures. List a structure twice to stomp it twice."""

    type: Literal["stomp"] = "stomp"
    monster: Id
    targets: tuple[Id, ...] = Field(min_length=1, max_length=200)


def stomps_left(state: State, monster: Monster, target: str) -> int:
    house = state.rules.house
    if not state.is_on_board(target):
        return 0
    if target in state.ground.blocks:
        return max(0, house.town_stomps - monster.stomped.count(target))
    if any(other != target and other in state.structure_points for other in monster.stomped):
        return 0
    return max(0, house.structure_stomps - monster.stomped.count(target))


def stomp_objections(state: State, command: Stomp) -> Iterator[Objection]:
    monster = state.monster(command.monster)
    state.require_on_board(monster.id, *command.targets)
    if models := [target for target in command.targets if target not in state.ground.outlines]:
        raise BAD_TARGET(f"{state.name(models[0])} can be stomped only in an overrun.")
    for target in command.targets:
        require_target(state, target)
    yield from common_objections.timing_objections(state, [monster], "move")
    targets = list(dict.fromkeys(command.targets))
    underfoot = map_facts.scenery_underfoot(state, monster, map_facts.doubt_margin(monster))
    if far := [target for target in targets if underfoot is not None and target not in underfoot]:
        yield NOT_TOUCHING("GZ-17", f"He has not touched {names_of(state, far)}.")
    for target in targets:
        if command.targets.count(target) > stomps_left(state, monster, target):
            yield ALREADY_STOMPED("GZ-17", f"He cannot stomp {state.name(target)} any more in this turn.")
        monster = replace(monster, stomped=(*monster.stomped, target))


def _stomp_attack(state: State, monster: Monster, target: str) -> Attack:
    terrain = map_facts.terrain_of(state, target, {})
    return build_attack(state, target, state.species(monster).stomp, terrain).with_results(D_IS_X, "GZ-17")


@rule_for(Stomp, stomp_objections)
def stomp(state: State, command: Stomp, step: Step) -> State:
    monster = state.monster(command.monster)
    attacks = [
        (f"{state.name(monster.id)} stomps {state.name(target)}", _stomp_attack(state, monster, target))
        for target in command.targets
    ]
    after = resolve_all(state, attacks, step, monster.side)
    monster = replace(after.monsters[monster.id], stomped=(*monster.stomped, *command.targets))
    drained = state.species(monster).reactor_energy * sum(
        state.structure_points[structure.id] - after.structure_points[structure.id]
        for structure in state.scenario.board.structures
        if structure.is_reactor
    )
    if drained:
        return update_monster(after, absorb_energy(after, monster, drained), step, "GZ-9")
    return after.with_model(monster)
