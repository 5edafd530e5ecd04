"""A volley: attacks in order on one target, until it dies."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from assistant.engine.commands import rule_for
from assistant.engine.dice import Roll, RollCaption
from assistant.engine.events import AttackRecord
from assistant.engine.objections import Objection, ObjectionCode, RefusalCode
from assistant.engine.steps import Step
from assistant.games.rockets.odds import kill_chance
from assistant.games.rockets.rules import map_facts, stack_limits, targets, turn
from assistant.games.rockets.rules.commands import Aimed
from assistant.games.rockets.rules.figures import Ground
from assistant.games.rockets.rules.state import State, Unit, names_of

TOO_LATE = ObjectionCode("too_late", "Dice have been rolled since.")
UNDECLARED = ObjectionCode("undeclared", "The attack was not declared.")
NO_DECLARING = RefusalCode("no_declaring", "This game does not declare attacks.")

FACES = range(1, 7)


def succeeds(state: State, figure: int, face: int) -> bool:
    """RR-R1: the figure is the number of good faces."""
    return face <= figure if state.rules.roll_direction == "low" else face >= 7 - figure


def _aiming(state: State, command: Aimed) -> Iterator[Objection]:
    attackers, target = targets.parties_to(state, command)
    yield from turn.untimely(state, attackers, "attack")
    # What was allowed when it was declared is not asked about again.
    fresh = [unit for unit in attackers if unit.aim != target.id or unit.has_attacked]
    if fresh:
        yield from targets.sheltered(state, target, command.is_screened)
    for unit in fresh:
        yield from targets.unready(state, unit)
        yield from targets.out_of_reach(state, unit, target, command.ranges.get(unit.id))


class Attack(Aimed):
    """A volley, in that order, until the target dies."""

    type: Literal["attack"] = "attack"


def attack_objections(state: State, command: Attack) -> Iterator[Objection]:
    yield from _aiming(state, command)
    undeclared = [state.units[unit] for unit in command.attackers if state.units[unit].aim != command.target]
    if undeclared and state.rules.declare_all_first:
        message = f"No attack on {state.units[command.target].name} was declared for {names_of(undeclared)}."
        yield UNDECLARED("RR-R5", message)


class Declare(Aimed):
    """Declares attacks, if the game's rules ask for that."""

    type: Literal["declare"] = "declare"


def declare_objections(state: State, command: Declare) -> Iterator[Objection]:
    if not state.rules.declare_all_first:
        raise NO_DECLARING("In this game attacks are not declared first (RR-R5).")
    yield from _aiming(state, command)
    if targets.has_rolling_begun(state):
        yield TOO_LATE("RR-R5", "Dice have been rolled, so it is too late to declare.")


@rule_for(Declare, declare_objections)
def declare(state: State, command: Declare, step: Step) -> State:
    attackers, target = targets.parties_to(state, command)
    step.log("declare", f"Declared against {target.name}: {names_of(attackers)}.", "RR-R5")
    state = _remembering(state, target, command.terrain)
    return state.with_units(replace(unit, aim=target.id) for unit in attackers)


def _remembering(state: State, target: Unit, terrain: Ground | None) -> State:
    bearer = map_facts.bearer_of(state, target)
    return state.with_units([replace(bearer, terrain=terrain)]) if terrain and not bearer.at else state


@rule_for(Attack, attack_objections)
def attack(state: State, command: Attack, step: Step) -> State:
    """RR-R5: those that it does not come to keep their attack, unless they had declared it."""
    attackers, target = targets.parties_to(state, command)
    volley = targets.volley_of(state, command)
    state = _remembering(state, target, command.terrain)
    for count, (unit, damage) in enumerate(zip(attackers, volley.damages, strict=True), 1):
        if _kills(state, unit, damage, target, volley.save, step):
            state = state.with_units(replace(each, has_attacked=True) for each in attackers[:count])
            step.effect("attack", f"{target.name} is destroyed.", "RR-3")
            state = destroy(state, state.units[target.id], step, command.terrain)
            unspent = [each for each in attackers[count:] if not state.units[each.id].has_attacked]
            if unspent and not turn.victory_in(state):
                step.effect("attack", f"Still free to attack: {names_of(unspent)}.", "RR-R5")
            return state
    step.effect("attack", f"{target.name} is unharmed.", "RR-4")
    return state.with_units(replace(unit, has_attacked=True) for unit in attackers)


def _kills(state: State, unit: Unit, damage: int, target: Unit, save: int, step: Step) -> bool:
    opening = f"{unit.name} attacks {target.name}, Damage {damage} against Save {save}"
    chance = float(kill_chance(damage, save))
    if damage == len(FACES):
        hit = "a certain hit"
    else:
        hits = [succeeds(state, damage, face) for face in FACES]
        faces = tuple(RollCaption("hit" if is_hit else "miss", is_hit) for is_hit in hits)
        rolled = step.dice.roll(Roll(f"{unit.name} to hit, Damage {damage}", faces=faces))
        if not hits[rolled - 1]:
            step.log(
                "kills",
                f"{opening}: a {rolled} misses.",
                "RR-R1",
                shot=AttackRecord(unit.side, chance, False),
            )
            return False
        hit = f"a {rolled} hits"
    deaths = [not succeeds(state, save, face) for face in FACES]
    faces = tuple(RollCaption("dies" if dies else "saved", dies) for dies in deaths)
    rolled = step.dice.roll(Roll(f"{target.name} to survive, Save {save}", faces=faces))
    dies = deaths[rolled - 1]
    outcome = f"a {rolled} fails to save" if dies else f"a {rolled} saves"
    step.log("kills", f"{opening}: {hit}, {outcome}.", "RR-R1", shot=AttackRecord(unit.side, chance, dies))
    return dies


def destroy(state: State, unit: Unit, step: Step, terrain: Ground | None = None) -> State:
    """RR-R14: its passengers stay where it was, but those that do not fly are lost in water."""
    ground = terrain or map_facts.ground_under(state, unit)
    load = [
        replace(rider, rides=None, terrain=None if unit.at else ground) for rider in state.passengers(unit)
    ]
    drowned = [rider for rider in load if ground == "water" and any(stack_limits.barred(rider, ground))]
    if drowned:
        step.effect("destroy", f"Lost in the water: {names_of(drowned)}.", "RR-R14")
    if stranded := [rider for rider in load if rider not in drowned]:
        step.effect("destroy", f"Left in its hex, unharmed: {names_of(stranded)}.", "RR-R14")
    lost = {each.id: replace(each, status="destroyed", rides=None, aim=None) for each in (unit, *drowned)}
    if not state.has_map:
        step.chore(f"Remove {names_of(lost.values())}.")
    state = state.with_units([*stranded, *lost.values()])
    aiming = [each for each in state.units.values() if each.aim in lost]
    if wasted := [each for each in aiming if not each.has_attacked]:
        step.effect("destroy", f"Declared, and so wasted: {names_of(wasted)}.", "RR-R5")
    return state.with_units(replace(each, has_attacked=True) for each in wasted)
