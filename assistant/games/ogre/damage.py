"""Rolling an attack and carrying out its result (OG-4, OG-5, OG-22, OG-23)."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.engine.steps import Step
from assistant.engine.words import counted
from assistant.games.ogre.combat import Attack, caption, roll_for
from assistant.games.ogre.monster import take_hit
from assistant.games.ogre.rulebook import Result
from assistant.games.ogre.state import Recovery, State, Unit


def roll_dice_for(state: State, attacks: Sequence[tuple[str, Attack]], step: Step) -> list[int | None]:
    """One checklist for labelled attacks. An attack that needs no roll gets None."""
    rolls = [roll_for(state, attack, label) for label, attack in attacks if attack.needs_roll]
    dice = iter(step.dice.roll_all(rolls))
    return [next(dice) if attack.needs_roll else None for _, attack in attacks]


def resolve_all(state: State, attacks: Sequence[tuple[str, Attack]], step: Step) -> State:
    """Independent attacks, rolled together. Those on a target that is already gone are dropped."""
    for (label, attack), die in zip(attacks, roll_dice_for(state, attacks, step), strict=True):
        if state.is_on_board(attack.target):
            state = resolve(state, label, attack, die, step)
    return state


def resolve(state: State, label: str, attack: Attack, die: int | None, step: Step) -> State:
    result = attack.results[(die or 1) - 1]
    if attack.target in state.structure_points and not attack.needs_roll:
        step.log(f"{label}.", attack.rule)
    else:
        rolled = f"rolls {die}" if attack.needs_roll else "no roll"
        step.log(f"{label}, {attack.odds}, {rolled}: {caption(state, attack, result)}.", attack.rule)
    return suffer(state, attack, result, step)


def suffer(state: State, attack: Attack, result: Result, step: Step) -> State:
    target = attack.target
    if result == "NE":
        return state
    if target in state.monsters:
        return take_hit(state, state.monsters[target], attack.damage, step)
    if target in state.structure_points:
        return damage_structure(state, target, attack.damage, step)
    if target in state.ground.blocks:
        return damage_block(state, target, result, step)
    unit = state.units[target]
    if state.kind(unit).is_infantry:
        return lose_squads(state, unit, 1 if result == "D" or attack.one_squad else unit.squads, step)
    if result == "D" and not unit.is_disabled:
        return disable(state, unit, step)
    return destroy(state, unit, step, leaves_hulk=result != "XX")


def damage_structure(state: State, structure: str, damage: int, step: Step) -> State:
    before = state.structure_points[structure]
    after = max(0, before - damage)
    step.effect(f"{state.name(structure)}: {before} → {after} SP{'' if after else ', destroyed'}.", "OG-22")
    return replace(state, structure_points={**state.structure_points, structure: after})


def damage_block(state: State, block: str, result: Result, step: Step) -> State:
    is_rubble = result != "D" or block in state.ruins
    step.effect(f"{state.name(block)} is {'rubble' if is_rubble else 'damaged'}.", "OG-23")
    return replace(state, ruins={**state.ruins, block: "rubble" if is_rubble else "damaged"})


def lose_squads(state: State, unit: Unit, squads: int, step: Step) -> State:
    if squads >= unit.squads:
        return destroy(state, unit, step, leaves_hulk=False)
    left = unit.squads - squads
    step.effect(f"{state.name(unit.id)} loses {counted(squads, 'squad')}, and has {left} left.", "OG-4")
    return state.with_model(replace(unit, squads=left))


def disable(state: State, unit: Unit, step: Step) -> State:
    until: Recovery = "next_turn" if unit.side == state.side else "turn_after_next"
    step.effect(f"{state.name(unit.id)} is disabled.", "OG-5")
    return state.with_model(replace(unit, disabled_until=until))


def destroy(state: State, unit: Unit, step: Step, *, leaves_hulk: bool) -> State:
    step.effect(f"{state.name(unit.id)} is destroyed.", "OG-4")
    return state.with_model(replace(unit, status="destroyed", disabled_until=None, is_hulk=leaves_hulk))
