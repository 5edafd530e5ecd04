"""Says how to set up the tablet's side, and where it enters. Both vary with the bots' seed."""

from collections.abc import Iterable, Iterator

from assistant.engine.formatting import listed
from assistant.engine.text import capitalized, say
from assistant.games.ogre.rules.automa.distances import depth_of_table
from assistant.games.ogre.rules.automa.goals import goal_of, guarded
from assistant.games.ogre.rules.automa.upkeep import plays_by_kind
from assistant.games.ogre.rules.bot_variety import bot_random
from assistant.games.ogre.rules.state import State, Unit
from assistant.games.ogre.rules.tally.words import half_inches, noun_for, plural
from assistant.geometry.plane import Edge, Point

# How much of the table's width an entry may stray from the straight way to the goal.
SPREAD = {"easy": 1.0, "dumb": 1.0, "smart": 0.5, "expert": 0.25}
# Guns with at least this range stay behind the rest.
LONG_RANGE = 8
MOST_KINDS_NAMED = 3


def kinds_words(state: State, units: Iterable[Unit], otherwise: str = "") -> str:
    """Names some units by their kinds, as in "GEVs and infantry", or if many by any `otherwise`."""
    counts: dict[str, int] = {}
    for unit in units:
        name = state.name(unit.id) if state.is_giant(unit) else noun_for(state.kind(unit))
        counts[name] = counts.get(name, 0) + 1
    if otherwise and len(counts) > MOST_KINDS_NAMED:
        return otherwise
    return listed(
        name.removeprefix("squad of ") if name.startswith("squad of ") or count == 1 else plural(name)
        for name, count in counts.items()
    )


def _flanks(edge: Edge) -> tuple[Edge, Edge]:
    return ("west", "east") if edge in ("north", "south") else ("north", "south")


def lane(state: State, side: str, toward: str | None = None) -> str:
    """Says where along its edge a side enters or gathers, as in "14″ from the west edge"."""
    edge, board = state.scenario.side(side).edge, state.scenario.board
    axis, width = (0, board.width) if edge in ("north", "south") else (1, board.height)
    is_place = toward in state.ground.outlines and toward not in state.ground.town
    middle = state.ground.centre_of(toward)[axis] / width if toward and is_place else 0.5
    spread = SPREAD[state.bots[side]] if is_place else 0.7
    low, high = max(0.1, middle - spread / 2), min(0.9, middle + spread / 2)
    along = width * (low + (high - low) * bot_random(state, side, "entry"))
    flank = _flanks(edge)[along > width / 2]
    return say("{} from the {} edge", half_inches(round(min(along, width - along))), flank)


def entry_words(state: State, side: str, edge: Edge | None = None) -> str:
    own = state.scenario.side(side).edge
    if edge not in (None, own):
        return f"by the middle of the {edge} edge"
    return say("by the {} edge, {}", own, lane(state, side, goal_of(state, side).target))


def way_round(state: State, side: str) -> Edge:
    """Gives the flank by which a side passes whatever is in its way, which lasts all game."""
    return _flanks(state.scenario.side(side).edge)[bot_random(state, side, "route") >= 0.5]


def _spot(at: Point) -> str:
    return say(
        "{} from the west edge and {} from the north", half_inches(round(at[0])), half_inches(round(at[1]))
    )


def _army_lines(state: State, side: str, units: list[Unit]) -> Iterator[str]:
    own, ward, level = state.scenario.side(side), guarded(state, side), state.bots[side]
    zone = own.zone
    deepest = max(state.bounds.depth(own.edge, at) for at in zone) if isinstance(zone, tuple) else zone
    deepest = own.forward_limit.rear_zone if own.forward_limit else deepest
    deepest = min(deepest, depth_of_table(state, own.edge) * 0.6)
    front = round(2 * deepest * (0.7 + 0.3 * bot_random(state, side, "depth"))) // 2
    centre, edge = lane(state, side, ward), own.edge
    posts = [unit for unit in units if not (state.kind(unit).attack or state.is_giant(unit))]
    guns = [
        unit
        for unit in units
        if unit not in posts and (state.kind(unit).range >= LONG_RANGE or not state.kind(unit).move)
    ]
    rest = [unit for unit in units if unit not in posts and unit not in guns]
    groups = [
        (posts, "all that have no gun", front // 5),
        (guns, "", max(front - 5, front // 2)),
    ]
    for group, otherwise, depth in (*groups, (rest, "all the rest", front)):
        if group:
            where = (
                say("{} in from the {} edge", half_inches(depth), edge) if depth else f"on the {edge} edge"
            )
            yield say("{}: {}.", capitalized(kinds_words(state, group, otherwise)), where)
    if not units[1:]:
        yield say("Put it {}.", centre)
    elif level == "easy":
        yield "Spread each line across the whole table."
    else:
        cover = " Put infantry in any town or woods close by." * any(state.kind(u).is_infantry for u in units)
        yield say("Centre each line {}, with models {} apart.{}", centre, half_inches(1.5), cover)
    if isinstance(zone, tuple):
        yield "Keep inside the side’s zone."


def set_up_lines(state: State, side: str) -> list[str]:
    """Lists how to set up a side that the tablet plays, until its first turn is under way."""
    own, order = state.scenario.side(side), list(state.scenario.teams)
    is_to_come = state.phase == "setup" or order.index(side) >= order.index(state.side)
    if not (plays_by_kind(state, side) and state.turn == 1 and is_to_come) or side in state.automa:
        return []
    lines = (
        [say("{}: {}.", state.name(side), _spot(own.starts_at))]
        if own.starts_at and side in state.monsters
        else []
    )
    for each in own.fixed:
        load = ", with its load aboard" * bool(each.aboard)
        lines.append(say("{}: {}{}.", state.rules.units[each.kind].name, _spot(each.at), load))
    fixed = {each.kind for each in own.fixed} - own.force.keys()
    units = [unit for unit in state.units.values() if unit.side == side and state.is_present(unit)]
    units = [unit for unit in units if not (unit.rides or unit.kind in fixed)]
    return [*lines, *_army_lines(state, side, units)] if units and own.enters == "set_up" else lines
