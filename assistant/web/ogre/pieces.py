"""Models, structures and blocks as the map and the roster show them."""

from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from assistant.engine.words import inches
from assistant.games.ogre import fire
from assistant.games.ogre.movement import move_left
from assistant.games.ogre.rulebook import UnitKind
from assistant.games.ogre.state import Monster, State, Unit
from assistant.geometry.plane import Point
from assistant.web.ogre.tasks.task import Marks


@dataclass(frozen=True, slots=True)
class Piece:
    """A thing's own looks, and how the task at hand marks it."""

    id: str
    name: str
    label: str
    at: Point | None
    condition: str
    marks: Marks
    word: str = ""
    figures: str = ""
    is_infantry: bool = False
    move: float | None = None
    enters: tuple[float | None, float | None] | None = None

    @property
    def is_picked(self) -> bool:
        return self.id in self.marks.picked

    @property
    def classes(self) -> str:
        reach = self.marks.reach.get(self.id)
        marked = [
            reach and f"reach-{reach}",
            self.is_picked and "picked",
            self.id == self.marks.target and "target",
        ]
        return " ".join(name for name in (*marked, self.condition) if name)

    @property
    def badge(self) -> str:
        """What its colour says, in a word."""
        return self.marks.badges.get(self.id) or self.condition

    @property
    def width(self) -> float:
        """Of its token, in pixels of text."""
        return 7 + sum(11 if letter in "MWmw" else 4 if letter in "I·il " else 8 for letter in self.label)


def svg_path(shape: BaseGeometry) -> str:
    """Path data for any polygons and lines."""
    rings = shapely.get_rings(shapely.get_parts(shape))
    return " ".join(
        "M" + " ".join(f"{x:g},{y:g}" for x, y in line.coords) + ("Z" if len(rings) else "")
        for line in (rings if len(rings) else shapely.get_parts(shape))
    )


def piece_of(state: State, marks: Marks, thing: str) -> Piece:
    name = state.name(thing)
    if unit := state.units.get(thing):
        return _unit_piece(state, marks, unit)
    if monster := state.monsters.get(thing):
        return _monster_piece(state, marks, monster)
    if block := state.ground.blocks.get(thing):
        return Piece(thing, name, block.label, block.centre, state.ruins.get(thing, ""), marks)
    points = state.structure_points[thing]
    at = state.ground.centre_of(thing)
    return Piece(thing, name, name, at, "" if points else "destroyed", marks, figures=f"{points} SP")


def _monster_piece(state: State, marks: Marks, monster: Monster) -> Piece:
    """`enters` is the line that his first move is measured from: one of its coordinates, and None."""
    name, edge = state.name(monster.id), state.scenario.side(monster.side).edge
    conditions = {"destroyed": monster.is_dead, "left": monster.has_left, "down": monster.is_down}
    x, y = state.bounds.point(edge, 0)
    return Piece(
        monster.id,
        name,
        name,
        monster.at,
        next((condition for condition, holds in conditions.items() if holds), ""),
        marks,
        figures=f"body {monster.body}",
        move=move_left(state, monster),
        enters=None if monster.has_entered else (None, y) if edge in ("north", "south") else (x, None),
    )


def _unit_piece(state: State, marks: Marks, unit: Unit) -> Piece:
    kind = state.kind(unit)
    arms = (
        f"{kind.attack * unit.squads}/{inches(kind.range)}" if kind.attack else "missile" * unit.has_missile
    )
    return Piece(
        unit.id,
        state.name(unit.id),
        f"{unit.label}·{unit.squads}" if kind.is_infantry else unit.label,
        unit.at,
        _condition(state, unit),
        marks,
        word=kind.word,
        figures="off board" if kind.is_off_board else f"{arms} D{kind.defence * unit.squads}".strip(),
        is_infantry=kind.is_infantry,
        move=move_left(state, unit),
    )


def _condition(state: State, unit: Unit) -> str:
    if not unit.is_active:
        return unit.status
    if unit.is_disabled:
        return "disabled"
    has_fired = unit.fired and not fire.shots_left(state, unit)
    return "fired" if has_fired and state.phase == "fire" and state.side == unit.side else ""


def figures(kind: UnitKind) -> str:
    """Such as "attack 4 at 4″ · defence 3 · Move 6″"."""
    if kind.is_off_board:
        return "launched from off the board"
    move = inches(kind.move) + (f" + {inches(kind.second_move)}" if kind.second_move else "")
    parts = [
        kind.attack and f"attack {kind.attack} at {inches(kind.range)}",
        kind.missile_points and "one cruise missile",
        f"defence {kind.defence}",
        f"Move {move}" if kind.move else "cannot move",
    ]
    return " · ".join(part for part in parts if part)
