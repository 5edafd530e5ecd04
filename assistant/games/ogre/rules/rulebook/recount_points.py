"""Counts the points that each side fielded again, for when a change of rules alters the prices."""

from collections.abc import Iterable

from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.games.ogre.rules.state import State, Unit


def squads_by_side(rules: Rulebook, units: Iterable[Unit]) -> dict[str, dict[str, int]]:
    """Counts each side's squads of each kind of infantry, leaving out groups that merged into another."""
    squads: dict[str, dict[str, int]] = {}
    for unit in units:
        if rules.units[unit.kind].is_infantry and unit.status != "spent":
            kinds = squads.setdefault(unit.side, {})
            kinds[unit.kind] = kinds.get(unit.kind, 0) + unit.squads
    return squads


def fielded_points(state: State, rules: Rulebook) -> dict[str, int]:
    """Adds up the points of all that each side began with, at the prices in `rules`."""
    fielded = dict.fromkeys(state.fielded, 0)
    for unit in state.units.values():
        if not state.kind(unit).is_infantry:
            fielded[unit.side] += rules.units[unit.kind].points
    for side, kinds in state.squads_fielded.items():
        fielded[side] += sum(rules.units[kind].points * squads for kind, squads in kinds.items())
    return fielded
