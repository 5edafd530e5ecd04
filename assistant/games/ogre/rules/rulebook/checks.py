"""Checks that a rulebook's values agree with one another, so that any that passes can be played."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import shapely

from assistant.engine.models import Fault, KeyPath, suggest_or_list
from assistant.engine.text import inches, say

if TYPE_CHECKING:
    from assistant.games.ogre.rules.rulebook.stats import MonsterKind, Rulebook, UnitKind

DESTROYED = "X"
MAX_OUTLINE_REACH = 12
MAX_OUTLINE_POINTS = 200
MOVE_TRACK_ROWS = 40


def why_not_a_polygon(points: Sequence[tuple[float, float]]) -> str:
    if (distinct := len(set(points))) < 3:
        return f"this has {distinct}"
    spot = re.search(r"\[(\S+) (\S+)\]", shapely.is_valid_reason(shapely.Polygon(points)))
    return f"this does at [{float(spot[1]):.4g}, {float(spot[2]):.4g}]" if spot else "this has no area"


def unit_faults(kind: "UnitKind") -> Iterator[Fault]:
    if (kind.move or kind.second_move) and kind.moves_as is None and not kind.is_train:
        yield ("moves_as",), "is needed by a unit that has a Move"
    if kind.is_ogre + kind.is_infantry + bool(kind.laser) + kind.is_off_board > 1:
        yield (), "can be only one of an Ogre (with treads), infantry, a laser and off the board"
    if kind.train and (kind.is_ogre or kind.is_infantry or kind.laser or kind.is_off_board):
        yield ("train",), "cannot be set for an Ogre, infantry, a laser or a missile off the board"
    if kind.is_militia and not kind.is_infantry:
        yield ("is_militia",), "can be set only for infantry"
    for key in ("move", "size"):
        if kind.is_ogre and not getattr(kind, key):
            yield (key,), "should be more than 0 for an Ogre"
    if kind.laser and not kind.structure_points:
        yield ("structure_points",), "should be more than 0 for a laser"
    if kind.is_off_board and not kind.missile_points:
        yield ("missile_points",), "should be more than 0 for a missile off the board"


def monster_faults(kind: "MonsterKind") -> Iterator[Fault]:
    if len(kind.outline) > MAX_OUTLINE_POINTS:
        yield ("outline",), f"should have at most {MAX_OUTLINE_POINTS} points"
    elif any(abs(length) > MAX_OUTLINE_REACH for point in kind.outline for length in point):
        reach = inches(MAX_OUTLINE_REACH)
        yield ("outline",), say("should reach no further than {} from the point under the head", reach)
    elif not shapely.contains_xy(shapely.Polygon(kind.outline), 0, 0):
        yield ("outline",), "should go round [0, 0], the point under the head"
    if kind.body > MOVE_TRACK_ROWS * kind.body_per_inch:
        yield ("body_per_inch",), f"is too small: the Move track has at most {MOVE_TRACK_ROWS} rows"
    if kind.breath_far_range < kind.breath_range:
        yield ("breath_far_range",), "should be no shorter than the range at full strength"


def column_faults(kind: "MonsterKind", rules: "Rulebook", place: KeyPath = ()) -> Iterator[Fault]:
    yield from _unknown_column_faults(rules, (*place, "odds"), kind.odds)
    yield from _unknown_column_faults(rules, (*place, "massed_odds"), kind.massed_odds)


def rulebook_faults(rules: "Rulebook") -> Iterator[Fault]:
    yield from _combat_table_faults(rules)
    yield from _blast_faults(rules)
    yield from _order_faults(("missiles", "bonus_after"), rules.missiles.bonus_after)
    yield from _order_faults(("trains", "speeds"), rules.trains.speeds)
    yield from _unknown_column_faults(rules, ("tread_odds",), rules.tread_odds)
    yield from _unknown_column_faults(rules, ("ramming", "superheavy_odds"), rules.ramming.superheavy_odds)
    for key, species in rules.monsters.items():
        yield from column_faults(species, rules, ("monsters", key))
    if "missile" not in rules.parts:
        yield ("parts", "missile"), "is missing"
    shipped = [key for key, kind in rules.units.items() if not kind.like]
    for key, kind in rules.units.items():
        for field, other in (("like", kind.like), ("picture", kind.picture)):
            if other and other not in shipped:
                yield ("units", key, field), f"there is no “{other}”{suggest_or_list(other, shipped)}"
        for part in kind.weapons:
            if part not in rules.parts:
                hint = suggest_or_list(part, rules.parts)
                yield ("units", key, "weapons", part), f"there is no part “{part}”{hint}"


def _combat_table_faults(rules: "Rulebook") -> Iterator[Fault]:
    names = [column.odds for column in rules.columns]
    if rules.columns[0].ratio or set(rules.columns[0].results) != {"NE"}:
        yield ("columns", 0), "is for attacks too weak to count, so starts from 0 and has only NE"
    for index, name in enumerate(names):
        if name == DESTROYED or name in names[:index]:
            yield ("columns", index, "odds"), f"“{name}” is taken, so the column needs another name"
    yield from _order_faults(("columns",), [column.ratio for column in rules.columns], "ratio")


def _blast_faults(rules: "Rulebook") -> Iterator[Fault]:
    blast = rules.blast
    yield from _order_faults(("blast", "rings"), blast.rings)
    rows: dict[KeyPath, tuple[str, ...]] = {
        ("blast", key): getattr(blast, key) for key in ("fragile", "squad", "block", "hardened")
    }
    for key, table in (("vehicles", blast.vehicles), ("structures", blast.structures)):
        yield from _order_faults(("blast", key), [row.least for row in table], "from")
        rows |= {("blast", key, index, "odds"): row.odds for index, row in enumerate(table)}
        if table[0].least > 1:
            yield ("blast", key, 0, "from"), "should be 1, so that the weakest have a row"
    for place, row in rows.items():
        if len(row) >= len(blast.rings):
            yield place, f"has {len(row)} entries, but the rings after the first are {len(blast.rings) - 1}"
        for index, odds in enumerate(row):
            if odds != DESTROYED:
                yield from _unknown_column_faults(rules, (*place, index), odds)


def _order_faults(place: KeyPath, values: Sequence[float], *inner: str) -> Iterator[Fault]:
    for index in range(1, len(values)):
        if values[index] <= values[index - 1]:
            yield (*place, index, *inner), f"should be more than the {values[index - 1]:g} before it"


def _unknown_column_faults(rules: "Rulebook", place: KeyPath, odds: str) -> Iterator[Fault]:
    names = [column.odds for column in rules.columns]
    if odds not in names:
        yield place, f"the combat table has no column {odds}{suggest_or_list(odds, names)}"
