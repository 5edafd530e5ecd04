"""The command for a monster's breath attack, which costs it energy (GZ-14, GZ-15)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from assistant.engine.commands import rule_for
from assistant.engine.models import Id
from assistant.engine.objections import Objection, ObjectionCode
from assistant.engine.steps import Step
from assistant.engine.text import inches, say
from assistant.games.ogre.rules import common_objections, map_facts
from assistant.games.ogre.rules.codes import BAD_TARGET, CANNOT_HARM, IN_WATER, NO_LINE, OUT_OF_RANGE
from assistant.games.ogre.rules.combat import line_of_fire, weapons
from assistant.games.ogre.rules.combat.attack import Attack, build_attack, require_target
from assistant.games.ogre.rules.combat.damage import resolve_all
from assistant.games.ogre.rules.command_fields import Positive, StatedFacts
from assistant.games.ogre.rules.monster import spend_energy
from assistant.games.ogre.rules.state import Monster, State, owner_of
from assistant.games.ogre.rules.tally.words import target_words

NO_ENERGY = ObjectionCode("no_energy", "The breath takes more energy than the monster has.")
TOO_STRONG = ObjectionCode("too_strong", "The breath takes more energy than one breath may use.")


class Breathe(StatedFacts):
    """A monster breathes once at a target. Beyond 3″ each point of strength costs 2 energy."""

    type: Literal["breathe"] = "breathe"
    monster: Id
    target: Id
    strength: Positive


def _stated_range(command: Breathe) -> float | None:
    """Gives the range that the players stated. The range to an Ogre holds for each of its parts."""
    return command.ranges.get(command.target, command.ranges.get(owner_of(command.target)))


def _distance(state: State, command: Breathe) -> float:
    """Gives the range to the target, which is 0 with no tape and no map."""
    if (measured := _stated_range(command)) is not None:
        return measured
    return map_facts.distance_from(state, state.monster(command.monster).at, command.target) or 0


def cost_per_point(state: State, command: Breathe) -> int:
    """Gives the energy for each point of strength. A target at a doubtful range counts as close."""
    monster = state.monster(command.monster)
    species, measured = state.species(monster), _stated_range(command)
    reach = map_facts.check_range(state, monster, command.target, species.breath_range, measured)
    return species.breath_far_cost if reach == "out" else 1


def energy_objections(state: State, monster: Monster, energy: int, rule: str) -> Iterator[Objection]:
    most = state.species(monster).breath_energy
    if monster.travel.is_submerged:
        yield IN_WATER("GZ-27", f"{state.name(monster.id)} cannot breathe while submerged.")
    if energy > most:
        yield TOO_STRONG(rule, f"That takes {energy} energy, and a breath can use only {most}.")
    if energy > monster.energy:
        yield NO_ENERGY("GZ-6", f"That takes {energy} energy, and he has {monster.energy}.")


def pay_for_breath(state: State, monster_id: str, energy: int) -> tuple[State, str]:
    """Spends a breath's energy, and returns the new state and the payment in words."""
    before = state.monsters[monster_id]
    after = spend_energy(before, energy, "breath")
    return state.with_model(after), f"energy {before.energy} → {after.energy}"


def breath_objections(state: State, command: Breathe) -> Iterator[Objection]:
    monster = state.monster(command.monster)
    state.require_on_board(monster.id)
    require_target(state, command.target)
    if command.target == monster.id:
        raise BAD_TARGET(f"{state.name(monster.id)} cannot breathe at himself.")
    yield from common_objections.timing_objections(state, [monster], "fire")
    distance, limit = _distance(state, command), state.species(monster).breath_far_range
    if map_facts.check_range(state, monster, command.target, limit, _stated_range(command)) == "out":
        name = state.name(command.target)
        message = say("{} is {} away, and the breath reaches {}.", name, inches(distance), inches(limit))
        yield OUT_OF_RANGE("GZ-15", message)
    if blocker := line_of_fire.breath_blocker(state, monster, owner_of(command.target)):
        yield NO_LINE("GZ-16", f"The breath is blocked by {blocker}.")
    if weapons.is_submerged(state, command.target):
        yield CANNOT_HARM("OG-12", f"{state.name(owner_of(command.target))} is submerged.")
    yield from energy_objections(state, monster, command.strength * cost_per_point(state, command), "GZ-15")


def attack_of(state: State, command: Breathe) -> Attack:
    terrain = map_facts.terrain_of(state, command.target, command.terrain)
    rule = "GZ-15" if cost_per_point(state, command) > 1 else "GZ-14"
    attack = build_attack(state, command.target, command.strength, terrain, by=[(command.monster, 1)])
    return replace(attack, rule=rule)


@rule_for(Breathe, breath_objections)
def breathe(state: State, command: Breathe, step: Step) -> State:
    attack = attack_of(state, command)
    state, paid = pay_for_breath(state, command.monster, command.strength * cost_per_point(state, command))
    monster, victim = state.monsters[command.monster], owner_of(command.target)
    if victim not in monster.breathed_at:
        state = state.with_model(replace(monster, breathed_at=(*monster.breathed_at, victim)))
    label = f"{state.name(monster.id)} breathes {command.strength} at {target_words(state, command.target)}"
    return resolve_all(state, [(label, replace(attack, paid=paid))], step, monster.side)
