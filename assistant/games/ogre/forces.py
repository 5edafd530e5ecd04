"""Buying a force and naming its units (OG-13, GZ-31)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count

from assistant.engine.objections import Objection, Refusal
from assistant.engine.words import listed
from assistant.games.ogre.commands import MOST_MODELS
from assistant.games.ogre.rulebook import Rulebook
from assistant.games.ogre.scenario import Side
from assistant.games.ogre.state import Unit


@dataclass(frozen=True, slots=True)
class Bill:
    points: int
    budget: int
    missile_points: int
    missile_cap: int
    extra_squads: int
    not_for_sale: tuple[str, ...] = ()

    def objections(self) -> Iterator[Objection]:
        if self.points > self.budget:
            yield Objection(
                "over_budget", "GZ-31", f"The force costs {self.points} points, of {self.budget}."
            )
        if self.missile_points > self.missile_cap:
            message = f"Cruise missiles cost {self.missile_points} points, and the cap is {self.missile_cap}."
            yield Objection("over_missile_cap", "GZ-31", message)
        if self.extra_squads:
            yield Objection("extra_infantry", "GZ-31", "Points buy more infantry only if the players agree.")
        if self.not_for_sale:
            yield Objection("not_for_sale", "GZ-31", f"Not for sale: {listed(self.not_for_sale)}.")


def bill_for(rules: Rulebook, side: Side, force: Mapping[str, int], budget: int) -> Bill:
    """`force` counts models by kind, and infantry by squad. The side's own squads are free."""
    if unknown := force.keys() - rules.units.keys():
        raise Refusal("unknown_id", f"There is no kind of unit “{min(unknown)}”.")
    if sum(force.values()) > MOST_MODELS:
        raise Refusal("too_many_models", f"A force holds at most {MOST_MODELS} models.")
    bought = {**force, "infantry": max(0, force.get("infantry", 0) - side.free_squads)}
    return Bill(
        points=sum(rules.units[kind].cost * number for kind, number in bought.items()),
        budget=budget,
        missile_points=sum(rules.units[kind].missile_points * number for kind, number in bought.items()),
        missile_cap=int(budget * side.missile_share),
        extra_squads=bought["infantry"],
        not_for_sale=tuple(
            rules.units[kind].name
            for kind, number in force.items()
            if not rules.units[kind].is_for_sale and number > side.force.get(kind, 0)
        ),
    )


def new_unit(rules: Rulebook, others: Mapping[str, Unit], kind: str, side: str, squads: int = 1) -> Unit:
    """A unit with the first number that no other has, in its id or its label."""
    figures = rules.units[kind]
    labels = {unit.label for unit in others.values()}
    number = next(n for n in count(1) if f"{kind}-{n}" not in others and f"{figures.prefix}{n}" not in labels)
    label = f"{figures.prefix}{number}"
    return Unit(
        f"{kind}-{number}",
        kind,
        side,
        label,
        squads,
        has_missile=figures.missile_points > 0,
        structure_points=figures.structure_points,
        treads=figures.treads,
        parts={part: count * squads for part, count in figures.weapons.items()},
        stored=figures.stored,
    )


def muster(
    rules: Rulebook, others: Mapping[str, Unit], side: str, force: Mapping[str, int]
) -> dict[str, Unit]:
    """`others` and this force, in the rulebook's order, with infantry in full groups."""
    units = dict(others)
    for kind, figures in rules.units.items():
        size = rules.group_squads if figures.is_infantry else 1
        for left in range(force.get(kind, 0), 0, -size):
            unit = new_unit(rules, units, kind, side, min(left, size))
            units[unit.id] = unit
    return units
