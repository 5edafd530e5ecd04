"""Describes models, their parts, structures and blocks for the map and its panels."""

from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from assistant.engine.cache import cache_per_state
from assistant.engine.formatting import counted
from assistant.engine.text import inches, join_text, say
from assistant.games.ogre import pictures
from assistant.games.ogre.rules import side_colours
from assistant.games.ogre.rules.combat import gun_reach
from assistant.games.ogre.rules.combat.weapons import label_of, weapon
from assistant.games.ogre.rules.movement.riders import load_words
from assistant.games.ogre.rules.rulebook.stats import UnitKind
from assistant.games.ogre.rules.state import TREADS, Model, Monster, State, Unit, owner_of, part_of
from assistant.games.ogre.ui.play.kind_counts import name_of
from assistant.games.ogre.ui.play.photo_view import CHECK_MOVE, NOT_FOUND
from assistant.games.ogre.ui.play.record_sheets import condition_of, describe_condition, first_true_key
from assistant.games.ogre.ui.play.tasks.task import MEASURE_IT, ORDER_BADGES, Highlights
from assistant.geometry.plane import Point

# A counter shows these badges as a sign on its corner, because a word would cover its neighbours.
SIGNS = {
    **{badge: letter for letter, badge in ORDER_BADGES.items()},
    MEASURE_IT: "?",
    "outside the zone": "?",
    NOT_FOUND: "?",
    CHECK_MOVE: "!",
    "submerged": "≈",
    "stuck": "■",
    "stopped": "■",
    "covered": "⊓",
    "spillover": "!",
    "at risk": "!",
    "lost": "✕",
    "tape 1": "1",
    "tape 2": "2",
}


@dataclass(frozen=True, slots=True)
class PieceView:
    """A model, part, structure or block as the screen shows it, with the current task's highlights.

    `condition` is also a CSS class, and `condition_text` replaces it in the badge where more must be said.
    Its counter is `width` pixels wide, and shows `number`, the `mark` of its side and any `squads`.
    """

    id: str
    name: str
    label: str
    at: Point | None
    condition: str
    highlights: Highlights
    picture: str
    colour: str
    mark: str = ""
    number: str = ""
    width: int = 48
    squads: int = 0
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
            self.badge == "moved" and "moved",
        ]
        return " ".join(name for name in (*marked, self.condition) if name)

    @property
    def badge(self) -> str:
        """The word or two that say what the piece's look means."""
        return self.highlights.badges.get(self.id) or self.condition_text or self.condition

    @property
    def sign(self) -> str | None:
        return SIGNS.get(self.badge) or SIGNS.get(self.condition)


@dataclass(frozen=True, slots=True)
class PartView:
    """An Ogre's treads or its weapons of one kind. It `has` so many, of which `ready` can still fire."""

    piece: PieceView
    word: str
    has: int
    ready: int


def svg_path(shape: BaseGeometry) -> str:
    """Writes polygons or lines as the data of an SVG path."""
    rings = shapely.get_rings(shapely.get_parts(shape))
    return " ".join(
        "M" + " ".join(f"{x:g},{y:g}" for x, y in line.coords) + ("Z" if len(rings) else "")
        for line in (rings if len(rings) else shapely.get_parts(shape))
    )


_colour_of = cache_per_state(side_colours.side_colour)
_mark_of = cache_per_state(side_colours.side_mark)


def piece_of(state: State, highlights: Highlights, thing: str) -> PieceView:
    if unit := state.units.get(owner_of(thing)):
        return _unit_piece(state, highlights, unit, thing)
    if monster := state.monsters.get(thing):
        return _monster_piece(state, highlights, monster)
    name, picture = state.name(thing), pictures.picture_of(state, thing)
    if block := state.ground.blocks.get(thing):
        label, ruin = block.label if block.kind == "town" else block.name, state.ruins.get(thing, "")
        number = block.label if block.kind == "town" else ""
        return PieceView(thing, name, label, block.centre, ruin, highlights, picture, "grey", number=number)
    points, at = state.structure_points[thing], state.ground.centre_of(thing)
    condition = "" if points else "destroyed"
    return PieceView(
        thing, name, name, at, condition, highlights, picture, "yellow", number=str(points), width=54
    )


