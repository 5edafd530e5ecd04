"""Prices a force, and creates and labels its units (OG-13, GZ-31)."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count

from assistant.engine.formatting import listed
from assistant.engine.objections import Objection, ObjectionCode, RefusalCode
from assistant.games.ogre.rules.name_lookup import known_id
from assistant.games.ogre.rules.rulebook.stats import Rulebook, UnitKind
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS, BuyPermission, OgreScenario, Side
from assistant.games.ogre.rules.state import Unit
from assistant.geometry.plane import Point

EXTRA_INFANTRY = ObjectionCode("extra_infantry", "The force buys more infantry than the scenario allows.")
NOT_FOR_SALE = ObjectionCode("not_for_sale", "The force has a unit that its side may not buy.")
OVER_BUDGET = ObjectionCode("over_budget", "The force costs more than its budget.")
OVER_MISSILE_CAP = ObjectionCode("over_missile_cap", "The force spends too much on cruise missiles.")
TOO_MANY_MODELS = RefusalCode("too_many_models", "A game holds at most 2,000 models.")


@dataclass(frozen=True, slots=True)
class ForceCost:
    points: int
    budget: int
    missile_points: int
    missile_cap: int
    has_extra_infantry: bool = False
    not_for_sale: tuple[str, ...] = ()

    def objections(self) -> Iterator[Objection]:
        if self.points > self.budget:
            yield OVER_BUDGET("GZ-31", f"The force costs {self.points} points, of {self.budget}.")
        if self.missile_points > self.missile_cap:
            message = f"Cruise missiles cost {self.missile_points} points, and the cap is {self.missile_cap}."
            yield OVER_MISSILE_CAP("GZ-31", message)
        if self.has_extra_infantry:
            yield EXTRA_INFANTRY("GZ-31", "Points buy more infantry only if the players agree.")
        if self.not_for_sale:
            yield NOT_FOR_SALE("GZ-31", f"Not for sale: {listed(self.not_for_sale)}.")


def permission_needed(kind: UnitKind) -> BuyPermission | None:
    """Gives the entry that a side's `may_buy` list must have for it to buy this kind of unit, if any."""
    return "ogres" if kind.is_ogre else "lasers" if kind.laser else "infantry" if kind.is_infantry else None


def may_buy(side: Side, kind: UnitKind) -> bool:
    return kind.is_for_sale and permission_needed(kind) in (None, *side.may_buy)


def _kind_id(rules: Rulebook, typed: str) -> str:
    return known_id("this game’s rules", "kind of unit", typed, rules.unit_names)


def normalize_force(rules: Rulebook, force: Mapping[str, int]) -> dict[str, int]:
    """Keys a force by the rulebook's ids, and drops the kinds of which it has none."""
    counts = Counter[str]()
    for typed, number in force.items():
        counts[_kind_id(rules, typed)] += number
    return dict(+counts)


def check_model_limit(models: int) -> None:
    if models > MAX_MODELS:
        raise TOO_MANY_MODELS(f"A game holds at most {MAX_MODELS:,} models, not {models:,}.")


def price_force(rules: Rulebook, side: Side, force: Mapping[str, int], budget: int) -> ForceCost:
    """Prices a force, whose infantry count by squad. Whatever the ready-made force has may be bought."""
    force = normalize_force(rules, force)
    check_model_limit(sum(force.values()))
    free = {"infantry": side.free_squads}
    bought = [(rules.units[kind], max(0, number - free.get(kind, 0))) for kind, number in force.items()]
    barred = [
        rules.units[kind]
        for kind, number in force.items()
        if number > max(side.force.get(kind, 0), free.get(kind, 0)) and not may_buy(side, rules.units[kind])
    ]
    return ForceCost(
        points=sum(kind.cost * number for kind, number in bought),
        budget=budget,
        missile_points=sum(kind.missile_points * number for kind, number in bought),
        missile_cap=int(round(budget * side.missile_share, 9)),
        has_extra_infantry=any(kind.is_infantry for kind in barred),
        not_for_sale=tuple(kind.name for kind in barred if not kind.is_infantry),
    )


def _new_units(rules: Rulebook, others: Mapping[str, Unit], kind: str, side: str) -> Iterator[Unit]:
    """Yields new units of a kind without end, each with the next number that no id or label has."""
    stats = rules.units[kind]
    labels = {unit.label for unit in others.values()}
    for number in count(1):
        unit_id, label = f"{kind}-{number}", f"{stats.prefix}{number}"
        if unit_id not in others and label not in labels:
            yield Unit(
                unit_id,
                kind,
                side,
                label,
                has_missile=stats.missile_points > 0,
                structure_points=stats.structure_points,
                treads=stats.treads,
                parts=dict(stats.weapons),
                stored=stats.stored,
            )


def _with_squads(unit: Unit, squads: int) -> Unit:
    return replace(unit, squads=squads, parts={part: each * squads for part, each in unit.parts.items()})


def new_unit(rules: Rulebook, others: Mapping[str, Unit], kind: str, side: str, squads: int = 1) -> Unit:
    """Makes a unit with the first number that no other has in its id or its label."""
    return _with_squads(next(_new_units(rules, others, kind, side)), squads)


def create_units(
    rules: Rulebook, others: Mapping[str, Unit], side: str, force: Mapping[str, int]
) -> dict[str, Unit]:
    """Adds a force's units to `others`, in the rulebook's order, with infantry in full groups."""
    units, force = dict(others), normalize_force(rules, force)
    for kind, stats in rules.units.items():
        size = rules.group_squads if stats.is_infantry else 1
        fresh = _new_units(rules, units, kind, side)
        for left, unit in zip(range(force.get(kind, 0), 0, -size), fresh, strict=False):
            units[unit.id] = _with_squads(unit, min(left, size))
    return units


def fixed_units(rules: Rulebook, scenario: OgreScenario) -> dict[str, Unit]:
    """Makes the units that the scenario places, at their positions. They are numbered before all others."""
    by_kind: dict[str, list[tuple[str, Point]]] = {}
    for side in scenario.sides:
        for model in side.fixed:
            by_kind.setdefault(model.kind, []).append((side.id, model.at))
    units: dict[str, Unit] = {}
    for kind, models in by_kind.items():
        fresh = _new_units(rules, units, _kind_id(rules, kind), "")
        for (side_id, at), unit in zip(models, fresh, strict=False):
            units[unit.id] = replace(unit, side=side_id, at=at)
    return units
