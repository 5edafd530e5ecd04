"""Grows or shrinks a force to fit a budget."""

import heapq
from collections.abc import Mapping
from fractions import Fraction

from assistant.engine.steps import Step
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.games.ogre.rules.setup.forces import may_buy, normalize_force, price_force
from assistant.games.ogre.rules.setup.new_game import Choice, Setup, build_lineup, start_game
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS, OgreScenario, Side
from assistant.games.ogre.rules.state import State


def scale_force(
    rules: Rulebook, side: Side, budget: int, pattern: Mapping[str, int] | None = None
) -> dict[str, int]:
    """Buys a legal force in the proportions of `pattern`, or of the ready-made one, keeping what is free.

    Models are bought one at a time, as the Sainte-Laguë method shares out seats, until no more can be. So a
    budget of just the pattern's cost buys the pattern.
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
    force = {kind: min(number, most[kind]) for kind, number in free.items()}
    paid = {kind: number - free[kind] for kind, number in pattern.items() if number > free[kind]}
    places = {kind: place for place, kind in enumerate(rules.units)}
    queue = sorted((Fraction(1, 2 * number), places[kind], kind) for kind, number in paid.items())
    points, missiles = budget, price_force(rules, side, {}, budget).missile_cap
    while queue and sum(force.values()) < MAX_MODELS:
        due, place, kind = heapq.heappop(queue)
        unit = rules.units[kind]
        if unit.cost <= points and unit.missile_points <= missiles and force[kind] < most[kind]:
            force[kind] += 1
            points, missiles = points - unit.cost, missiles - unit.missile_points
            heapq.heappush(queue, (due + Fraction(1, paid[kind]), place, kind))
    return {kind: force[kind] for kind in rules.units if force.get(kind)}


def scale_setup(scenario: OgreScenario, setup: Setup, side: str, budget: int) -> Setup:
    """Returns `setup` with that side's force scaled to the budget."""
    lineup = build_lineup(scenario, setup)
    choices: dict[str, Choice] = {entrant.side.id: entrant.choice for entrant in lineup.sides}
    force = scale_force(lineup.rules, scenario.side(side), budget, choices[side].force)
    choices[side] = choices[side].model_copy(update={"force": force, "budget": budget})
    return setup.model_copy(update={"sides": choices, "force": None, "budget": None})


def opening_state(scenario: OgreScenario, setup: Setup | None = None) -> State:
    """Starts a game with the forces deployed automatically. A force may be over its budget."""
    ready = (setup or Setup()).model_copy(update={"deployment": None, "tracking": "map", "anyway": True})
    return start_game(scenario, ready, Step())
