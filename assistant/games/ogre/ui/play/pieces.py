"""Models, structures and blocks as the map and the roster show them."""

from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from assistant.engine.text import inches, say
from assistant.games.ogre.rules.combat import fire
from assistant.games.ogre.rules.combat.weapons import label_of
from assistant.games.ogre.rules.movement.movement import move_left
from assistant.games.ogre.rules.rulebook.figures import UnitKind
from assistant.games.ogre.rules.state import TREADS, Model, Monster, State, Unit, owner_of, part_of
from assistant.games.ogre.ui.play.sheets import condition_of
from assistant.games.ogre.ui.play.tasks.task import Marks
from assistant.geometry.plane import Point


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
            self.id in (self.marks.target, owner_of(self.marks.target or "")) and "target",
        ]
        return " ".join(name for name in (*marked, self.condition.partition(" ")[0]) if name)

    @property
    def badge(self) -> str:
        """What its colour says, in a word."""
        return self.marks.badges.get(self.id) or self.condition

    @property
    def tag(self) -> str:
        """Its label on the map, where a long one would cover its neighbours."""
        return self.label if len(self.label) <= 6 else f"{self.label[:4]}…{self.label[-1]}"

    @property
    def width(self) -> float:
        """Of its token, in pixels of text."""
        return 7 + sum(11 if letter in "MWmw" else 4 if letter in "I·il " else 8 for letter in self.tag)


def svg_path(shape: BaseGeometry) -> str:
    """Path data for any polygons and lines."""
    rings = shapely.get_rings(shapely.get_parts(shape))
    return " ".join(
        "M" + " ".join(f"{x:g},{y:g}" for x, y in line.coords) + ("Z" if len(rings) else "")
        for line in (rings if len(rings) else shapely.get_parts(shape))
    )


def piece_of(state: State, marks: Marks, thing: str) -> Piece:
    name = state.name(thing)
    if part := part_of(thing):
        owner = state.units[owner_of(thing)]
        label = f"{owner.label} treads" if part == TREADS else label_of(state, thing)
        return Piece(thing, name, label, owner.at, "", marks)
    if unit := state.units.get(thing):
        return _unit_piece(state, marks, unit)
    if monster := state.monsters.get(thing):
        return _monster_piece(state, marks, monster)
    if block := state.ground.blocks.get(thing):
        label = block.label if block.kind == "town" else block.name
        return Piece(thing, name, label, block.centre, state.ruins.get(thing, ""), marks, figures=block.kind)
    points = state.structure_points[thing]
    at = state.ground.centre_of(thing)
    return Piece(thing, name, name, at, "" if points else "destroyed", marks, figures=f"{points} SP")


def _monster_piece(state: State, marks: Marks, monster: Monster) -> Piece:
    """`enters` is the line that his first move is measured from: one of its coordinates, and None."""
    side = state.scenario.side(monster.side)
    name, edge = state.name(monster.id), side.edge
    x, y = state.bounds.point(edge, 0)
    return Piece(
        monster.id,
        name,
        state.species(monster).name,
        monster.at,
        condition_of(state, monster),
        marks,
        figures=f"body {monster.body}" if name == state.species(monster).name else side.name,
        move=move_left(state, monster),
        enters=None if monster.has_entered else (None, y) if edge in ("north", "south") else (x, None),
    )


def _unit_piece(state: State, marks: Marks, unit: Unit) -> Piece:
    kind = state.kind(unit)
    return Piece(
        unit.id,
        state.name(unit.id),
        f"{unit.label}·{unit.squads}" if kind.is_infantry else unit.label,
        unit.at,
        _condition(state, unit),
        marks,
        word=kind.word,
        figures=_counter(state, unit),
        is_infantry=kind.is_infantry,
        move=move_left(state, unit) if unit.id in marks.draggable else None,
    )


def _counter(state: State, unit: Unit) -> str:
    """As on an Ogre counter: attack/range, then defence."""
    kind = state.kind(unit)
    if kind.is_off_board:
        return "off board"
    if kind.is_ogre:
        return f"{unit.treads} treads"
    if unit.rides:
        return f"rides {state.units[unit.rides].label}"
    arms = (
        say("{}/{}", kind.attack * unit.squads, inches(kind.range))
        if kind.attack
        else "missile" * unit.has_missile
    )
    return (
        f"{arms} {f'{unit.structure_points} SP' if kind.laser else f'D{kind.defence * unit.squads}'}".strip()
    )


def _condition(state: State, unit: Unit) -> str:
    if not unit.is_active:
        return unit.status
    is_firing = state.phase == "fire" and state.side == unit.side
    conditions = {
        "disabled": unit.is_disabled,
        "submerged": unit.travel.is_submerged,
        "fired": is_firing and (unit.fired or unit.used) and not fire.can_fire(state, unit),
        "stuck": unit.travel.is_stuck,
        "covered": unit.has_hard_cover,
    }
    return next((condition for condition, holds in conditions.items() if holds), "")


def trust_in(model: Model) -> str:
    """Such as "Placed by tape, ±0.1″."."""
    if model.at is None:
        return "Not on the map."
    how, doubt = model.fix.how, model.fix.doubt
    words = "Where the tablet put it" if how == "given" else f"Placed by {how}"
    return say("{}, ±{}.", words, inches(max(doubt, 0.1))) if doubt else f"{words}."


def figures(kind: UnitKind) -> str:
    """Such as "attack 4 at 4″ · defence 3 · Move 6″"."""
    if kind.is_off_board:
        return "launched from off the board"
    move = inches(kind.move) + (say(" + {}", inches(kind.second_move)) if kind.second_move else "")
    parts = [
        kind.attack and say("attack {} at {}", kind.attack, inches(kind.range)),
        kind.missile_points and "one cruise missile",
        ", ".join(f"{count} {'AP' if part == 'ap' else part}" for part, count in kind.weapons.items()),
        kind.stored and f"{kind.stored} stored",
        f"{kind.treads} treads"
        if kind.is_ogre
        else f"{kind.structure_points} SP"
        if kind.laser
        else f"defence {kind.defence}",
        f"Move {move}" if kind.move else "cannot move",
        kind.carries and f"carries {kind.carries}",
    ]
    return " · ".join(part for part in parts if part)
