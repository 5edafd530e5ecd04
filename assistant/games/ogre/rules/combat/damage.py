"""Rolls an attack and carries out its result (OG-4, OG-5, OG-22, OG-23)."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.engine.dice import Roll
from assistant.engine.events import Change
from assistant.engine.formatting import counted
from assistant.engine.steps import Step
from assistant.games.ogre.rules import map_facts, ogre_status
from assistant.games.ogre.rules.board.terrain import can_submerge, with_depth_updated, with_submerged
from assistant.games.ogre.rules.combat.attack import D_IS_NOTHING, Attack, Caption, result_caption, roll_for
from assistant.games.ogre.rules.monster import take_hit, wound
from assistant.games.ogre.rules.rulebook.stats import Result
from assistant.games.ogre.rules.state import TREADS, Model, Monster, Ruin, State, Unit, owner_of, part_of
from assistant.games.ogre.rules.tally.like_rolls import roll_by_kind

# The word that starts an attack's line in the log, for each caption on the die.
OUTCOMES: dict[Caption, str] = {
    "miss": "Miss",
    "hit": "Hit",
    "kill": "Destroyed",
    "disable": "Disabled",
    "−1 squad": "1 squad lost",
    "damage": "Damaged",
    "rubble": "Rubble",
    "falls": "Destroyed",
}


def resolve_all(
    state: State, attacks: Sequence[tuple[str, Attack]], step: Step, by: str | None = None
) -> State:
    """Rolls labelled attacks together, and carries them out. Those on a target already gone are dropped."""
    rolls = [roll_for(state, attack, label) for label, attack in attacks if attack.needs_roll]
    dice = iter(roll_by_kind(state, rolls, step))
    for label, attack in attacks:
        die = next(dice) if attack.needs_roll else None
        if state.is_on_board(attack.target):
            state = resolve(state, label, attack, die, step, by)
    return state


def resolve(
    state: State, label: str, attack: Attack, die: int | None, step: Step, by: str | None = None
) -> State:
    """Logs and applies one rolled attack. `by` is the side that aimed it: none for spillover or a blast."""
    result = attack.results[(die or 1) - 1]
    die = die if attack.needs_roll else None
    if step.is_read:
        details = [attack.paid] if attack.paid else []
        if die or state.points_left(attack.target) is None:
            details = [attack.odds, f"rolled {die}" if die else "no roll", *details]
        how = f" ({', '.join(details)})" if details else ""
        text = f"{_outcome(state, attack, result, is_aimed=bool(by))}: {label}{how}."
        step.log("attack", text, attack.rule, attack.target, attack.as_shot(by, die) if by and die else None)
    state = apply_result(state, attack, result, step)
    for other in attack.shared:
        result = other.results[(die or 1) - 1]
        outcome = _outcome(state, other, result, is_aimed=False)
        text = f"{outcome}: {state.name(other.target)} ({other.odds}, the same die)."
        step.log("attack", text, "OG-10", other.target)
        state = apply_result(state, other, result, step)
    return state


def _outcome(state: State, attack: Attack, result: Result, *, is_aimed: bool) -> str:
    caption = result_caption(state, attack, result)
    outcome = "Killed" if caption == "kill" and attack.target in state.monsters else OUTCOMES[caption]
    if not is_aimed:
        return "Unharmed" if caption == "miss" else outcome
    # The line goes on to name the firers, who must not seem to be the ones harmed.
    if caption == "−1 squad":
        return "Target loses a squad"
    return outcome if caption in ("miss", "hit", "rubble") else f"Target {outcome.lower()}"


def apply_result(state: State, attack: Attack, result: Result, step: Step) -> State:
    target = attack.target
    if result == "NE":
        return state
    if target in state.monsters:
        return take_hit(state, state.monsters[target], attack.damage, step, attack.by)
    if state.points_left(target) is not None:
        return damage_structure(state, target, attack.damage, step)
    if target in state.ground.bridges:
        return state if result == "D" else collapse_bridge(state, target, step)
    if part := part_of(target):
        ogre = state.units[owner_of(target)]
        if part == TREADS:
            return lose_treads(state, ogre, attack.damage, step)
        return lose_part(state, ogre, part, step)
    if target in state.ground.blocks:
        return damage_block(state, target, result, step)
    unit = state.units[target]
    if state.kind(unit).is_infantry:
        return lose_squads(state, unit, 1 if result == "D" or attack.one_squad else unit.squads, step)
    if result == "D" and not unit.is_disabled:
        return disable(state, unit, step)
    return destroy(state, unit, step, leaves_hulk=result != "XX")


def damage_structure(state: State, structure: str, damage: int, step: Step) -> State:
    before = state.points_left(structure) or 0
    after = max(0, before - damage)
    lost = Change("", before, after, unit="SP")
    step.change(structure, state.name(structure), [lost] if after else [lost, Change("destroyed")], "OG-22")
    if laser := state.units.get(structure):
        if before > state.rules.laser_fails_at >= after > 0:
            step.effect("damaged", f"{state.name(structure)} can no longer fire.", "OG-25", structure)
        laser = replace(laser, structure_points=after, status="active" if after else "destroyed")
        return state.with_model(laser)
    return replace(state, structure_points={**state.structure_points, structure: after})


def damage_block(state: State, block: str, result: Result, step: Step) -> State:
    ruin: Ruin = "rubble" if result != "D" or block in state.ruins else "damaged"
    step.effect(ruin, f"{state.name(block)} is {'now ' if ruin == 'rubble' else ''}{ruin}.", "OG-23", block)
    return replace(state, ruins={**state.ruins, block: ruin})


def with_squads(state: State, group: Unit, squads: int) -> Unit:
    """Resizes an infantry group. The squads that have fired their heavy weapons are the first to go."""
    each = state.kind(group).weapons
    parts = {part: min(count, each[part] * squads) for part, count in group.parts.items()}
    return replace(group, squads=squads, parts=parts)


def lose_squads(state: State, unit: Unit, squads: int, step: Step) -> State:
    if squads >= unit.squads:
        return destroy(state, unit, step, leaves_hulk=False)
    left = unit.squads - squads
    text = f"{state.name(unit.id)} loses {counted(squads, 'squad')}, and has {left} left."
    step.effect("damaged", text, "OG-4", unit.id)
    return state.with_model(with_squads(state, unit, left))


def disable(state: State, unit: Unit, step: Step) -> State:
    step.effect("disabled", f"{state.name(unit.id)} is disabled.", "OG-5", unit.id)
    unit = replace(unit, disabled_until="next_turn" if unit.side == state.side else "turn_after_next")
    return state.with_model(unit)


def destroy(state: State, unit: Unit, step: Step, *, leaves_hulk: bool) -> State:
    """Destroys a unit. The front of a moving train takes the rear with it (OB-16)."""
    if not state.kind(unit).is_train:
        return _remove(state, unit, step, leaves_hulk=leaves_hulk)
    front, *rear = state.halves_left(unit) or [unit]
    state = _remove(state, unit, step, leaves_hulk=True)
    if rear and front.id == unit.id and state.rules.trains.least_at(unit.speed):
        step.note("The train was moving, so its rear is wrecked too.", "OB-16")
        return wreck_train(state, rear[0], step)
    return state


def wreck_train(state: State, half: Unit, step: Step) -> State:
    """OB-16: destroys what is left of a train, and all that rides on it."""
    for each in state.halves_left(half):
        for unit in state.units_sharing_die(each.id):
            state = _remove(state, unit, step, leaves_hulk=unit is each)
    return state


def _remove(state: State, unit: Unit, step: Step, *, leaves_hulk: bool) -> State:
    step.effect("destroyed", f"{state.name(unit.id)} is destroyed.", "OG-4", unit.id)
    return state.with_model(replace(unit, status="destroyed", disabled_until=None, is_hulk=leaves_hulk))


def lose_treads(state: State, ogre: Unit, treads: int, step: Step) -> State:
    after = replace(ogre, treads=max(0, ogre.treads - treads))
    changes = [Change("treads", ogre.treads, after.treads)]
    if (move := ogre_status.current_move(state.rules, after)) != ogre_status.current_move(state.rules, ogre):
        changes.append(Change("Move", after=move, is_length=True))
    step.change(ogre.id, state.name(ogre.id), changes, "OG-7")
    return destroy_if_wrecked(state, after, step)


def lose_part(state: State, ogre: Unit, part: str, step: Step) -> State:
    """Destroys one of an Ogre's parts. A rack takes a stored missile with it (OG-8)."""
    left = ogre.parts[part] - 1
    stored = max(0, ogre.stored - (state.rules.parts[part].supply == "stored"))
    step.effect("damaged", f"{state.name(f'{ogre.id}/{part}')} is destroyed: {left} left.", "OG-4", ogre.id)
    return destroy_if_wrecked(state, replace(ogre, parts={**ogre.parts, part: left}, stored=stored), step)


