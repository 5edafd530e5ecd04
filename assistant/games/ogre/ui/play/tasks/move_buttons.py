"""Builds the Move panel's buttons that continue a move, start an overrun or report terrain."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import shapely

from assistant.engine.models import FrozenModel
from assistant.engine.text import inches, say
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.board.terrain import can_submerge, point_terrain, terrain_effect
from assistant.games.ogre.rules.combat.overrun import StartOverrun
from assistant.games.ogre.rules.movement import contact, movement
from assistant.games.ogre.rules.movement.fall_damage import BridgeFalls
from assistant.games.ogre.rules.movement.hazards import CorrectTravel, Dive, Enter
from assistant.games.ogre.rules.movement.leave_board import Leave, leave_objections
from assistant.games.ogre.rules.movement.mines import HitMine
from assistant.games.ogre.rules.movement.movement import MAX_WAYPOINTS, Move
from assistant.games.ogre.rules.rulebook.stats import Terrain
from assistant.games.ogre.rules.state import Model, Monster, State, Unit
from assistant.games.ogre.rules.victory.score import exit_points, tidy
from assistant.geometry.plane import Point, rounded
from assistant.web.play.command_preview import command_json

CommandButton = tuple[str, FrozenModel]
REPORTABLE_TERRAINS: tuple[Terrain, ...] = ("woods", "swamp", "rubble", "town", "water", "clear")
ANY_LENGTH = 10_000


def continue_move(state: State, models: Sequence[Model]) -> CommandButton | None:
    """Builds the button that continues halted moves, as far as each model's Move still allows."""

    def onward(ids: Sequence[str]) -> Move:
        return Move(
            to={model: state.halted[model][-1] for model in ids},
            via={model: state.halted[model][:-1][:MAX_WAYPOINTS] for model in ids},
            slack=ANY_LENGTH,
        )

    lengths = {}
    for model in models:
        if state.halted.get(model.id) and model.at and movement.move_left(state, model):
            path = movement.path_of(state, model, onward([model.id]))
            is_able = not (isinstance(model, Unit) and model.is_disabled)
            if is_able and path.length >= 0.1 and not any(movement.path_objections(state, path)):
                lengths[model.id] = path.length
    return (say("Go on {}", inches(max(lengths.values()))), onward(list(lengths))) if lengths else None


def contact_buttons(state: State) -> list[tuple[contact.Contact, tuple[str, dict[str, Any]]]]:
    """Lists each overrun that the moves so far have led to, or may have, with the button that starts it."""
    found = []
    for fight in contact.overruns_to_offer(state):
        first, *others = fight.holders
        words = f"Overrun {state.name(first)}" + f" and {len(others)} more" * bool(others)
        start = StartOverrun(movers=fight.movers, holders=fight.holders)
        found.append((fight, (words, command_json(start))))
    return found


def may_reach(state: State, mover: Model, enemy: Model) -> bool:
    """Whether a model could touch an enemy with the Move that it has left, as far as the map knows."""
    reach = movement.move_left(state, mover) + sum(
        map_facts.model_radius(state, each) for each in (mover, enemy)
    )
    return mover.at is None or enemy.at is None or math.dist(mover.at, enemy.at) <= reach


def overrun_command(state: State, movers: Sequence[Model], enemies: Sequence[Model]) -> FrozenModel:
    """Builds a move into contact if the map has every model, and otherwise a command to start an overrun."""
    goals = {mover.id: _goal(state, mover, enemies) for mover in movers}
    if known := {mover: goal for mover, goal in goals.items() if goal and all(goals.values())}:
        return Move(to=known)
    return StartOverrun(movers=tuple(goals), holders=tuple(enemy.id for enemy in enemies))


def _goal(state: State, mover: Model, enemies: Sequence[Model]) -> Point | None:
    shapes = [
        map_facts.footprint(state, foe) if isinstance(foe, Monster) else foe.at and shapely.Point(foe.at)
        for foe in enemies
    ]
    if mover.at is None or None in shapes:
        return None
    if any(map_facts.are_in_contact(state, mover, enemy) for enemy in enemies):
        return mover.at
    x, y = shapely.shortest_line(shapely.Point(mover.at), shapely.GeometryCollection(shapes)).coords[1]
    return state.bounds.clamp(rounded((x, y)))


