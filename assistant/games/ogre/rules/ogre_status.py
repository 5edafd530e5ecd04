"""An Ogre's record sheet: what it has left, how fast it goes and what it is worth (OG-7, OG-14, OG-15)."""

import math

from assistant.engine.events import Change
from assistant.games.ogre.rules.rulebook.stats import Rulebook, UnitKind
from assistant.games.ogre.rules.state import Unit


def move_with_treads(rules: Rulebook, kind: UnitKind, treads: int) -> float:
    """OG-15: gives an Ogre's Move with this many treads. It falls by a step for each equal share lost."""
    step = rules.house.tread_step
    return min(kind.move, step * math.ceil(round(treads * math.ceil(kind.move / step) / kind.treads, 9)))


def current_move(rules: Rulebook, unit: Unit) -> float:
    """Gives any unit's Move, allowing for the treads that an Ogre has lost, and a train's speed."""
    kind = rules.units[unit.kind]
    if kind.is_train:
        return min(kind.move, rules.trains.speed_for(unit.speed))
    return move_with_treads(rules, kind, unit.treads) if kind.is_ogre else kind.move


def usable_parts(rules: Rulebook, unit: Unit, part: str) -> int:
    """Counts the parts of one kind that can fire. A rack counts only while there is a missile for it."""
    count = unit.parts.get(part, 0)
    return min(count, unit.stored) if rules.parts[part].supply == "stored" else count


def is_armed(rules: Rulebook, unit: Unit) -> bool:
    """Tells whether a unit has any gun, part or cruise missile left."""
    kind = rules.units[unit.kind]
    if kind.laser:
        return unit.structure_points > rules.laser_fails_at
    has_own_weapon = bool(kind.attack or kind.overrun_attack or unit.has_missile)
    return has_own_weapon or any(usable_parts(rules, unit, part) for part in unit.parts)


def missiles_gone(kind: UnitKind, unit: Unit) -> int:
    """Counts the missiles that an Ogre has fired or lost, from its hull and from its store."""
    return kind.stored - unit.stored + kind.weapons.get("missile", 0) - unit.parts.get("missile", 0)


def changes_in(rules: Rulebook, before: Unit, after: Unit) -> list[Change]:
    """Lists the changes in a unit's weapons, stored missiles, treads and Move, for the log."""
    rows = [(rules.parts[part].name, before.parts[part], left) for part, left in after.parts.items()]
    rows += [("stored missiles", before.stored, after.stored), ("treads", before.treads, after.treads)]
    changes = [Change(name, was, now) for name, was, now in rows if was != now]
    if (move := current_move(rules, after)) != current_move(rules, before):
        changes.append(Change("Move", after=move, is_length=True))
    return changes


def point_value(rules: Rulebook, unit: Unit) -> int:
    """GZ-32: gives a unit's points, without cruise missiles. An Ogre's fall as parts are destroyed."""
    kind = rules.units[unit.kind]
    if not kind.is_ogre:
        return kind.points * unit.squads
    lost = sum(
        rules.parts[part].points * (had - unit.parts.get(part, 0)) for part, had in kind.weapons.items()
    )
    lost += rules.parts["missile"].points * (kind.stored - unit.stored - unit.missiles_fired)
    return max(0, kind.points - max(0, lost) - rules.tread_points * (kind.treads - unit.treads))


def points_given_up(rules: Rulebook, ogre: Unit) -> dict[str, int]:
    """OB-3: gives the points for each sort of an Ogre's losses. A missile counts whether lost or fired."""
    kind = rules.units[ogre.kind]
    points = {
        rules.parts[part].word: rules.parts[part].points * (had - ogre.parts.get(part, 0))
        for part, had in kind.weapons.items()
    }
    points["Stored missiles"] = rules.parts["missile"].points * (kind.stored - ogre.stored)
    points["Treads"] = rules.tread_points * (kind.treads - ogre.treads)
    return {what: lost for what, lost in points.items() if lost > 0}


def attack_strength(rules: Rulebook, unit: Unit) -> int:
    """OB-8: adds up a unit's attack, with an Ogre's or a train's weapons that can harm a vehicle."""
    kind = rules.units[unit.kind]
    has_parts = kind.is_ogre or kind.is_train
    guns = (part for part in unit.parts if has_parts and not rules.parts[part].is_antipersonnel)
    return kind.attack * unit.squads + sum(
        rules.parts[part].attack * usable_parts(rules, unit, part) for part in guns
    )
