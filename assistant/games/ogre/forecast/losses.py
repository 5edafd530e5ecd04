"""Counts what each side has to lose, and what it has lost in a simulated game."""

from collections import Counter
from collections.abc import Iterable, Mapping

from assistant.games.ogre.rules.ogre_status import point_value
from assistant.games.ogre.rules.setup.forces import create_units
from assistant.games.ogre.rules.setup.reserves import yet_to_come
from assistant.games.ogre.rules.state import State, Unit
from assistant.games.ogre.rules.victory.progress import surviving_units

GROUND = "Buildings"

# An asset is named by its owner's name and its own.
Asset = tuple[str, str]


def _assets_of(state: State, side: str, units: Iterable[Unit]) -> Counter[Asset]:
    assets, whose = Counter[Asset](), state.scenario.side(side).name
    for unit in units:
        if not (kind := state.kind(unit)).is_off_board:
            assets[whose, "Points"] += point_value(state.rules, unit)
            assets[whose, kind.counted_name] += unit.squads
            assets[whose, "Tread units"] += unit.treads
    return assets


def _assets_in(state: State, side: str, force: Mapping[str, int]) -> Counter[Asset]:
    """Counts the assets of a force that is as good as new."""
    units = create_units(state.rules, {}, side, force).values() if force else ()
    return _assets_of(state, side, (unit for unit in units if unit.is_active))


def count_assets(state: State) -> dict[Asset, int]:
    """Counts everything that can be lost, with the reinforcements that are sure to come.

    Those that may come, by a roll or turn after turn, are listed with a count of 0.
    """
    assets, possible = Counter[Asset](), Counter[Asset]()
    for side in state.scenario.sides:
        assets[side.name, "Body points"] += sum(
            monster.body for monster in state.monsters.values() if monster.side == side.id
        )
        assets.update(_assets_of(state, side.id, surviving_units(state, side.id)))
        assets.update(_assets_in(state, side.id, yet_to_come(state, side.id)))
        for reserve in (each for each in state.reserves if each.side == side.id and not each.is_spent):
            for force in (reserve.waiting, *reserve.plan.rolls):
                possible += _assets_in(state, side.id, force)
    for structure, points in state.structure_points.items():
        assets[GROUND, f"{state.name(structure)} (SP)"] += points
    assets[GROUND, "Town blocks"] = sum(state.ruins.get(block) != "rubble" for block in state.ground.town)
    assets[GROUND, "Bridges"] = sum(map(state.is_on_board, state.ground.bridges))
    return {key: assets[key] for key in (*+assets, *possible)}


def _ever_had(state: State, side: str) -> Counter[str]:
    """Counts by kind all the units that a side has had or is sure to get, with infantry in squads."""
    own = (unit for unit in state.units.values() if unit.side == side)
    vehicles = Counter(unit.kind for unit in own if not state.kind(unit).is_infantry)
    return vehicles + Counter(state.squads_fielded.get(side, {})) + yet_to_come(state, side)


def losses_since(start: State, end: State) -> tuple[int, ...]:
    """Gives the loss of each of `count_assets` at the start, allowing for units that have joined since."""
    left, joined = count_assets(end), Counter[Asset]()
    for side in start.scenario.teams if start.reserves else ():
        joined += _assets_in(end, side, _ever_had(end, side) - _ever_had(start, side))
    return tuple(max(0, had + joined[key] - left.get(key, 0)) for key, had in count_assets(start).items())
