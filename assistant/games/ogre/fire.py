"""The fire phase: single, combined and one-by-one attacks (OG-6), and their spillover (OG-9)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from assistant.engine.dice import Roll
from assistant.engine.objections import Objection, Refusal
from assistant.engine.steps import Step
from assistant.engine.words import inches, listed
from assistant.games.ogre import facts, timing
from assistant.games.ogre.combat import A_STEP_DOWN, Attack, aim, roll_for
from assistant.games.ogre.commands import Fire
from assistant.games.ogre.damage import resolve, resolve_all
from assistant.games.ogre.monster import pauses_to_heal
from assistant.games.ogre.state import State, Unit


def all_shots(state: State, unit: Unit) -> int:
    """OG-6: infantry may split their strength by squad, and a superheavy by gun."""
    return unit.squads * state.kind(unit).guns


def shots_left(state: State, unit: Unit) -> int:
    return max(0, all_shots(state, unit) - unit.fired)


def can_fire(state: State, unit: Unit) -> bool:
    return unit.is_ready and state.kind(unit).attack > 0 and shots_left(state, unit) > 0


def shots_taken(state: State, unit: Unit, chosen: Mapping[str, int], left: int) -> int:
    """As many as the player chose, or else all that it has left."""
    if chosen.get(unit.id, 0) > all_shots(state, unit):
        raise Refusal("bad_number", f"{state.name(unit.id)} cannot fire {chosen[unit.id]} shots.")
    return chosen.get(unit.id) or left or all_shots(state, unit)


def require_shots_by_firers(shots: Mapping[str, int], firers: Sequence[str]) -> None:
    if strangers := shots.keys() - set(firers):
        raise Refusal("unknown_id", f"“{min(strangers)}” has shots but is not among the firers.")


def _shots(state: State, command: Fire, unit: Unit) -> int:
    return shots_taken(state, unit, command.shots, shots_left(state, unit))


def strength_of(state: State, unit: Unit, shots: int) -> float:
    kind = state.kind(unit)
    return kind.attack * shots / kind.guns


def reach_to(state: State, unit: Unit, target: str, measured: float | None = None) -> facts.Reach:
    return facts.reach(facts.distance_from(state, unit.at, target), state.kind(unit).range, measured)


def idle_in_range(state: State) -> list[Unit]:
    """The units of the side in play that could still fire at an enemy, as far as the map knows."""
    enemies = state.enemies_of(state.side)
    return [
        unit
        for unit in state.units.values()
        if unit.side == state.side
        and can_fire(state, unit)
        and any(reach_to(state, unit, enemy.id) in ("in", "measure") for enemy in enemies)
    ]


def objections(state: State, command: Fire) -> Iterator[Objection]:
    firers = [state.unit(firer) for firer in command.firers]
    state.require_on_board(*command.firers, command.target, *(command.near or ()))
    if command.target in command.firers:
        raise Refusal("bad_target", f"{state.name(command.target)} cannot fire at itself.")
    require_shots_by_firers(command.shots, command.firers)
    yield from timing.to_acting(state, firers, "fire")
    yield from timing.unfinished(state)
    for unit in firers:
        name, kind = state.name(unit.id), state.kind(unit)
        if not kind.attack:
            raise Refusal("unarmed", f"{name} has no gun.")
        if _shots(state, command, unit) > shots_left(state, unit):
            yield Objection("already_fired", "OG-6", f"{name} has already fired.")
        measured = command.ranges.get(unit.id)
        if reach_to(state, unit, command.target, measured) == "out":
            distance = measured or facts.distance_from(state, unit.at, command.target) or 0
            message = f"{name} is {inches(distance)} away, and its range is {inches(kind.range)}."
            yield Objection("out_of_range", "OG-2", message)


def attack_by(state: State, command: Fire, firers: Sequence[str]) -> Attack:
    units = [state.unit(firer) for firer in firers]
    strength = sum(strength_of(state, unit, _shots(state, command, unit)) for unit in units)
    return aim(state, command.target, strength, facts.terrain_of(state, command.target, command.terrain))


def describe(state: State, firers: Sequence[str], attack: Attack) -> str:
    who = state.name(firers[0]) if len(firers) == 1 else listed(state.units[firer].label for firer in firers)
    fire = "fires" if len(firers) == 1 else "fire"
    squad = "a squad of " if attack.one_squad else ""
    return f"{who} {fire} {attack.strength:g} at {squad}{state.name(attack.target)}"


def fire(state: State, command: Fire, step: Step) -> State:
    if command.near is None:
        command = command.model_copy(update={"near": tuple(caught_in_spillover(state, command))})
    if command.one_by_one and len(command.firers) > 1:
        return _one_by_one(state, command, step)
    attack = attack_by(state, command, command.firers)
    state = resolve_all(state, [(describe(state, command.firers, attack), attack)], step)
    return _after_the_shot(state, command, command.firers, attack, step)


def _after_the_shot(state: State, command: Fire, firers: Sequence[str], attack: Attack, step: Step) -> State:
    for unit in map(state.unit, firers):
        used = min(unit.fired + _shots(state, command, unit), all_shots(state, unit))
        state = state.with_model(replace(unit, fired=used))
    near = caught_in_spillover(state, command)
    victims = [unit for unit in near if unit not in firers and state.is_on_board(unit)]
    return resolve_all(state, [_spillover(state, command, unit, attack) for unit in victims], step)


def _one_by_one(state: State, command: Fire, step: Step) -> State:
    """Units that the run does not reach, or that its spillover harms first, keep their shot."""
    target, before = command.target, state
    monster = state.monsters.get(target)
    rolls = {
        firer: roll_for(state, attack_by(state, command, [firer]), state.name(firer))
        if monster
        else Roll(state.name(firer))
        for firer in command.firers
        if _may_need_a_die(state, command, firer)
    }
    # Spillover asks for dice between the shots, which rules out one checklist.
    checklist = None if caught_in_spillover(state, command) else step.dice.series(list(rolls.values()))
    for firer in command.firers:
        if not state.is_on_board(target):
            break
        if state.units[firer] != before.units[firer]:
            continue
        attack = attack_by(state, command, [firer])
        if monster and pauses_to_heal(state, target, monster.body, attack.damage, step):
            break
        label = describe(state, [firer], attack)
        if checklist is None:
            state = resolve_all(state, [(label, attack)], step)
        else:
            state = resolve(state, label, attack, next(checklist) if firer in rolls else None, step)
        state = _after_the_shot(state, command, [firer], attack, step)
    return state


def _may_need_a_die(state: State, command: Fire, firer: str) -> bool:
    """OG-3: the outer columns need none, but the odds against a group rise as it loses squads."""
    group = state.units.get(command.target)
    later = (
        [state.with_model(replace(group, squads=left)) for left in range(1, group.squads)] if group else []
    )
    return any(attack_by(moment, command, [firer]).needs_roll for moment in (state, *later))


def caught_in_spillover(state: State, command: Fire) -> list[str]:
    near = command.near
    if near is None:
        return facts.units_near(state, command.target, state.rules.house.spillover_radius)
    return [unit for unit in near if unit in state.units and unit != command.target]


def _spillover(state: State, command: Fire, victim: str, cause: Attack) -> tuple[str, Attack]:
    terrain = facts.terrain_of(state, victim, command.terrain)
    least = state.kind(state.units[victim]).spillover_defence
    attack = aim(state, victim, cause.strength / 2, terrain, least_defence=least)
    return f"Spillover on {state.name(victim)}", attack.read_as(A_STEP_DOWN, "OG-9")
