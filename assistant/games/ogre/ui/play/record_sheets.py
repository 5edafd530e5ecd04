"""Builds the data shown on the record sheets of monsters and Ogres, such as damage tracks (GZ-35, OG-15)."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from assistant.engine.text import inches, say
from assistant.games.ogre.rules import monster as monsters
from assistant.games.ogre.rules import ogre_status
from assistant.games.ogre.rules.combat.weapons import weapon
from assistant.games.ogre.rules.rulebook.stats import MonsterKind
from assistant.games.ogre.rules.state import Model, Monster, State, Unit


@dataclass(frozen=True, slots=True)
class TrackSection:
    """A run of boxes on a body or tread track that all give the same Move."""

    move: float
    boxes: int
    filled: int


@dataclass(frozen=True, slots=True)
class MonsterSheet:
    monster: Monster
    species: MonsterKind
    name: str
    condition: str
    move: float
    healable: int
    order: str
    track: list[TrackSection]


@dataclass(frozen=True, slots=True)
class PartRow:
    id: str
    word: str
    stats: str
    had: int
    has: int
    ready: int


@dataclass(frozen=True, slots=True)
class OgreSheet:
    unit: Unit
    name: str
    condition: str
    move: float
    parts: list[PartRow]
    track: list[TrackSection]


def _track(moves: list[float], left: int) -> list[TrackSection]:
    """Groups a track's boxes by Move. `moves` lists the Move with one box left, with two, and so on."""
    track, below = [], 0
    for move, run in groupby(moves):
        boxes = len(list(run))
        track.append(TrackSection(move, boxes, max(0, min(boxes, left - below))))
        below += boxes
    return track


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


def monster_sheet(state: State, monster: Monster) -> MonsterSheet:
    species = state.species(monster)
    return MonsterSheet(
        monster,
        species,
        state.name(monster.id),
        describe_condition(state, monster),
        species.move_at(monster.body),
        monsters.healable_points(state, monster),
        monsters.describe_order(monster),
        _track([species.move_at(body + 1) for body in range(species.body)], monster.body),
    )


def ogre_sheet(state: State, unit: Unit) -> OgreSheet:
    kind, rules = state.kind(unit), state.rules
    parts = []
    for name, had in kind.weapons.items():
        part, thing = rules.parts[name], f"{unit.id}/{name}"
        stats = say("{}/{} D{}", part.attack, inches(part.range), part.defence)
        word = f"{part.word}, {unit.stored} stored" if part.supply == "stored" else part.word
        parts.append(PartRow(thing, word, stats, had, unit.parts[name], weapon(state, thing).left))
    travel = unit.travel
    condition = first_true_key(
        {unit.status: not unit.is_active, "submerged": travel.is_submerged, "stuck": travel.is_stuck}
    )
    move = ogre_status.move_with_treads(rules, kind, unit.treads) if unit.is_active else 0
    moves = [ogre_status.move_with_treads(rules, kind, treads + 1) for treads in range(kind.treads)]
    return OgreSheet(unit, state.name(unit.id), condition, move, parts, _track(moves, unit.treads))
