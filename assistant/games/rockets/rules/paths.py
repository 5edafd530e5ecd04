"""Works out where a unit can go, and for how many movement points (MP)."""

from collections.abc import Callable, Sequence

from assistant.engine.cache import cache_per_state
from assistant.games.rockets.rules import scenario, stack_limits
from assistant.games.rockets.rules.state import State, Unit
from assistant.games.rockets.rules.stats import Gait, Ground, Side, cost_of

ANY_DISTANCE = 10**6


def mp_left(state: State, unit: Unit) -> int:
    """RR-22, RR-R12: returns a unit's MP, which is 0 once its move is over or it has ridden."""
    is_over = unit.has_ridden or (unit.has_moved and unit.id not in state.moving)
    return 0 if is_over or unit.rides else max(0, unit.kind.move - unit.spent)


def path_cost(path: Sequence[Ground], gait: Gait) -> int | None:
    """Returns the MP for a path, or None if any of its terrain is barred."""
    costs = [cost for ground in path if (cost := cost_of(ground, gait))]
    return sum(costs) if len(costs) == len(path) else None


def has_minimum_move(state: State, unit: Unit) -> bool:
    """RR-R9: says whether the unit may spend all its MP to move one hex, whatever that costs."""
    return state.rules.minimum_move and 0 < mp_left(state, unit) == unit.kind.move


@cache_per_state
def _enemy_hexes(state: State, side: Side) -> frozenset[str]:
    return frozenset(block for block, stack in state.stacks.items() if any(u.side != side for u in stack))


def _entry_costs(state: State, side: Side, gait: Gait) -> Callable[[str], int | None]:
    """RR-R10: returns the cost of entering each hex. An enemy's hex is barred, even in passing."""
    costs, barred = scenario.costs_on(state.board, gait), _enemy_hexes(state, side)
    if gait == "flight" and state.rules.fliers_overfly:
        return costs.get
    return lambda block: None if block in barred else costs.get(block)


@cache_per_state
def _costs_from(state: State, start: str, side: Side, gait: Gait, allowance: int) -> dict[str, int]:
    return state.board.reach(start, allowance, _entry_costs(state, side, gait))


def reach_of(state: State, unit: Unit) -> dict[str, int]:
    """Returns the MP to each hex that the unit can reach, whether or not it may stop there."""
    if not unit.at:
        return {}
    costs = _costs_from(state, unit.at, unit.side, unit.kind.gait, mp_left(state, unit))
    if not has_minimum_move(state, unit):
        return costs
    price = _entry_costs(state, unit.side, unit.kind.gait)
    return {block: unit.kind.move for block in state.board.neighbours(unit.at) if price(block)} | costs


def cost_to(state: State, unit: Unit, block: str) -> int | None:
    """Returns the MP of the cheapest way to a hex, however long it is, or None if there is no way."""
    if (cost := reach_of(state, unit).get(block)) is not None or not unit.at:
        return cost
    return _costs_from(state, unit.at, unit.side, unit.kind.gait, ANY_DISTANCE).get(block)


def self_movers(units: Sequence[Unit]) -> list[Unit]:
    """Returns the units that move by themselves, and not as passengers of another of them."""
    ids = {unit.id for unit in units}
    return [unit for unit in units if unit.rides not in ids]


def common_reach(state: State, units: Sequence[Unit]) -> dict[str, int]:
    """Returns the hexes that all the units can reach, with the most MP that any of them pays."""
    first, *others = (reach_of(state, unit) for unit in self_movers(units))
    for reach in others:
        first = {block: max(cost, reach[block]) for block, cost in first.items() if block in reach}
    return first


def stops_for(state: State, units: Sequence[Unit]) -> dict[str, int]:
    """Returns the hexes that all the units can reach, and that have room for them."""
    party, reach = list(state.with_passengers(units)), common_reach(state, units)
    return {at: cost for at, cost in reach.items() if stack_limits.has_room(state, party, at)}
