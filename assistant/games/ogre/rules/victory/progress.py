"""Measures how much is left of each of a scenario's objectives (GZ-32)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from assistant.engine.formatting import percent
from assistant.games.ogre.rules.ogre_status import point_value
from assistant.games.ogre.rules.rulebook.figures import Rulebook
from assistant.games.ogre.rules.state import Monster, State, Status, Unit
from assistant.games.ogre.rules.victory.conditions import COUNTS_MODELS, Measure, Objective


@dataclass(frozen=True, slots=True)
class ObjectiveStatus:
    figure: Objective
    left: int
    whole: int
    is_kept: bool

    @property
    def percent(self) -> int:
        """Gives the share left, rounded down so that 74.9% never reads as the 75% that it misses."""
        return min(100, 100 * self.left // self.whole) if self.whole else 100

    @property
    def share(self) -> str:
        """Writes `percent` for players. It is 0% only when nothing is left."""
        return percent(self.percent / 100 or self.left / self.whole)

    @property
    def percent_vs_needed(self) -> str:
        """Writes "80%, needs 75%", or nothing for an objective that is not judged by a share."""
        is_a_share = self.figure.percent and self.whole > 1
        return f"{self.share}, needs {percent(self.figure.percent / 100)}" if is_a_share else ""

    @property
    def word(self) -> str:
        return self.figure.word(self.is_kept)

    @property
    def in_brief(self) -> str:
        """Writes a short status, such as "Town 75%" or "Reactor 44"."""
        if self.whole == 1 and self.figure.measure in (*COUNTS_MODELS, "bridge"):
            return f"{self.figure.name} {'✓' if self.is_kept else '✕'}"
        return f"{self.figure.name} {self.share if self.figure.percent else self.left}"

    @property
    def in_full(self) -> str:
        return f"{self.left} of {self.whole} {_UNITS.get(self.figure.measure, '')}".strip()


_UNITS: dict[Measure, str] = {"structure": "SP", "town": "blocks", "force": "points", "body": "body"}


def points_of(rules: Rulebook, units: Iterable[Unit]) -> int:
    """Adds up the units' points, leaving out cruise missiles."""
    return sum(point_value(rules, unit) for unit in units)


def surviving_units(state: State, side: str) -> list[Unit]:
    """Lists a side's units that are not lost, including those that have left the board."""
    return [unit for unit in state.units.values() if unit.side == side and unit.status in ("active", "left")]


def objective_status(state: State, figure: Objective, is_forfeit: bool = False) -> ObjectiveStatus:
    left, whole = _COUNTERS[figure.measure](state, figure)
    is_kept = 100 * left >= figure.percent * whole if figure.percent else left > 0
    return ObjectiveStatus(figure, left, whole, is_kept and not is_forfeit)


def _sides(state: State, figure: Objective) -> set[str]:
    return {side.id for side in state.scenario.sides_named(figure.of)}


def _count_structure(state: State, figure: Objective) -> tuple[int, int]:
    structure = state.ground.structures[figure.of or ""]
    return state.structure_points[structure.id], structure.structure_points


def _count_town(state: State, figure: Objective) -> tuple[int, int]:
    town = state.ground.town
    rubble = sum(ruin == "rubble" and block in town for block, ruin in state.ruins.items())
    return len(town) - rubble, len(town)


def _count_force(state: State, figure: Objective) -> tuple[int, int]:
    sides = _sides(state, figure)
    kept = (unit for side in sides for unit in surviving_units(state, side))
    return points_of(state.rules, kept), sum(state.fielded.get(side, 0) for side in sides)


def _count_body(state: State, figure: Objective) -> tuple[int, int]:
    sides = _sides(state, figure)
    monsters = [monster for monster in state.monsters.values() if monster.side in sides]
    return sum(each.body for each in monsters), sum(state.species(each).body for each in monsters)


def _status(monster: Monster) -> Status:
    return "destroyed" if monster.is_dead else "left" if monster.has_left else "active"


def _model_counter(*counted: Status) -> Callable[[State, Objective], tuple[int, int]]:
    """Makes a counter of models by status. An infantry group is one, and an off-board missile is none."""

    def count(state: State, figure: Objective) -> tuple[int, int]:
        sides = _sides(state, figure)
        fates = [
            unit.status
            for unit in state.units.values()
            if unit.side in sides and figure.kind in (None, unit.kind) and not state.kind(unit).is_off_board
        ]
        fates += [_status(each) for each in state.monsters.values() if each.side in sides and not figure.kind]
        return sum(fate in counted for fate in fates), len(fates)

    return count


_COUNTERS: dict[Measure, Callable[[State, Objective], tuple[int, int]]] = {
    "structure": _count_structure,
    "bridge": lambda state, figure: (int(state.is_on_board(figure.of or "")), 1),
    "town": _count_town,
    "force": _count_force,
    "body": _count_body,
    "models": _model_counter("active", "left"),
    "in_play": _model_counter("active"),
    "escaped": _model_counter("left"),
}