def _monster_piece(state: State, highlights: Highlights, monster: Monster) -> PieceView:
    name = state.name(monster.id)
    return PieceView(
        monster.id,
        name,
        name,
        monster.at,
        condition_of(state, monster),
        highlights,
        pictures.picture_of(state, monster.id),
        _colour_of(state, monster.side),
        condition_text=describe_condition(state, monster),
    )


def _unit_piece(state: State, highlights: Highlights, unit: Unit, thing: str) -> PieceView:
    """Builds the view of a unit, or of one of its parts. Off the map, only an Ogre has a label."""
    kind, name, part = state.kind(unit), name_of(state, thing), part_of(thing)
    has_label = state.tracking == "map" or kind.is_ogre
    label = f"{unit.label} treads" if part == TREADS else label_of(state, thing)
    _, number = side_colours.split_label(unit.label, kind.prefix)
    if not number:
        number = unit.label if len(unit.label) <= 4 else f"{unit.label[:2]}…{unit.label[-1]}"
    return PieceView(
        thing,
        name,
        label if has_label else name,
        unit.at,
        "" if part else _condition(state, unit),
        highlights,
        pictures.picture_of(state, unit.id),
        _colour_of(state, unit.side),
        _mark_of(state, unit.side),
        number if has_label else "",
        36 + 6 * min(kind.size, 10) if kind.is_ogre else 39 + 3 * min(kind.size, 5),
        unit.squads if kind.is_infantry else 0,
    )


def parts_of(state: State, highlights: Highlights, ogre: Unit) -> list[PartView]:
    """Lists the weapons that an Ogre has left, and then its treads."""
    found = []
    for thing in state.targets_on(ogre.id):
        piece, part = piece_of(state, highlights, thing), part_of(thing) or TREADS
        if part == TREADS:
            found.append(PartView(piece, "Treads", ogre.treads, 0))
        else:
            found.append(
                PartView(piece, state.rules.parts[part].word, ogre.parts[part], weapon(state, thing).left)
            )
    return found


def _condition(state: State, unit: Unit) -> str:
    if not unit.is_active:
        return unit.status
    is_firing = state.phase == "fire" and state.side == unit.side
    conditions = {
        "disabled": unit.is_disabled,
        "submerged": unit.travel.is_submerged,
        "fired": is_firing and (unit.fired or unit.used) and not gun_reach.can_fire(state, unit),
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
    if kind.arms_train:
        return "a gun for each half of the train"
    if kind.is_train:
        words = "defence {}, and ignores D · up to {} on rails · carries {}"
        return say(words, kind.defence, inches(kind.move), load_words(kind))
    move = inches(kind.move) + (" + " + inches(kind.second_move) if kind.second_move else "")
    defence = f"{kind.structure_points} SP" if kind.laser else f"defence {kind.defence}"
    parts = [
        kind.attack and say("attack {} at {}", kind.attack, inches(kind.range)),
        kind.missile_points and "one cruise missile",
        ", ".join(f"{count} {'AP' if part == 'ap' else part}" for part, count in kind.weapons.items()),
        kind.stored and f"{counted(kind.stored, 'missile')} stored",
        f"{kind.treads} treads" if kind.is_ogre else defence,
        "Move " + move if kind.move else "cannot move",
        kind.carries and f"carries {load_words(kind)}",
        kind.ignores_d and "ignores D",
        kind.is_militia and "never groups",
        kind.structure_factor > 1 and f"damage to structures ×{kind.structure_factor}",
    ]
    return join_text(" · ", (part for part in parts if part))