def status_buttons(state: State, models: Sequence[Model]) -> Iterator[CommandButton]:
    """Yields the buttons that change a model's status where it stands, such as Submerge or Not stuck."""
    for model in models:
        if isinstance(model, Monster) and can_submerge(state, model):
            is_under = model.travel.is_submerged
            if is_under or (model.at and point_terrain(state, model.at).terrain == "water"):
                dive = Dive(models=(model.id,), is_submerged=not is_under)
                yield "Surface" if is_under else "Submerge", dive
    if stuck := tuple(model.id for model in models if model.travel.is_stuck):
        yield "Not stuck", CorrectTravel(models=stuck, is_stuck=False)
    if stopped := tuple(model.id for model in models if model.travel.is_stopped or model.travel.is_grounded):
        yield "Not stopped", CorrectTravel(models=stopped, is_stopped=False)


def scoring_exit(state: State, units: Sequence[Unit]) -> CommandButton | None:
    """Builds the button by which units leave and score, if they would, and the map lets them get there."""
    if not units:
        return None
    ids, side = tuple(unit.id for unit in units), state.scenario.side(units[0].side)
    parties = (state.halves_left(unit) if state.is_train(unit.id) else [unit] for unit in units)
    leaving = {
        each.id: each for party in parties for unit in party for each in state.units_sharing_die(unit.id)
    }
    points = tidy(sum(exit_points(state, unit, state.turn) for unit in leaving.values()))
    scoring = side.score.exits.edges if side.score.exits and points else ()
    ways = [Leave(models=ids, edge=edge) for edge in scoring]
    is_placed = any(unit.at for unit in units)
    if way := next((way for way in ways if not (is_placed and any(leave_objections(state, way)))), None):
        return f"Leave {way.edge if is_placed else ' or '.join(scoring)}, scoring {points}", way
    return None


def leave_button(state: State, units: Sequence[Unit]) -> CommandButton | None:
    """Builds the button that takes units off the board, by an edge that does not score if some edge does."""
    if not units:
        return None
    ids, side = tuple(unit.id for unit in units), state.scenario.side(units[0].side)
    if not (side.score.exits and scoring_exit(state, units)) or any(unit.at for unit in units):
        return "Leave the board", Leave(models=ids)
    if others := [edge for edge in side.leaves_by if edge not in side.score.exits.edges]:
        return f"Leave {'by another edge' if others[1:] else others[0]}", Leave(models=ids, edge=others[0])
    return None


def terrain_buttons(state: State, models: Sequence[Model]) -> Iterator[CommandButton]:
    """Yields the buttons with which players report terrain for models that they do not move on the map."""
    ids = tuple(model.id for model in models)
    units = tuple(model.id for model in models if isinstance(model, Unit))
    if any(map(state.is_train, ids)):  # Of all terrain, only a town does anything to a train.
        yield "Into town", Enter(models=ids, terrain="town")
        yield "Into the open", Enter(models=ids, terrain="clear")
        return
    for terrain in REPORTABLE_TERRAINS:
        effects = [terrain_effect(state, model, terrain) for model in models]
        if units or any(effect.stops or effect.risk != "none" for effect in effects):
            yield f"Into {'the open' if terrain == 'clear' else terrain}", Enter(models=ids, terrain=terrain)
    if not units and all(can_submerge(state, model) and not model.travel.is_submerged for model in models):
        yield "Submerge", Dive(models=ids, is_submerged=True)
    has_vehicle = any(not state.kind(state.units[unit]).is_infantry for unit in units)
    if has_vehicle and not all(model.travel.is_stuck for model in models):
        yield "Stuck", CorrectTravel(models=units, is_stuck=True)
    rivers = [bridge for bridge in state.ground.bridges.values() if bridge.over == "river"]
    for bridge in rivers:
        yield f"Falls with {bridge.name}", BridgeFalls(models=ids, bridge=bridge.id)
    if not state.ground.bridges:  # The real table may have one that the scenario does not know.
        yield "Falls with a bridge", BridgeFalls(models=ids)


def mine_buttons(state: State, models: Sequence[Model]) -> Iterator[CommandButton]:
    """Yields a button for each place where these models could meet a mine, in a game that has mines."""
    if not (state.has_mines and models):
        return
    ids = tuple(model.id for model in models)
    yield "Off the road", HitMine(models=ids)
    spots = [model.at for model in models if model.at]
    if not spots or any(point_terrain(state, at).is_road for at in spots):
        yield "On the road", HitMine(models=ids, on_road=True)
    for bridge in () if spots else filter(state.is_on_board, state.ground.bridges):
        yield f"On {state.name(bridge)}", HitMine(models=ids, bridge=bridge)
