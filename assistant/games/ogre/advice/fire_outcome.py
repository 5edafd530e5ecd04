"""Builds the statistics, charts and notes about a monster under fire, for volleys and fire plans alike."""

from typing import Annotated, Any

from pydantic import Field

from assistant.engine.advice import Chart, Statistic, distribution_chart, move_chart
from assistant.games.ogre.advice.question import MonsterQuestion
from assistant.games.ogre.odds.target_monster import FireOutcome
from assistant.games.ogre.rules.monster import describe_order, healable_points
from assistant.games.ogre.rules.rulebook.stats import Terrain
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS
from assistant.games.ogre.rules.state import Monster, State

DEAD_COUNTS_NOTHING = "Drained is body and energy together. A dead monster counts as 0 body, energy and Move."


class GunsQuestion(MonsterQuestion):
    guns: tuple[Annotated[int, Field(ge=1, le=1000)], ...] = Field(
        (4, 4, 3, 6), min_length=1, max_length=MAX_MODELS
    )
    terrain: Terrain = "clear"


def may_heal_by_hand(state: State, monster: Monster) -> bool:
    """Tells whether the monster has no standing order, so that its player may still choose to heal."""
    return monster.order == "offer" and bool(monster.energy or state.species(monster).absorbs)


def healing_proviso(state: State, monster: Monster) -> str:
    """Returns a caveat such as "if he heals", for odds that depend on the monster's player choosing to."""
    if not may_heal_by_hand(state, monster):
        return ""
    return "if he heals first" if healable_points(state, monster) else "if he heals"


def standing_order_note(monster: Monster) -> str:
    return f"He follows his standing order: {describe_order(monster)}."


def drained_figure(after: FireOutcome, reserve: int) -> Statistic:
    return Statistic("Mean drained", round(reserve - after.mean_body - after.mean_energy, 12), "mean")


def mean_figures(after: FireOutcome) -> tuple[Statistic, ...]:
    body = Statistic("Mean body", after.mean_body, "mean")
    return body, Statistic("Mean energy", after.mean_energy, "mean")


def outcome_charts(after: FireOutcome) -> tuple[Chart, ...]:
    return (
        distribution_chart("Body afterwards", "body", after.body),
        distribution_chart("Energy afterwards", "energy", after.energy),
        move_chart(after.move),
    )


def outcome_data(after: FireOutcome) -> dict[str, Any]:
    spreads = {"body": after.body, "energy": after.energy, "move": after.move}
    return {"kill": after.kill, "mean_body": after.mean_body, "mean_energy": after.mean_energy} | {
        name: {str(figure): chance for figure, chance in spread.items()} for name, spread in spreads.items()
    }