def destroy_if_wrecked(state: State, ogre: Unit, step: Step) -> State:
    """OG-7: destroys an Ogre that has no usable weapon and no treads."""
    if ogre.treads or ogre_status.is_armed(state.rules, ogre):
        return state.with_model(ogre)
    return destroy(state, ogre, step, leaves_hulk=True)


def destroy_wrecked_ogres(state: State, step: Step) -> State:
    """Destroys any Ogre with no treads that has just fired its last missile."""
    for unit in state.units.values():
        if unit.parts and not unit.treads and unit.is_active and state.kind(unit).is_ogre:
            state = destroy_if_wrecked(state, unit, step)
    return state


def apply_fall_damage(state: State, ogre: Unit, tread_dice: int, step: Step, rule: str) -> State:
    """OG-24, GZ-26: takes dice of treads from an Ogre, and makes a 1-1 attack on each weapon."""
    treads = step.dice.roll(Roll(f"Treads lost by {state.name(ogre.id)}", tread_dice)) if tread_dice else 0
    state = lose_treads(state, ogre, treads, step)
    results = state.rules.column("1-1").results
    attacks = [
        (state.name(part), Attack(part, 0, "1-1", results, rule).with_results(D_IS_NOTHING, rule))
        for name, count in ogre.parts.items()
        for part in [f"{ogre.id}/{name}"] * count
    ]
    return resolve_all(state, attacks, step)


