"""Units that make for an objective, and then for home: Ogres, and whatever else a scenario sends."""

from assistant.games.ogre.bots import goals, target_values
from assistant.games.ogre.bots.legal_moves import (
    Leg,
    ends_on_a_friend,
    field_to_fixtures,
    is_firm,
    is_quiet,
    leg_down,
    leg_out,
    leg_toward,
    marching,
    spot_of,
    touched_by,
)
from assistant.games.ogre.bots.order import Order
from assistant.games.ogre.rules.combat.weapons import weapons_of
from assistant.games.ogre.rules.movement import movement
from assistant.games.ogre.rules.movement.stopping_point import Path
from assistant.games.ogre.rules.state import State, Unit
from assistant.games.ogre.rules.victory.side_goals import stakes_of


def is_spearhead(state: State, unit: Unit) -> bool:
    """A side with a place to attack or an edge to reach sends its Ogres, or with none, all that it has."""
    stakes = stakes_of(state.scenario)
    has_errand = goals.wants_to_escape(state, unit.side) or any(
        figure.is_fixed for figure in stakes.aims[unit.side]
    )
    if not has_errand or state.kind(unit).is_ogre:
        return has_errand or bool(_prey_of(state, unit))
    return not any(other.side == unit.side and other.treads for other in state.units.values())


def _prey_of(state: State, unit: Unit) -> list[str]:
    """An Ogre that has lost its guns still has its treads."""
    if not state.kind(unit).is_ogre or target_values.firepower(state, unit):
        return []
    foes = [foe for foe in state.enemies_of(unit.side) if isinstance(foe, Unit) and not foe.rides]
    return [foe.id for foe in foes if state.kind(foe).is_vehicle and not state.kind(foe).is_ogre]


def move(state: State, side: str) -> Order | None:
    for unit in state.units.values():
        is_free = unit.side == side and target_values.can_go(state, unit) and is_spearhead(state, unit)
        if is_free and movement.move_left(state, unit) >= 0.5 and (order := _order_for(state, unit)):
            return order
    return None


def _tramples(state: State, path: Path) -> bool:
    """An Ogre goes through anything smaller than itself."""
    return is_firm(state, path) and not any(map(state.is_giant, touched_by(state, path)))


def _order_for(state: State, unit: Unit) -> Order | None:
    is_safe = _tramples if state.kind(unit).is_ogre else is_quiet

    def test(state: State, path: Path) -> bool:
        return is_safe(state, path) and not ends_on_a_friend(state, path, state.models.values())

    wanted, guns = goals.aims_of(state, unit.side), weapons_of(state, unit)
    fixed = [aim for aim in wanted if aim.is_fixed and (guns or aim.things[0] in state.units)]
    edges = state.scenario.side(unit.side).leaves_by
    leg: Leg | None
    if edges and not fixed and goals.wants_to_escape(state, unit.side):
        leg, name, why = leg_out(state, unit, edges, test), "the edge", "It has only to get away."
    elif wanted := fixed or wanted:
        thing = goals.nearest_of(state, unit, wanted[0].things)
        name, why = state.name(thing), f"Its objective is “{wanted[0].tally.figure.name}”."
        # It overruns a chosen model, and shoots at all else.
        is_run_down = thing in state.units and bool(fixed) and state.kind(unit).is_ogre
        if (
            not is_run_down
            and goals.distance_to(state, unit, thing) <= target_values.gun_range(state, unit) - 0.3
        ):
            return None
        if thing in state.ground.outlines:
            leg = leg_down(state, unit, field_to_fixtures(state, unit, (thing,)), test)
        else:
            leg = leg_toward(state, unit, spot_of(state.model(thing)), test)
    elif prey := _prey_of(state, unit):
        thing = goals.nearest_of(state, unit, prey)
        name, why = state.name(thing), "It has no guns left, so it rams."
        leg = leg_toward(state, unit, spot_of(state.model(thing)), test)
    else:
        return None
    return marching(unit.side, [leg], why, {unit.id: f"toward {name}"}) if leg else None
