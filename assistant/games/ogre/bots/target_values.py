"""Estimates the strength, reach and value of models, for choosing between targets."""

from assistant.games.ogre.rules import common_objections
from assistant.games.ogre.rules.combat.attack import Attack, chance_to_hit, monster_column
from assistant.games.ogre.rules.ogre_status import current_move, usable_parts
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, Result, Rulebook
from assistant.games.ogre.rules.state import TREADS, Model, Monster, State, Unit, owner_of, part_of

# A D result counts as this share of a kill, since the vehicle misses a turn and a second D destroys it.
WORTH_OF_A_D = 0.4
# A monster threatens this far beyond its Move. Its breath goes further, but costs it too much to fear.
TRAMPLES_AHEAD = 1.3


def firepower(state: State, model: Model) -> float:
    """Adds up the attack strength that the model can use in one turn, leaving out antipersonnel guns."""
    if isinstance(model, Monster):
        return state.species(model).stomp + state.strongest_breath(model)
    own = state.kind(model).attack * model.squads
    if not model.parts:
        return own
    parts = state.rules.parts
    return own + sum(
        parts[part].attack * usable_parts(state.rules, model, part)
        for part in model.parts
        if not parts[part].is_antipersonnel
    )


def preferred_range(state: State, unit: Unit) -> float:
    """Returns the range of the unit's strongest guns, preferring those that are not used up."""
    kind, parts = state.kind(unit), state.rules.parts
    if kind.attack:
        return kind.range
    guns = [(parts[name], count) for name, count in unit.parts.items() if count]
    left = [(gun.supply is None, gun.attack * count, gun.range) for gun, count in guns]
    return max(left)[2] if left else 0


def next_move_length(state: State, model: Model) -> float:
    """Returns how far the model may go in its next Move phase, allowing for a monster healing first."""
    if isinstance(model, Monster):
        species = state.species(model)
        return species.move_at(min(species.body, model.body + model.energy))
    return 0 if model.travel.is_stuck and not state.kind(model).is_ogre else current_move(state.rules, model)


def threat_range(state: State, model: Model) -> float:
    """Returns the distance at which the model can do real harm in its next turn."""
    if isinstance(model, Monster):
        return next_move_length(state, model) + TRAMPLES_AHEAD
    reach = max(preferred_range(state, model), state.rules.house.overrun_radius)
    return next_move_length(state, model) + reach


def can_move(state: State, model: Model) -> bool:
    is_ready = model.is_active if isinstance(model, Monster) else model.is_ready
    return is_ready and not model.travel.is_held and common_objections.phase_move(state, model) > 0


def mean_drain(rules: Rulebook, species: MonsterKind, strength: float) -> float:
    """Returns the mean damage that an attack does to a monster, less the energy that the monster absorbs."""
    whole = int(strength)
    hit = chance_to_hit(monster_column(rules, species, whole, "clear").results)
    return hit * (whole - species.absorbed_from(whole))


def share_destroyed(
    state: State, target: str, results: tuple[Result, ...], *, one_squad: bool = False
) -> float:
    """Estimates the share of a unit, a part or a block that a roll on these results destroys."""
    kills, ds = sum(result in ("X", "XX") for result in results), results.count("D")
    unit = state.units.get(target)
    if unit and state.kind(unit).is_infantry:
        return ((kills + ds) / unit.squads if one_squad else kills + ds / unit.squads) / 6
    is_shaken = unit.is_disabled if unit else target in state.ruins
    return (kills + ds * (1 if is_shaken else WORTH_OF_A_D)) / 6


def expected_points(state: State, attack: Attack) -> float:
    """Estimates what an attack destroys on average, in points or a rough equivalent."""
    target, rules = attack.target, state.rules
    hit = chance_to_hit(attack.results)
    if target in state.monsters:
        return mean_drain(rules, state.species(state.monsters[target]), attack.strength)
    if (points := state.points_left(target)) is not None:
        return hit * min(points, attack.damage) / 2
    if target in state.ground.blocks:
        return share_destroyed(state, target, attack.results)
    unit, part = state.units[owner_of(target)], part_of(target)
    if part == TREADS:
        return hit * min(unit.treads, attack.damage) * rules.tread_points
    if part:
        return hit * max(rules.parts[part].points, rules.parts[part].attack)
    worth = max(1, state.kind(unit).points) * unit.squads
    return worth * share_destroyed(state, target, attack.results, one_squad=attack.one_squad)
