"""Describes models, structures and blocks for display on the map and in the roster."""

from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from assistant.engine.text import inches, join_text, say
from assistant.games.ogre.rules.combat import fire
from assistant.games.ogre.rules.combat.weapons import label_of
from assistant.games.ogre.rules.movement.movement import move_left
from assistant.games.ogre.rules.rulebook.stats import UnitKind
from assistant.games.ogre.rules.state import TREADS, Model, Monster, State, Unit, owner_of, part_of
from assistant.games.ogre.ui.play.record_sheets import condition_of, describe_condition, first_true_key
from assistant.games.ogre.ui.play.tasks.task import MEASURE_IT, Highlights
from assistant.geometry.plane import Point

# On the map these badges are signs on the token's corner, because a word would cover its neighbours.
SIGNS = {"fired": "✓", "disabled": "⊘", MEASURE_IT: "?", "submerged": "≈", "stuck": "⚓", "covered": "⊓"}


@dataclass(frozen=True, slots=True)
class PieceView:
    """A model, structure or block as the map and the roster show it, with the current task's highlights.

    `condition` is also a CSS class, and `condition_text` replaces it in the badge where more must be said.
    """

    id: str
    name: str
    label: str
    at: Point | None
    condition: str
    highlights: Highlights
    word: str = ""
    stats: str = ""
    is_infantry: bool = False
    move: float | None = None
    enters: tuple[float | None, float | None] | None = None
    condition_text: str = ""

    @property
    def is_picked(self) -> bool:
        return self.id in self.highlights.picked

    @property
    def classes(self) -> str:
        reach = self.highlights.reach.get(self.id)
        marked = [
            reach and f"reach-{reach}",
            self.is_picked and "picked",
            self.id in (self.highlights.target, owner_of(self.highlights.target or "")) and "target",
        ]
        return " ".join(name for name in (*marked, self.condition) if name)

    @property
    def badge(self) -> str:
        """The word shown on the piece, which says what its colour means."""
        return self.highlights.badges.get(self.id) or self.condition_text or self.condition

    @property
    def sign(self) -> str | None:
        return SIGNS.get(self.highlights.badges.get(self.id) or self.condition)

    @property
    def tag(self) -> str:
        """The label on the map, shortened so that it does not cover its neighbours."""
        return self.label if len(self.label) <= 6 else f"{self.label[:4]}…{self.label[-1]}"

    @property
    def width(self) -> float:
        """The width of the piece's token in pixels, estimated from its text."""
        return 7 + sum(11 if letter in "MWmw" else 4 if letter in "I·il " else 8 for letter in self.tag)


def svg_path(shape: BaseGeometry) -> str:
    """Writes polygons or lines as the data of an SVG path."""
    rings = shapely.get_rings(shapely.get_parts(shape))
    return " ".join(
        "M" + " ".join(f"{x:g},{y:g}" for x, y in line.coords) + ("Z" if len(rings) else "")
        for line in (rings if len(rings) else shapely.get_parts(shape))
    )


def piece_of(state: State, highlights: Highlights, thing: str) -> PieceView:
    name = state.name(thing)
    if part := part_of(thing):
        owner = state.units[owner_of(thing)]
        label = f"{owner.label} treads" if part == TREADS else label_of(state, thing)
        return PieceView(thing, name, label, owner.at, "", highlights)
    if unit := state.units.get(thing):
        return _unit_piece(state, highlights, unit)
    if monster := state.monsters.get(thing):
        return _monster_piece(state, highlights, monster)
    if block := state.ground.blocks.get(thing):
        label = block.label if block.kind == "town" else block.name
        return PieceView(
            thing, name, label, block.centre, state.ruins.get(thing, ""), highlights, stats=block.kind
        )
    points = state.structure_points[thing]
    at = state.ground.centre_of(thing)
    return PieceView(thing, name, name, at, "" if points else "destroyed", highlights, stats=f"{points} SP")


def _monster_piece(state: State, highlights: Highlights, monster: Monster) -> PieceView:
    """Builds a monster's view. Until it is on the board, `enters` has the x or y of its starting edge."""
    side = state.scenario.side(monster.side)
    name, edge = state.name(monster.id), side.edge
    x, y = state.bounds.point(edge, 0)
    return PieceView(
        monster.id,
        name,
        state.species(monster).name,
        monster.at,
        condition_of(state, monster),
        highlights,
        stats=f"body {monster.body}" if name == state.species(monster).name else side.name,
        move=move_left(state, monster),
        enters=None if monster.has_entered else (None, y) if edge in ("north", "south") else (x, None),
        condition_text=describe_condition(state, monster),
    )


def _unit_piece(state: State, highlights: Highlights, unit: Unit) -> PieceView:
    kind = state.kind(unit)
    return PieceView(
        unit.id,
        state.name(unit.id),
        f"{unit.label}·{unit.squads}" if kind.is_infantry else unit.label,
        unit.at,
        _condition(state, unit),
        highlights,
        word=kind.word,
        stats=_counter_stats(state, unit),
        is_infantry=kind.is_infantry,
        move=move_left(state, unit) if unit.id in highlights.draggable else None,
    )


def _counter_stats(state: State, unit: Unit) -> str:
    """Formats a unit's stats as on an Ogre counter: attack/range, then defence."""
    kind = state.kind(unit)
    if kind.is_off_board:
        return "off board"
    if kind.is_ogre:
        return f"{unit.treads} treads"
    if unit.rides:
        return f"rides {state.units[unit.rides].label}"
    defence = f"{unit.structure_points} SP" if kind.laser else f"D{kind.defence * unit.squads}"
    if kind.attack:
        return say("{}/{} {}", kind.attack * unit.squads, inches(kind.range), defence)
    return f"missile {defence}" if unit.has_missile else defence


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
    return first_true_key(conditions)


def describe_accuracy(model: Model) -> str:
    """Says how well a model's position is known, such as "Placed by tape, ±0.1″"."""
    if model.at is None:
        return "Not on the map."
    how, doubt = model.fix.how, model.fix.doubt
    words = "Where the tablet put it" if how == "given" else f"Placed by {how}"
    return say("{}, ±{}.", words, inches(max(doubt, 0.1))) if doubt else f"{words}."


def describe_stats(kind: UnitKind) -> str:
    """Describes a kind of unit's stats, such as "attack 4 at 4″ · defence 3 · Move 6″"."""
    if kind.is_off_board:
        return "launched from off the board"
    move = inches(kind.move) + (" + " + inches(kind.second_move) if kind.second_move else "")
    defence = f"{kind.structure_points} SP" if kind.laser else f"defence {kind.defence}"
    parts = [
        kind.attack and say("attack {} at {}", kind.attack, inches(kind.range)),
        kind.missile_points and "one cruise missile",
        ", ".join(f"{count} {'AP' if part == 'ap' else part}" for part, count in kind.weapons.items()),
        kind.stored and f"{kind.stored} stored",
        f"{kind.treads} treads" if kind.is_ogre else defence,
        "Move " + move if kind.move else "cannot move",
        kind.carries and f"carries {kind.carries}",
    ]
    return join_text(" · ", (part for part in parts if part))
