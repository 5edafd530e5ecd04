"""How each figure of a scenario's victory conditions stands (GZ-32)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from assistant.engine.formatting import percent
from assistant.games.ogre.rules.ogre_status import point_value
from assistant.games.ogre.rules.rulebook.figures import Rulebook
from assistant.games.ogre.rules.state import Monster, State, Status, Unit
from assistant.games.ogre.rules.victory.conditions import COUNTS_MODELS, Figure, Measure


@dataclass(frozen=True, slots=True)
class ObjectiveStatus:
    figure: Figure
    left: int
    whole: int
    is_kept: bool

    @property
    def percent(self) -> int:
        """Rounded down, so that 74.9% never reads as the 75% that it misses."""
        return min(100, 100 * self.left // self.whole) if self.whole else 100

    @property
    def share(self) -> str:
        """`percent` as players read it. It is 0% only when nothing is left."""
        return percent(self.percent / 100 or self.left / self.whole)

    @property
    def percent_vs_needed(self) -> str:
        """Such as "80%, needs 75%". It is empty for a figure that is not judged by a share."""
        is_a_share = self.figure.percent and self.whole > 1
        return f"{self.share}, needs {percent(self.figure.percent / 100)}" if is_a_share else ""

    @property
    def word(self) -> str:
        return self.figure.word(self.is_kept)

    @property
    def in_brief(self) -> str:
        """Such as "Town 75%" or "Reactor 44"."""
        if self.whole == 1 and self.figure.measure in (*COUNTS_MODELS, "bridge"):
            return f"{self.figure.name} {'✓' if self.is_kept else '✕'}"
        return f"{self.figure.name} {self.share if self.figure.percent else self.left}"

    @property
    def in_full(self) -> str:
        return f"{self.left} of {self.whole} {_UNITS.get(self.figure.measure, '')}".strip()


_UNITS: dict[Measure, str] = {"structure": "SP", "town": "blocks", "force": "points", "body": "body"}


def points_of(rules: Rulebook, units: Iterable[Unit]) -> int:
    """Cruise missiles are left out."""
    return sum(point_value(rules, unit) for unit in units)


def surviving_units(state: State, side: str) -> list[Unit]:
    """Those that left the board are not lost."""
    return [unit for unit in state.units.values() if unit.side == side and unit.status in ("active", "left")]


def objective_status(state: State, figure: Figure, is_forfeit: bool = False) -> ObjectiveStatus:
    left, whole = _COUNTS[figure.measure](state, figure)
    is_kept = 100 * left >= figure.percent * whole if figure.percent else left > 0
    return ObjectiveStatus(figure, left, whole, is_kept and not is_forfeit)


def _sides(state: State, figure: Figure) -> set[str]:
    return {side.id for side in state.scenario.sides_named(figure.of)}


def _structure(state: State, figure: Figure) -> tuple[int, int]:
    structure = state.ground.structures[figure.of or ""]
    return state.structure_points[structure.id], structure.structure_points


def _town(state: State, figure: Figure) -> tuple[int, int]:
    town = state.ground.town
    rubble = sum(ruin == "rubble" and block in town for block, ruin in state.ruins.items())
    return len(town) - rubble, len(town)


def _force(state: State, figure: Figure) -> tuple[int, int]:
    sides = _sides(state, figure)
    kept = (unit for side in sides for unit in surviving_units(state, side))
    return points_of(state.rules, kept), sum(state.fielded.get(side, 0) for side in sides)


def _body(state: State, figure: Figure) -> tuple[int, int]:
    sides = _sides(state, figure)
    monsters = [monster for monster in state.monsters.values() if monster.side in sides]
    return sum(each.body for each in monsters), sum(state.species(each).body for each in monsters)


def _status(monster: Monster) -> Status:
    return "destroyed" if monster.is_dead else "left" if monster.has_left else "active"


def _models_that_are(*counted: Status) -> Callable[[State, Figure], tuple[int, int]]:
    """An infantry group is one model, and a cruise missile off the board is none."""

    def count(state: State, figure: Figure) -> tuple[int, int]:
        sides = _sides(state, figure)
        fates = [
            unit.status
            for unit in state.units.values()
            if unit.side in sides and figure.kind in (None, unit.kind) and not state.kind(unit).is_off_board
        ]
        fates += [_status(each) for each in state.monsters.values() if each.side in sides and not figure.kind]
        return sum(fate in counted for fate in fates), len(fates)

    return count


_COUNTS: dict[Measure, Callable[[State, Figure], tuple[int, int]]] = {
    "structure": _structure,
    "bridge": lambda state, figure: (int(state.is_on_board(figure.of or "")), 1),
    "town": _town,
    "force": _force,
    "body": _body,
    "models": _models_that_are("active", "left"),
    "in_play": _models_that_are("active"),
    "escaped": _models_that_are("left"),
}
