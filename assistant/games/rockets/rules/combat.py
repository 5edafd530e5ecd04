"""The rules for declaring and rolling a volley: attacks in order on one target, until it dies."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from assistant.engine.commands import rule_for
from assistant.engine.dice import Roll, RollCaption
from assistant.engine.events import AttackRecord
from assistant.engine.objections import Objection, ObjectionCode, RefusalCode
from assistant.engine.steps import Step
from assistant.games.rockets.rules import positions, stack_limits, stats, targets, turn
from assistant.games.rockets.rules.odds import kill_chance
from assistant.games.rockets.rules.state import State, Unit, names_of

TOO_LATE = ObjectionCode("too_late", "Dice have been rolled, so no more attacks can be declared.")
UNDECLARED = ObjectionCode("undeclared", "The attack was not declared.")
NO_DECLARING = RefusalCode("no_declaring", "This game does not declare attacks.")

FACES = range(1, 7)


def succeeds(state: State, value: int, face: int) -> bool:
    """RR-R1: says whether a die's `face` passes a Damage or Save `value`, which counts the faces that do."""
    return face <= value if state.rules.roll_direction == "low" else face >= 7 - value


def _aim_objections(state: State, command: targets.AimedCommand) -> Iterator[Objection]:
    attackers, target = targets.attackers_and_target(state, command)
    yield from turn.turn_objections(state, attackers, "attack")
    # What was allowed when it was declared is not asked about again.
    fresh = [unit for unit in attackers if unit.aim != target.id or unit.has_attacked]
    if fresh:
        yield from targets.target_objections(state, target, command.is_screened)
    for unit in fresh:
        yield from targets.attacker_objections(state, unit)
        yield from targets.range_objections(state, unit, target, command.ranges.get(unit.id))


class Attack(targets.AimedCommand):
    """Attacks one target with each attacker in order, until the target dies."""

    type: Literal["attack"] = "attack"


def attack_objections(state: State, command: Attack) -> Iterator[Objection]:
    yield from _aim_objections(state, command)
    undeclared = [state.units[unit] for unit in command.attackers if state.units[unit].aim != command.target]
    if undeclared and state.rules.declare_all_first:
        message = f"No attack on {state.units[command.target].name} was declared for {names_of(undeclared)}."
        yield UNDECLARED("RR-R5", message)


class Declare(targets.AimedCommand):
    """Declares attacks, if the game's rules ask for that."""

    type: Literal["declare"] = "declare"


def declare_objections(state: State, command: Declare) -> Iterator[Objection]:
    if not state.rules.declare_all_first:
        raise NO_DECLARING("In this game attacks are not declared first (RR-R5).")
    yield from _aim_objections(state, command)
    if targets.has_rolling_begun(state):
        yield TOO_LATE("RR-R5", "Dice have been rolled, so it is too late to declare.")


@rule_for(Declare, declare_objections)
def declare(state: State, command: Declare, step: Step) -> State:
    attackers, target = targets.attackers_and_target(state, command)
    step.log("declare", f"Declared against {target.name}: {names_of(attackers)}.", "RR-R5", state.side)
    state = _remember_terrain(state, target, command.terrain)
    return state.with_units(replace(unit, aim=target.id) for unit in attackers)


def _remember_terrain(state: State, target: Unit, terrain: stats.Ground | None) -> State:
    carrier = positions.carrier_or_self(state, target)
    return state.with_units([replace(carrier, terrain=terrain)]) if terrain and not carrier.at else state


@rule_for(Attack, attack_objections)
def attack(state: State, command: Attack, step: Step) -> State:
    """RR-R5: rolls a volley. Attackers not needed for the kill keep their attack, unless it was declared."""
    attackers, target = targets.attackers_and_target(state, command)
    volley = targets.volley_of(state, command)
    state = _remember_terrain(state, target, command.terrain)
    for count, (unit, damage) in enumerate(zip(attackers, volley.damages, strict=True), 1):
        if _roll_attack(state, unit, damage, target, volley.save, step):
            state = state.with_units(replace(each, has_attacked=True) for each in attackers[:count])
            step.effect("destroyed", f"{target.name} is destroyed.", "RR-3", target.id)
            state = destroy(state, state.units[target.id], step, command.terrain)
            unspent = [each for each in attackers[count:] if not state.units[each.id].has_attacked]
            if unspent and not turn.victory_in(state):
                step.effect("unspent", f"Still free to attack: {names_of(unspent)}.", "RR-R5", unit.side)
            return state
    step.effect("unharmed", f"{target.name} is unharmed.", "RR-4", target.id)
    return state.with_units(replace(unit, has_attacked=True) for unit in attackers)


def _roll_attack(state: State, unit: Unit, damage: int, target: Unit, save: int, step: Step) -> bool:
    """Rolls and logs one attack, and says whether it kills the target."""
    is_hit, dies, outcome = True, False, "a certain hit"
    if damage != len(FACES):
        hits = [succeeds(state, damage, face) for face in FACES]
        faces = tuple(RollCaption("hit" if is_hit else "miss", is_hit) for is_hit in hits)
        rolled = step.dice.roll(Roll(f"{unit.name} to hit, Damage {damage}", faces=faces))
        is_hit = hits[rolled - 1]
        outcome = f"a {rolled} {'hits' if is_hit else 'misses'}"
    if is_hit:
        deaths = [not succeeds(state, save, face) for face in FACES]
        faces = tuple(RollCaption("dies" if dies else "saved", dies) for dies in deaths)
        rolled = step.dice.roll(Roll(f"{target.name} to survive, Save {save}", faces=faces))
        dies = deaths[rolled - 1]
        outcome += f", a {rolled} {'fails to save' if dies else 'saves'}"
    text = f"{unit.name} attacks {target.name}, Damage {damage} against Save {save}: {outcome}."
    shot = AttackRecord(unit.side, float(kill_chance(damage, save)), dies)
    step.log("attack", text, "RR-R1", unit.id, shot)
    return dies


def destroy(state: State, unit: Unit, step: Step, terrain: stats.Ground | None = None) -> State:
    """RR-R14: destroys a unit. Its passengers stay in the hex, but those that cannot fly drown in water."""
    ground = terrain or positions.ground_under(state, unit)
    load = [
        replace(rider, rides=None, terrain=None if unit.at else ground) for rider in state.passengers(unit)
    ]
    drowned = [
        rider for rider in load if ground == "water" and any(stack_limits.terrain_objections(rider, ground))
    ]
    if drowned:
        step.effect("destroyed", f"Lost in the water: {names_of(drowned)}.", "RR-R14", unit.side)
    if stranded := [rider for rider in load if rider not in drowned]:
        step.effect("unload", f"Left in its hex, unharmed: {names_of(stranded)}.", "RR-R14", unit.id)
    lost = {each.id: replace(each, status="destroyed", rides=None, aim=None) for each in (unit, *drowned)}
    if not state.has_map:
        step.chore(f"Remove {names_of(lost.values())}.")
    state = state.with_units([*stranded, *lost.values()])
    aiming = [each for each in state.units.values() if each.aim in lost]
    if wasted := [each for each in aiming if not each.has_attacked]:
        step.effect("wasted", f"Declared, and so wasted: {names_of(wasted)}.", "RR-R5", state.side)
    return state.with_units(replace(each, has_attacked=True) for each in wasted)