def fall_with_bridge(state: State, model: Model, step: Step) -> State:
    """OG-24: a model falls with a bridge. A monster loses body where an Ogre would lose treads."""
    dice = state.rules.bridge_fall_dice
    step.log("fall", f"{state.name(model.id)} falls with the bridge.", "OG-24", model.id)
    if isinstance(model, Monster):
        total = step.dice.roll(Roll(f"Damage to {state.name(model.id)}", dice)) if dice else 0
        return wound(state, model, total, 0, step, "OG-24")
    if state.kind(model).is_ogre:
        return apply_fall_damage(state, model, dice, step, "OG-24")
    return destroy(state, model, step, leaves_hulk=False)


def drop_into_river(state: State, models: Sequence[str], step: Step) -> State:
    """OG-24: drops models and their riders from a bridge, and submerges those that survive."""
    riders = [unit.id for model in models for unit in state.units_sharing_die(model)]
    for model_id in dict.fromkeys([*models, *riders]):
        if state.is_on_board(model_id):
            state = fall_with_bridge(state, state.model(model_id), step)
            model = state.model(model_id)
            state = state.with_model(with_submerged(model, model.is_active and can_submerge(state, model)))
    return state


def collapse_bridge(state: State, bridge: str, step: Step) -> State:
    """Destroys a bridge. Models that the map puts on a river bridge go down with it."""
    step.effect("rubble", f"{state.name(bridge)} falls.", "OG-24", bridge)
    state = replace(state, ruins={**state.ruins, bridge: "rubble"})
    if state.ground.bridges[bridge].over == "river":
        for model in state.models.values():
            is_on_it = state.is_on_board(model.id) and not model.travel.is_submerged
            if is_on_it and map_facts.distance_from(state, model.at, bridge) == 0:
                state = fall_with_bridge(state, model, step)
                state = state.with_model(with_depth_updated(state, state.model(model.id)))
    return state
