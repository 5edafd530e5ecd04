"""Works out from the set-up and the turn how far apart things must still be, so that nobody is asked."""

from assistant.engine.cache import cache_per_state
from assistant.games.ogre.rules.combat.weapons import weapons_of
from assistant.games.ogre.rules.ogre_status import current_move
from assistant.games.ogre.rules.state import Model, Monster, State, owner_of
from assistant.geometry.plane import Edge

OPPOSITE: dict[Edge, Edge] = {"north": "south", "south": "north", "east": "west", "west": "east"}


def move_of(state: State, model: Model) -> float:
    """Gives how far a model can go in its coming Move phase, over open ground."""
    if isinstance(model, Monster):
        species = state.species(model)
        return max(0, species.move_at(model.body) - model.moved)
    return 0 if model.travel.is_held or not model.is_ready else current_move(state.rules, model)


def range_of(state: State, model: Model) -> float:
    """Gives the range of a model's longest weapon that it can fire turn after turn."""
    if isinstance(model, Monster):
        return state.species(model).breath_far_range
    return max((gun.range for gun in weapons_of(state, model) if not gun.is_spent_by_firing), default=0)


def depth_of_table(state: State, edge: Edge) -> float:
    board = state.scenario.board
    return board.height if edge in ("north", "south") else board.width


def furthest_in(state: State, model: Model) -> float:
    """Gives the furthest that a model can be from its side's edge, once the side in play has moved."""
    return _furthest_in(state, model.id)


@cache_per_state
def _furthest_in(state: State, key: str) -> float:
    model = state.model(key)
    side, ids = state.scenario.side(model.side), list(state.scenario.teams)
    turns = state.turn - side.arrives + (ids.index(side.id) <= ids.index(state.side))
    points = [side.starts_at] if side.starts_at else []
    if isinstance(model, Monster):
        species = state.species(model)
        start, moves = 0.0, [float(species.move_at(species.body))]
    else:
        kind = state.kind(model)
        elsewhere = (
            {key for force in (each.force, *each.rolls) for key in force}
            for each in side.reinforcements
            if each.enters == "town" or each.edge not in (None, side.edge)
        )
        if (kind.is_post and side.posts_anywhere) or any(model.kind in kinds for kinds in elsewhere):
            return depth_of_table(state, side.edge)
        points += [each.at for each in side.fixed] + list(side.zone if isinstance(side.zone, tuple) else ())
        start = 0 if isinstance(side.zone, tuple) or side.enters != "set_up" else side.zone
        own = (state.kind(unit) for unit in state.units.values() if unit.side == side.id)
        carriers = [each for each in own if each.carries] if kind.is_infantry else []
        fastest = max([kind, *carriers], key=lambda each: each.move + each.second_move)
        moves = [fastest.move, fastest.second_move]
    start = max([start, *(state.bounds.depth(side.edge, point) for point in points)])
    return start + max(0, turns) * sum(move + state.rules.movement.road_bonus for move in moves if move)


def least_gap(state: State, model: Model, thing: str) -> float:
    """Gives the least distance that there can be from a model to a thing, or to any like it."""
    return max(
        0, _least_depth(state, state.scenario.side(model.side).edge, thing) - furthest_in(state, model)
    )


@cache_per_state
def _least_depth(state: State, edge: Edge, thing: str) -> float:
    ground = state.ground
    if other := state.models.get(owner_of(thing)):
        if state.scenario.side(other.side).edge != OPPOSITE[edge]:
            return 0
        return depth_of_table(state, edge) - furthest_in(state, other)
    boxes = [ground.outlines[each].bounds for each in (ground.town if thing in ground.town else [thing])]
    return min(state.bounds.depth(edge, corner) for box in boxes for corner in (box[:2], box[2:]))


def may_reach_edge(state: State, model: Model, edge: Edge) -> bool:
    own = state.scenario.side(model.side).edge
    return edge != OPPOSITE[own] or furthest_in(state, model) >= depth_of_table(state, own)
