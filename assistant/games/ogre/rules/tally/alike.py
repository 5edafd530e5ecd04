"""Sorts units into sets that the rules cannot tell apart, so that nobody is asked which one of them."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from assistant.games.ogre.rules.codes import BAD_NUMBER, NOT_INFANTRY
from assistant.games.ogre.rules.setup.forces import new_unit
from assistant.games.ogre.rules.state import State, Unit


def likeness(state: State, unit: Unit) -> Hashable:
    """Gives a value that is equal for two units if swapping them could change nothing.

    Every Ogre is unlike any other. Infantry groups are alike whatever their size, as squads can regroup.
    """
    kind, travel = state.kind(unit), unit.travel
    if kind.is_ogre or unit.rides:
        return unit.id
    fight = state.overrun
    riders = [(rider.kind, rider.squads) for rider in state.units_sharing_die(unit.id)[1:]]
    is_own_fire = (state.side, state.phase) == (unit.side, "fire") and not kind.is_infantry
    return (
        (unit.side, unit.kind, unit.status, unit.disabled_until, unit.has_missile, unit.structure_points),
        (unit.stated_terrain or "clear", unit.has_hard_cover, travel.is_submerged, travel.is_stuck),
        travel.is_held and state.side == unit.side,
        is_own_fire and (unit.fired, *unit.used.items()),
        bool(fight and unit.id in (*fight.movers, *fight.holders)),
        tuple(sorted(riders)),
    )


def sets_of_alike(state: State, units: Iterable[Unit]) -> list[list[Unit]]:
    found: dict[Hashable, list[Unit]] = {}
    for unit in units:
        found.setdefault(likeness(state, unit), []).append(unit)
    return list(found.values())


def units_like(state: State, unit: Unit) -> list[Unit]:
    """Lists the units that are like this one, itself included, in the game's order."""
    wanted = likeness(state, unit)
    kin = (each for each in state.units.values() if (each.side, each.kind) == (unit.side, unit.kind))
    return [each for each in kin if likeness(state, each) == wanted]


def regroup(state: State, like: str, sizes: Sequence[int]) -> tuple[State, list[str]]:
    """OG-10: rearranges the squads that are like a group, to make groups of these sizes. Gives their ids.

    With no map, infantry split and merge on the table unseen, so players state a size when it matters. The
    other squads form full groups. Squads that have fired, or used a heavy weapon, go into the first groups.
    """
    model, most = state.unit(like), state.rules.group_squads
    state.require_on_board(like)
    kind, pool = state.kind(model), units_like(state, model)
    if not kind.is_infantry:
        raise NOT_INFANTRY(f"{state.name(like)} is not infantry.")
    spare = sum(group.squads for group in pool) - sum(sizes)
    if spare < 0 or max(sizes, default=0) > most:
        raise BAD_NUMBER(f"There are not the squads for that. A group holds at most {most}.")
    if [group.squads for group in pool[: len(sizes)]] == list(sizes):
        return state, [group.id for group in pool[: len(sizes)]]
    fired = sum(min(group.fired, group.squads) for group in pool)
    used = {
        part: sum(each * group.squads - group.parts[part] for group in pool)
        for part, each in kind.weapons.items()
    }
    units, ids = dict(state.units), []
    for index, size in enumerate([*sizes, *(min(most, left) for left in range(spare, 0, -most))]):
        named = pool[index] if index < len(pool) else new_unit(state.rules, units, model.kind, model.side)
        gone = {part: min(used[part], each * size) for part, each in kind.weapons.items()}
        parts = {part: each * size - gone[part] for part, each in kind.weapons.items()}
        units[named.id] = replace(
            model, id=named.id, label=named.label, squads=size, fired=min(fired, size), parts=parts
        )
        fired, used = max(0, fired - size), {part: count - gone[part] for part, count in used.items()}
        ids.append(named.id)
    units |= {group.id: replace(group, status="spent") for group in pool[len(ids) :]}
    return replace(state, units=units), ids[: len(sizes)]
