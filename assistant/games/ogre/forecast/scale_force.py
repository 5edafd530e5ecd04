"""Grows or shrinks a force to fit a budget."""

from collections.abc import Mapping
from fractions import Fraction

from assistant.games.ogre.rules.rulebook.stats import ARMOUR_UNIT, Rulebook
from assistant.games.ogre.rules.setup.choices import Choice, Setup
from assistant.games.ogre.rules.setup.forces import Minefields, may_buy, normalize_force, price_force
from assistant.games.ogre.rules.setup.lineup import build_lineup
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS, MAX_POINTS, OgreScenario, Side

# These are in points: the smallest step in a budget of armour units, and the largest such budget.
HALF_UNIT, MAX_IN_UNITS = ARMOUR_UNIT // 2, MAX_POINTS // ARMOUR_UNIT * ARMOUR_UNIT


def scale_force(
    rules: Rulebook,
    side: Side,
    budget: int,
    pattern: Mapping[str, int] | None = None,
    uses_armour_units: bool = False,
    minefields: Minefields | None = None,
) -> dict[str, int]:
    """Buys a legal force in the proportions of `pattern`, or of the ready-made one, keeping what is free.

    Models are bought one at a time, as the Sainte-Laguë method shares out seats, until no more can be. So a
    budget of just the pattern's cost buys the pattern. Minefields, and then any kinds that the side must
    have, are paid for first.
    """
    pattern = normalize_force(rules, side.force if pattern is None else pattern)
    free = {
        kind: min(number, side.free_squads * (kind == "infantry")) if rules.units[kind].cost else number
        for kind, number in pattern.items()
    }
    most = {
        kind: MAX_MODELS if may_buy(side, rules.units[kind]) else max(side.force.get(kind, 0), free[kind])
        for kind in pattern
    }
    gun_mounts = max(
        (sum(kind.weapons.values()) for kind in rules.units.values() if kind.is_train), default=0
    )
    for key in (key for key in pattern if rules.units[key].arms_train):
        most[key] = min(most[key], gun_mounts // max(1, sum(rules.units[key].weapons.values())))
    force = {kind: min(number, most[kind]) for kind, number in free.items()}
    paid = {kind: number - free[kind] for kind, number in pattern.items() if number > free[kind]}
    places = {kind: place for place, kind in enumerate(rules.units)}
    due = {kind: Fraction(1, 2 * number) for kind, number in paid.items()}
    empty = price_force(rules, side, {}, budget, uses_armour_units, minefields)
    points, missiles, owed = budget - empty.points, empty.missile_cap, empty.short_by
    needed = {
        kind for kind in paid if side.least_spend and {*rules.words_for(kind)} & {*side.least_spend.kinds}
    }
    while due and sum(force.values()) < MAX_MODELS:
        kind = min(due, key=lambda kind: (owed <= 0 or kind not in needed, due[kind], places[kind]))
        unit = rules.units[kind]
        cost = unit.cost_in_armour_units if uses_armour_units else unit.cost
        if cost <= points and unit.missile_points <= missiles and force[kind] < most[kind]:
            force[kind] += 1
            points, missiles = points - cost, missiles - unit.missile_points
            owed -= unit.cost * (kind in needed)
            due[kind] += Fraction(1, paid[kind])
        else:
            del due[kind]
    return {kind: force[kind] for kind in rules.units if force.get(kind)}


def scale_setup(scenario: OgreScenario, setup: Setup, side: str, budget: int) -> Setup:
    """Returns `setup` with that side's force scaled to the budget, which is in points.

    A side that buys with armour units still does, if the budget is a whole number of half units.
    """
    lineup = build_lineup(scenario, setup)
    choices: dict[str, Choice] = {entrant.side.id: entrant.choice for entrant in lineup.sides}
    bill = next(entrant.bill for entrant in lineup.sides if entrant.side.id == side)
    in_units, choice = (
        bill.uses_armour_units and not budget % HALF_UNIT and budget <= MAX_IN_UNITS,
        choices[side],
    )
    force = scale_force(lineup.rules, scenario.side(side), budget, choice.force, in_units, choice.minefields)
    amount = {
        "budget": None if in_units else budget,
        "armour_units": budget / ARMOUR_UNIT if in_units else None,
    }
    choices[side] = choice.model_copy(update={"force": force, **amount})
    return setup.model_copy(update={"sides": choices, "force": None, "budget": None, "armour_units": None})
