"""Builds the data shown on the record sheets of monsters and Ogres, such as their boxes (GZ-35, OG-15)."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from assistant.engine.text import inches, say
from assistant.games.ogre.pictures import picture_of
from assistant.games.ogre.rules import monster as monsters
from assistant.games.ogre.rules import ogre_status
from assistant.games.ogre.rules.combat.weapons import weapon
from assistant.games.ogre.rules.rulebook.stats import MonsterKind
from assistant.games.ogre.rules.sheets.boxes import STORED
from assistant.games.ogre.rules.side_colours import side_colour
from assistant.games.ogre.rules.state import TREADS, Model, Monster, State, Unit

# On a longer track than this, each box stands for several points.
MAX_BOXES = 120
MAX_ROWS = 8
MAX_COLUMNS = 24
_CONDITION_WORDS = {"left": "Left the table", "down": "Knocked down"}


@dataclass(frozen=True, slots=True)
class Track:
    """The boxes for a body, for treads or for one kind of weapon. `id` is the target that they stand for.

    Each box is known by the number of points below it. `move_at` gives the Move with so many points left.
    """

    id: str
    left: int
    most: int
    columns: int
    points_per_box: int = 1
    move_at: Callable[[int], float] | None = None

    @property
    def rows(self) -> list[range]:
        boxes = range(0, self.most, self.points_per_box)
        return [boxes[first : first + self.columns] for first in range(0, len(boxes), self.columns)]

    def left_after_tap(self, box: int) -> int:
        """Gives what is left once a box is tapped, which crosses off down to it or restores up to it.

        Weapons are lost one at a time, so a tap on any of their boxes changes one.
        """
        if self.move_at is None:
            return self.left + (-1 if box < self.left else 1)
        return box if box < self.left else min(self.most, box + self.points_per_box)

    def is_current(self, row: range) -> bool:
        return row[0] < self.left <= row[-1] + self.points_per_box

    def move_in(self, row: range) -> float | None:
        points = self.left if self.is_current(row) else min(self.most, row[-1] + self.points_per_box)
        return self.move_at(points) if self.move_at else None


@dataclass(frozen=True)
class Sheet:
    """What every record sheet shows. `track` is a monster's body or an Ogre's treads.

    `health` is a CSS class: "dead", "low" with a third or less left, or nothing.
    """

    id: str
    name: str
    picture: str
    colour: str
    condition: str
    health: str
    is_active: bool
    move: float
    track: Track


@dataclass(frozen=True)
class MonsterSheet(Sheet):
    monster: Monster
    species: MonsterKind
    healable: int
    order: str


@dataclass(frozen=True, slots=True)
class PartRow:
    """One kind of an Ogre's weapons, or its stored missiles. `fired` counts those that cannot fire now."""

    id: str
    word: str
    stats: str
    track: Track
    fired: int = 0
    is_used_up_by_firing: bool = False


@dataclass(frozen=True)
class OgreSheet(Sheet):
    """`rows` is the weapons in `parts`, and then any stored missiles."""

    unit: Unit
    parts: list[PartRow]
    rows: list[PartRow]


def _damage_track(target: str, left: int, most: int, move_at: Callable[[int], float]) -> Track:
    """Lays out a body or treads with one row for each Move, unless that would be too wide or too tall."""
    points_per_box = math.ceil(most / MAX_BOXES)
    boxes = range(0, most, points_per_box)
    columns = len(list(takewhile(lambda box: move_at(box + 1) == move_at(1), boxes)))
    if columns > MAX_COLUMNS or len(boxes) > columns * MAX_ROWS:
        columns = 10 if len(boxes) <= 10 * MAX_ROWS else 20
    return Track(target, left, most, columns, points_per_box, move_at)


def _weapon_track(target: str, left: int, most: int) -> Track:
    return Track(target, left, most, max(6, most if most <= 8 else min(10, math.ceil(most / 2))))


def condition_of(state: State, monster: Monster) -> str:
    conditions = {
        "destroyed": monster.is_dead,
        "left": monster.has_left,
        "arrives": not state.is_present(monster),
        "down": monster.is_down,
        "submerged": monster.travel.is_submerged,
    }
    return first_true_key(conditions)


def first_true_key(conditions: Mapping[str, object]) -> str:
    return next((condition for condition, holds in conditions.items() if holds), "")


def describe_condition(state: State, monster: Monster) -> str:
    condition = condition_of(state, monster)
    return f"arrives on turn {state.scenario.arrivals[monster.side]}" if condition == "arrives" else condition


def short_name(state: State, model: Model) -> str:
    """Gives a unit's label, or a monster's name."""
    return model.label if isinstance(model, Unit) else state.name(model.id)


def _sheet(state: State, model: Model, condition: str, track: Track, move: float) -> Sheet:
    health = first_true_key({"dead": condition == "destroyed", "low": 3 * track.left <= track.most})
    is_dead_monster = health == "dead" and isinstance(model, Monster)
    words = "Dead" if is_dead_monster else _CONDITION_WORDS.get(condition, condition.capitalize())
    picture, colour = picture_of(state, model.id), side_colour(state, model.side)
    return Sheet(model.id, state.name(model.id), picture, colour, words, health, model.is_active, move, track)


def monster_sheet(state: State, monster: Monster) -> MonsterSheet:
    species = state.species(monster)
    track = _damage_track(monster.id, monster.body, species.body, species.move_at)
    shared = _sheet(state, monster, describe_condition(state, monster), track, species.move_at(monster.body))
    return MonsterSheet(
        **vars(shared),
        monster=monster,
        species=species,
        healable=monsters.healable_points(state, monster),
        order=monsters.describe_order(monster),
    )


def _part_row(state: State, unit: Unit, name: str) -> PartRow:
    part, thing, left = state.rules.parts[name], f"{unit.id}/{name}", unit.parts[name]
    stats = say("{} at {} · D{}", part.attack, inches(part.range), part.defence)
    track = _weapon_track(thing, left, state.kind(unit).weapons[name])
    return PartRow(thing, part.word, stats, track, left - weapon(state, thing).left, part.supply == "once")


def ogre_sheet(state: State, unit: Unit) -> OgreSheet:
    kind, travel, store = state.kind(unit), unit.travel, f"{unit.id}/{STORED}"
    parts = [_part_row(state, unit, name) for name in kind.weapons]
    stored = PartRow(store, "Stored", "missiles", _weapon_track(store, unit.stored, kind.stored), 0, True)
    condition = first_true_key(
        {unit.status: not unit.is_active, "submerged": travel.is_submerged, "stuck": travel.is_stuck}
    )
    move_at = partial(ogre_status.move_with_treads, state.rules, kind)
    track = _damage_track(f"{unit.id}/{TREADS}", unit.treads, kind.treads, move_at)
    shared = _sheet(state, unit, condition, track, move_at(unit.treads) if unit.is_active else 0)
    return OgreSheet(**vars(shared), unit=unit, parts=parts, rows=[*parts, stored] if kind.stored else parts)


def giants_of(state: State) -> list[Model]:
    """Lists the models that have record sheets: the monsters, and then the Ogres."""
    return [model for model in state.models.values() if state.is_giant(model)]


def sheet_of(state: State, model: Model) -> MonsterSheet | OgreSheet:
    return monster_sheet(state, model) if isinstance(model, Monster) else ogre_sheet(state, model)
