"""Sorts models by kind for the Map view's panels, which show each kind as a silhouette with a count."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.games.ogre.rules.state import State, owner_of, part_of


@dataclass(frozen=True, slots=True)
class KindCount:
    """Some models of one side and kind. `count` counts infantry in squads."""

    name: str
    side: str
    ids: tuple[str, ...]
    count: int


def name_of(state: State, thing: str) -> str:
    """Names a thing for a button or a heading. Off the map, a unit other than an Ogre goes by its kind."""
    unit = state.units.get(owner_of(thing))
    if state.tracking == "map" or unit is None or state.kind(unit).is_ogre or state.is_train(unit.id):
        return state.name(thing)
    part = part_of(thing)
    return state.kind(unit).name + (f" {state.rules.parts[part].name}" if part else "")


def count_by_kind(state: State, things: Iterable[str]) -> list[KindCount]:
    """Groups ordinary units by side and kind. Each Ogre, monster and structure stays by itself."""
    groups: dict[tuple[str, ...], list[str]] = {}
    for thing in things:
        unit = state.units.get(thing)
        key = (unit.side, unit.kind) if unit and not state.is_giant(unit) else (thing,)
        groups.setdefault(key, []).append(thing)
    return [_counted(state, tuple(ids)) for ids in groups.values()]


def _counted(state: State, ids: tuple[str, ...]) -> KindCount:
    unit, monster = state.units.get(ids[0]), state.monsters.get(ids[0])
    if unit is None:
        return KindCount(state.name(ids[0]), monster.side if monster else "", ids, 1)
    name = state.name(unit.id) if state.is_giant(unit) else state.kind(unit).name
    return KindCount(name, unit.side, ids, sum(state.units[each].squads for each in ids))
