"""Prices a force, and creates and labels its units (OG-13, GZ-31)."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count

from assistant.engine.cache import cache_per_state
from assistant.engine.formatting import counted, listed
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, ObjectionCode, RefusalCode
from assistant.games.ogre.rules.board.rails import track_under
from assistant.games.ogre.rules.board.shapes import joined_rails, piece_shape
from assistant.games.ogre.rules.name_lookup import known_id
from assistant.games.ogre.rules.rulebook.stats import ARMOUR_UNIT, Count, Rulebook, UnitKind
from assistant.games.ogre.rules.setup.scenario import (
    MAX_MODELS,
    BuyPermission,
    FixedUnit,
    OgreScenario,
    Side,
    shared_out,
)
from assistant.games.ogre.rules.state import Unit
from assistant.geometry.plane import INWARD, Point

EXTRA_INFANTRY = ObjectionCode("extra_infantry", "The force buys more infantry than the scenario allows.")
NOT_FOR_SALE = ObjectionCode("not_for_sale", "The force has a unit that its side may not buy.")
OVER_BUDGET = ObjectionCode("over_budget", "The force costs more than its budget.")
OVER_MISSILE_CAP = ObjectionCode("over_missile_cap", "The force spends too much on cruise missiles.")
TOO_FEW_OF_A_KIND = ObjectionCode(
    "too_few_of_a_kind", "The force spends too little on kinds that it must have."
)
TOO_MANY_MODELS = RefusalCode("too_many_models", "A game holds at most 2,000 models.")


class Minefields(FrozenModel):
    """OB-18: the minefields that a side buys: secret, shown to the enemy, or hostile to everyone."""

    secret: Count = 0
    shown: Count = 0
    hostile: Count = 0

    @property
    def number(self) -> int:
        return self.secret + self.shown + self.hostile

    def points(self, rules: Rulebook) -> int:
        """Prices them at the whole, a half and a third of a field, and rounds the total up."""
        return -(-rules.house.minefield_points * (6 * self.secret + 3 * self.shown + 2 * self.hostile) // 6)


def in_armour_units(points: int) -> str:
    """Writes points as a number of armour units, such as "12", "4½" or "⅓"."""
    whole, rest = divmod(points, ARMOUR_UNIT)
    return f"{whole or ('' if rest else 0)}{('', '⅙', '⅓', '½', '⅔', '⅚')[rest]}"


@dataclass(frozen=True, slots=True)
class ForceCost:
    """What a force costs and what is wrong with it. Its numbers are points, even for armour units."""

    points: int
    budget: int
    missile_points: int
    missile_cap: int
    has_extra_infantry: bool = False
    not_for_sale: tuple[str, ...] = ()
    uses_armour_units: bool = False
    short_by: int = 0
    short_of: tuple[str, ...] = ()

    def figure(self, points: int) -> str:
        """Writes a number of points in what the force is bought with."""
        return in_armour_units(points) if self.uses_armour_units else str(points)

    def amount(self, points: int) -> str:
        """Writes `figure` with its unit, as in "72 points" or "12 armour units"."""
        if not self.uses_armour_units:
            return counted(points, "point")
        return f"{in_armour_units(points)} armour unit{'' if 0 < points <= ARMOUR_UNIT else 's'}"

    def objections(self) -> Iterator[Objection]:
        if self.points > self.budget:
            message = f"The force costs {self.amount(self.points)}, of {self.figure(self.budget)}."
            yield OVER_BUDGET("OB-1" if self.uses_armour_units else "GZ-31", message)
        if self.short_by:
            message = f"Spend {self.amount(self.short_by)} more on these: {', '.join(self.short_of)}."
            yield TOO_FEW_OF_A_KIND("OB-11", message)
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
    if kind.arms_train and "train" not in (*side.given, *(model.kind for model in side.fixed)):
        return False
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


def price_force(
    rules: Rulebook,
    side: Side,
    force: Mapping[str, int],
    budget: int,
    uses_armour_units: bool = False,
    minefields: Minefields | None = None,
) -> ForceCost:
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
    most_guns = max((sum(kind.weapons.values()) for kind in rules.units.values() if kind.is_train), default=0)
    too_many = [
        f"more than {most_guns} guns on each half of a train"
        for kind, number in bought
        if kind.arms_train and number * sum(kind.weapons.values()) > most_guns
    ]
    mines, least = minefields or Minefields(), side.least_spend
    needed = least.kinds if least else ()
    spent = sum(rules.units[key].cost * n for key, n in force.items() if {*rules.words_for(key)} & {*needed})
    prices = ((kind.cost_in_armour_units if uses_armour_units else kind.cost) * n for kind, n in bought)
    barred_mines = ["minefields"] if mines.number and "mines" not in side.may_buy else []
    return ForceCost(
        points=sum(prices) + mines.points(rules),
        budget=budget,
        missile_points=sum(kind.missile_points * number for kind, number in bought),
        missile_cap=int(round(budget * side.missile_share, 9)),
        has_extra_infantry=any(kind.is_infantry for kind in barred),
        not_for_sale=(*(kind.name for kind in barred if not kind.is_infantry), *barred_mines, *too_many),
        uses_armour_units=uses_armour_units,
        short_by=max(0, min(least.points, budget) - spent) if least else 0,
        short_of=tuple(rules.units[key].name for key in needed),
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
                parts=dict.fromkeys(stats.weapons, 0) if stats.is_train else dict(stats.weapons),
                status="spent" if stats.arms_train else "active",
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
    """Adds a force's units to `others`, in the rulebook's order, with infantry in full groups.

    Each train is two units.
    """
    units, force = dict(others), normalize_force(rules, force)
    for kind, stats in rules.units.items():
        size, number = rules.most_squads(stats), force.get(kind, 0) * (2 if stats.is_train else 1)
        fresh = _new_units(rules, units, kind, side)
        for left, unit in zip(range(number, 0, -size), fresh, strict=False):
            units[unit.id] = _with_squads(unit, min(left, size))
    return with_trains_armed(rules, units)


@cache_per_state
def _train_kinds(rules: Rulebook) -> set[str]:
    return {key for key, kind in rules.units.items() if kind.is_train}


def with_trains_armed(rules: Rulebook, units: dict[str, Unit]) -> dict[str, Unit]:
    """OB-16: gives each train's halves the guns that their side has. Several trains share them out."""
    if _train_kinds(rules).isdisjoint([unit.kind for unit in units.values()]):
        return units
    halves: dict[str, list[Unit]] = {}
    for unit in units.values():
        if rules.units[unit.kind].is_train:
            halves.setdefault(unit.side, []).append(unit)
    armed = {}
    for side, own in halves.items():
        pairs = [each for each in units.values() if each.side == side and rules.units[each.kind].arms_train]
        for place, half in enumerate(own):
            guns = [rules.units[each.kind].weapons for each in pairs[place // 2 :: (len(own) + 1) // 2]]
            most = rules.units[half.kind].weapons
            parts = {part: min(most[part], sum(each.get(part, 0) for each in guns)) for part in most}
            if parts != half.parts:
                armed[half.id] = replace(half, parts=parts)
    return units | armed if armed else units


def fixed_units(rules: Rulebook, scenario: OgreScenario) -> dict[str, Unit]:
    """Makes the units that the scenario places, at their positions. They are numbered before all others."""
    by_kind: dict[str, list[tuple[Side, FixedUnit]]] = {}
    for side in scenario.sides:
        for model in side.fixed:
            by_kind.setdefault(_kind_id(rules, model.kind), []).append((side, model))
    units: dict[str, Unit] = {}
    loads: list[tuple[Unit, Mapping[str, int]]] = []
    for kind, models in by_kind.items():
        fresh = _new_units(rules, units, kind, "")
        for side, model in models:
            spots = (
                _train_spots(rules, scenario, side, model.at) if rules.units[kind].is_train else [model.at]
            )
            aboard = shared_out(rules.units, normalize_force(rules, model.aboard), len(spots))
            for at, load, unit in zip(spots, aboard, fresh, strict=False):
                units[unit.id] = replace(unit, side=side.id, at=at, speed=model.speed)
                loads += [(units[unit.id], load)] if load else []
    for carrier, riders in loads:
        for rider in list(create_units(rules, units, carrier.side, riders).values())[len(units) :]:
            units[rider.id] = replace(rider, at=carrier.at, rides=carrier.id)
    return units


def _train_spots(rules: Rulebook, scenario: OgreScenario, side: Side, at: Point) -> list[Point]:
    """Gives the places of a train's front and rear, on the rails nearest to where the scenario puts it."""
    rails = joined_rails([piece_shape(piece) for piece in scenario.board.terrain if piece.kind == "rail"])
    track, length = track_under(rails, scenario.board.bounds, at, INWARD[side.edge]), rules.trains.half_length
    front = max(length, track.along(at))
    return [track.point(front), track.point(front - length)]
