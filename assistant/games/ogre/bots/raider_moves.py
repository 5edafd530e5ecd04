"""Moves raiders: the Ogres, or other units, that make for an objective and then for the edge."""

from assistant.games.ogre.bots import goals, legal_moves, target_values
from assistant.games.ogre.bots.legal_moves import model_position, order_for_move
from assistant.games.ogre.bots.order import BotOrder
from assistant.games.ogre.rules.combat.weapons import weapons_of
from assistant.games.ogre.rules.movement import movement
from assistant.games.ogre.rules.movement.stopping_point import MovePath
from assistant.games.ogre.rules.state import State, Unit
from assistant.games.ogre.rules.victory.side_goals import goals_of


def is_raider(state: State, unit: Unit) -> bool:
    """Tells whether the unit is sent at an objective: an Ogre is, and so is any unit of a side with none."""
    aims = goals_of(state.scenario).aims[unit.side]
    has_objective = goals.wants_to_escape(state, unit.side) or any(objective.is_fixed for objective in aims)
    if not has_objective or state.kind(unit).is_ogre:
        return has_objective or bool(_ram_targets(state, unit))
    return not any(other.side == unit.side and other.treads for other in state.units.values())


def _ram_targets(state: State, unit: Unit) -> list[str]:
    """Lists the vehicles that an Ogre with no guns left can still ram."""
    if not state.kind(unit).is_ogre or target_values.firepower(state, unit):
        return []
    foes = [foe for foe in state.enemies_of(unit.side) if isinstance(foe, Unit) and not foe.rides]
    return [foe.id for foe in foes if state.kind(foe).is_vehicle and not state.kind(foe).is_ogre]


def move(state: State, side: str) -> BotOrder | None:
    for unit in state.units.values():
        is_free = unit.side == side and target_values.can_move(state, unit) and is_raider(state, unit)
        if is_free and movement.move_left(state, unit) >= 0.5 and (order := _order_for(state, unit)):
            return order
    return None


def _is_safe_for_ogre(state: State, path: MovePath) -> bool:
    """Accepts a path over safe ground, through anything but another Ogre or a monster."""
    is_safe = legal_moves.is_safe_ground(state, path)
    return is_safe and not any(map(state.is_giant, legal_moves.enemies_touched(state, path)))


def _order_for(state: State, unit: Unit) -> BotOrder | None:
    is_safe = _is_safe_for_ogre if state.kind(unit).is_ogre else legal_moves.is_safe_move

    def test(state: State, path: MovePath) -> bool:
        return is_safe(state, path) and not legal_moves.ends_on_a_friend(state, path, state.models.values())

    wanted, guns = goals.side_goals(state, unit.side), weapons_of(state, unit)
    fixed = [aim for aim in wanted if aim.is_fixed and (guns or aim.targets[0] in state.units)]
    edges = state.scenario.side(unit.side).leaves_by
    if edges and not fixed and goals.wants_to_escape(state, unit.side):
        leg = legal_moves.move_to_exit(state, unit, edges, test)
        return order_for_move(leg, "It only needs to escape.", "toward the edge")
    if wanted := fixed or wanted:
        thing = goals.nearest_target(state, unit, wanted[0].targets)
        why = f"Its objective is “{wanted[0].status.objective.name}”."
        # An Ogre overruns a model that is an objective, and shoots at everything else.
        is_run_down = thing in state.units and bool(fixed) and state.kind(unit).is_ogre
        firing_range = target_values.preferred_range(state, unit) - 0.3
        if not is_run_down and goals.distance_to(state, unit, thing) <= firing_range:
            return None
        if thing in state.ground.outlines:
            leg = legal_moves.move_to_fixture(state, unit, thing, test)
        else:
            leg = legal_moves.move_toward(state, unit, model_position(state.model(thing)), test)
    elif victims := _ram_targets(state, unit):
        thing = goals.nearest_target(state, unit, victims)
        why = "It has no guns left, so it rams."
        leg = legal_moves.move_toward(state, unit, model_position(state.model(thing)), test)
    else:
        return None
    return order_for_move(leg, why, f"toward {state.name(thing)}")
