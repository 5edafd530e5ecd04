"""Sorts units into sets that the rules cannot tell apart, so that nobody is asked which one of them."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from assistant.engine.cache import cache_per_state
from assistant.engine.formatting import counted
from assistant.games.ogre.rules.board.deal_cards import deal_cards
from assistant.games.ogre.rules.codes import BAD_NUMBER, NOT_INFANTRY
from assistant.games.ogre.rules.combat.weapons import LASER
from assistant.games.ogre.rules.setup.forces import check_model_limit, new_unit
from assistant.games.ogre.rules.state import State, Unit, owner_of, part_of
from assistant.games.ogre.rules.tally.words import count_words


def likeness(state: State, unit: Unit) -> Hashable:
    """Gives a value that is equal for two units if swapping them could change nothing.

    Every Ogre and half of a train is unlike any other. With no map, infantry groups are alike whatever their
    size, as squads can regroup unseen.
    """
    kind, travel = state.kind(unit), unit.travel
    if kind.is_ogre or kind.is_train or unit.rides:
        return unit.id
    riders = [(rider.kind, rider.squads) for rider in state.units_sharing_die(unit.id)[1:]]
    is_own_turn = state.side == unit.side
    is_own_fire = is_own_turn and state.phase == "fire" and not kind.is_infantry
    return (
        (unit.side, unit.kind, unit.status, unit.disabled_until, unit.has_missile, unit.structure_points),
        (unit.stated_terrain or "clear", unit.has_hard_cover, travel.is_submerged, travel.is_stuck),
        is_own_turn and (travel.is_held, unit.has_ridden, unit.rams),
        is_own_fire and (unit.fired, frozenset(unit.used.items()), unit.ap_targets),
        (unit.is_captured, unit.exit),
        (unit.is_hulk, unit.used.get(LASER), unit.id in under_ap_fire(state), tuple(sorted(riders))),
        _place_in_overrun(state, unit),
        state.tracking == "map" and (unit.at, unit.squads),
    )


@cache_per_state
def under_ap_fire(state: State) -> set[str]:
    """OG-8: gives the units that AP guns have fired at in this fire phase, and may not fire at again."""
    return {target for unit in state.units.values() if state.phase == "fire" for target in unit.ap_targets}


def _place_in_overrun(state: State, unit: Unit) -> Hashable:
    """Gives what sets a unit apart in the overrun, where groups keep their size, or None outside it."""
    fight = state.overrun
    if fight is None or unit.id not in (*fight.movers, *fight.holders):
        return None
    shots = frozenset((part_of(gun), count) for gun, count in fight.fired.items() if owner_of(gun) == unit.id)
    ranges = tuple(stated.get(unit.id) for stated in fight.ranges.values())
    return unit.squads, frozenset(unit.parts.items()), shots, ranges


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
    If nothing has to change, the same state comes back.
    """
    model = state.unit(like)
    most = state.rules.most_squads(state.kind(model))
    state.require_on_board(like)
    kind, pool = state.kind(model), units_like(state, model)
    if not kind.is_infantry:
        raise NOT_INFANTRY(f"{state.name(like)} is not infantry.")
    if max(sizes, default=0) > most:
        raise BAD_NUMBER(f"A group holds at most {counted(most, 'squad')}.")
    if (spare := sum(group.squads for group in pool) - sum(sizes)) < 0:
        raise BAD_NUMBER(
            f"Too many: that takes {count_words(state, model, sum(sizes))}, of {sum(sizes) + spare}."
        )
    if _place_in_overrun(state, model) or model.rides:
        if set(sizes) - {model.squads}:
            raise BAD_NUMBER("Infantry cannot regroup while they ride or fight an overrun.")
        return state, [group.id for group in pool[: len(sizes)]]
    fired = sum(min(group.fired, group.squads) for group in pool)
    used = {
        part: sum(each * group.squads - group.parts[part] for group in pool)
        for part, each in kind.weapons.items()
    }
    emptied = (each for each in state.units.values() if each.status == "spent")
    spares = [*pool, *(each for each in emptied if (each.side, each.kind) == (model.side, model.kind))]
    units, ids = dict(state.units), []
    for index, size in enumerate([*sizes, *(min(most, left) for left in range(spare, 0, -most))]):
        named = spares[index] if index < len(spares) else new_unit(state.rules, units, model.kind, model.side)
        gone = {part: min(used[part], each * size) for part, each in kind.weapons.items()}
        parts = {part: each * size - gone[part] for part, each in kind.weapons.items()}
        units[named.id] = replace(
            model, id=named.id, label=named.label, squads=size, fired=min(fired, size), parts=parts
        )
        fired, used = max(0, fired - size), {part: count - gone[part] for part, count in used.items()}
        ids.append(named.id)
    units |= {group.id: replace(group, status="spent") for group in pool[len(ids) :]}
    if units == state.units:
        return state, ids[: len(sizes)]
    check_model_limit(len(units) + len(state.monsters))
    if (aside := state.set_aside) and like in aside.places:
        aside = replace(aside, places=dict.fromkeys(ids, aside.places[like]) | aside.places)
    return deal_cards(state, replace(state, units=units, set_aside=aside)), ids[: len(sizes)]
