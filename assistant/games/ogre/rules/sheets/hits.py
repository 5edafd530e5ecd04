"""Records hits that were rolled elsewhere, and rolls attacks of a stated strength. Neither needs a phase."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from assistant.engine.commands import rule_for
from assistant.engine.dice import Roll
from assistant.engine.models import FrozenModel, Id
from assistant.engine.steps import Step
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat.attack import ONE_STEP_WEAKER, Attack, build_attack, require_target
from assistant.games.ogre.rules.combat.blast import BlastVictim, take_blast_damage
from assistant.games.ogre.rules.combat.damage import apply_result, resolve_all
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.combat.spillover import caught_in_spillover
from assistant.games.ogre.rules.command_fields import Ids, Positive, StatedFacts
from assistant.games.ogre.rules.monster import wound
from assistant.games.ogre.rules.state import TREADS, State, owner_of, part_of


class TakeHit(FrozenModel):
    """Records a hit that was rolled elsewhere, at any time. A monster loses `strength` body and absorbs his
    share of it. An Ogre loses that many treads, or one weapon. Any other target takes an X of that strength.
    """

    type: Literal["take_hit"] = "take_hit"
    target: Id
    strength: Positive


@rule_for(TakeHit)
def take_hit(state: State, command: TakeHit, step: Step) -> State:
    target = command.target
    require_target(state, target)
    hit = build_attack(state, target, command.strength, map_facts.terrain_of(state, target, {}))
    verb = "are" if part_of(target) == TREADS else "is"
    how_hard = "" if part_of(target) not in (None, TREADS) else f" for {command.strength}"
    step.log("attack", f"{state.name(target)} {verb} hit{how_hard}.", hit.rule, target)
    return apply_result(state, hit, "X", step)


class TakeDamage(FrozenModel):
    """Takes body from a monster and gives him no energy, as a ram or a fall does."""

    type: Literal["take_damage"] = "take_damage"
    monster: Id
    points: Positive


@rule_for(TakeDamage)
def take_damage(state: State, command: TakeDamage, step: Step) -> State:
    monster = state.monster_on_board(command.monster)
    text = f"{state.name(monster.id)} takes {command.points} damage, and gains no energy."
    step.log("attack", text, "GZ-8", monster.id)
    return wound(state, monster, command.points, 0, step, "GZ-8")


class TakeBlast(FrozenModel):
    """Rolls a cruise missile's `dice` of damage on a monster and, if he lives, as many for energy. A direct
    hit knocks him down. Unless `is_direct` says otherwise, that is a blast with his full number of dice.
    """

    type: Literal["take_blast"] = "take_blast"
    monster: Id
    dice: Annotated[StrictInt, Field(ge=1, le=30)]
    is_direct: StrictBool | None = None


@rule_for(TakeBlast)
def take_blast(state: State, command: TakeBlast, step: Step) -> State:
    monster, is_direct = state.monster_on_board(command.monster), command.is_direct
    if is_direct is None:
        is_direct = command.dice >= state.species(monster).blast_dice[0]
    name = state.name(monster.id)
    total = step.dice.roll(Roll(f"Damage to {name}", command.dice, subject=monster.id))
    how = f"hits {name} directly" if is_direct else f"catches {name} in its blast"
    step.log("attack", f"A cruise missile {how}, for {total}.", "GZ-21", monster.id)
    victim = BlastVictim(monster.id, ring=0 if is_direct else 1, dice=command.dice)
    return take_blast_damage(state, victim, total, False, step)


class TotalAttack(StatedFacts):
    """Rolls one attack of a total `strength`, at any time, and marks no gun as fired. It counts toward the
    luck of `side`, which by default is an enemy of the target. `near` lists the units that take spillover.
    """

    type: Literal["attack"] = "attack"
    target: Id
    strength: Annotated[float, Field(strict=True, ge=1, le=1000)]
    side: Id | None = None
    near: Ids = ()


def attack_of(state: State, command: TotalAttack) -> Attack:
    require_target(state, command.target)
    terrain = map_facts.terrain_of(state, command.target, command.terrain)
    return build_attack(state, command.target, command.strength, terrain)


def _attacking_side(state: State, command: TotalAttack) -> str:
    if command.side:
        return state.known_side(command.side)
    victim = state.models.get(owner_of(command.target))
    sides = (state.side, *state.scenario.teams)
    return next(side for side in sides if not (victim and state.are_allies(side, victim.side)))


@rule_for(TotalAttack)
def total_attack(state: State, command: TotalAttack, step: Step) -> State:
    attack = attack_of(state, command)
    label = f"An attack of {attack.strength:g} on {state.name(command.target)}"
    state.require_on_board(*command.near)
    victims = caught_in_spillover(state, Fire.model_construct(target=command.target, near=command.near))
    state = resolve_all(state, [(label, attack)], step, _attacking_side(state, command))
    spills = [_spillover_on(state, command, victim) for victim in victims if state.is_on_board(victim)]
    return resolve_all(state, spills, step)


def _spillover_on(state: State, command: TotalAttack, victim: str) -> tuple[str, Attack]:
    terrain = map_facts.terrain_of(state, victim, command.terrain)
    attack = build_attack(state, victim, command.strength / 2, terrain, is_spillover=True)
    return f"Spillover on {state.name(victim)}", attack.with_results(ONE_STEP_WEAKER, "OG-9")
