"""Builds the statistics, charts and notes about a monster under fire, for volleys and fire plans alike."""

from typing import Any

from pydantic import Field

from assistant.engine.advice import Chart, Statistic, distribution_chart, move_chart
from assistant.games.ogre.advice.guns import GunOrStrength
from assistant.games.ogre.advice.question import MonsterQuestion
from assistant.games.ogre.odds.target_monster import FireOutcome, TargetMonster
from assistant.games.ogre.rules.monster import describe_order, healable_points
from assistant.games.ogre.rules.rulebook.stats import Terrain
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS
from assistant.games.ogre.rules.state import Monster, State

DEAD_COUNTS_NOTHING = "If he dies, he counts as having no body, energy or Move left."


class GunsQuestion(MonsterQuestion):
    guns: tuple[GunOrStrength, ...] = Field(
        ("heavy-tank", "heavy-tank", "missile-tank", "howitzer"), min_length=1, max_length=MAX_MODELS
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


def kill_figure(after: FireOutcome) -> Statistic:
    return Statistic("Chance to kill him", after.kill)


def loss_figure(after: FireOutcome, reserve: int, what: str = "body and energy") -> Statistic:
    """Gives the average loss of a monster whose body and energy came to `reserve`."""
    loss = round(reserve - after.mean_body - after.mean_energy, 12)
    return Statistic(f"{what.capitalize()} he loses, on average", loss, "mean")


def mean_figures(after: FireOutcome) -> tuple[Statistic, ...]:
    body = Statistic("Body left, on average", after.mean_body, "mean")
    return body, Statistic("Energy left, on average", after.mean_energy, "mean")


def outcome_charts(after: FireOutcome) -> tuple[Chart, ...]:
    return (
        distribution_chart("Body afterwards", "body", after.body),
        distribution_chart("Energy afterwards", "energy", after.energy),
        move_chart(after.move),
    )


def massing_helps(victim: TargetMonster) -> bool:
    """Tells whether an attack of the monster's massed strength is likelier to hit him than a weaker one."""
    massed = victim.species.massed_strength
    return massed > 1 and victim.hit_chance(massed) > victim.hit_chance(massed - 1)


def outcome_data(after: FireOutcome) -> dict[str, Any]:
    spreads = {"body": after.body, "energy": after.energy, "move": after.move}
    return {"kill": after.kill, "mean_body": after.mean_body, "mean_energy": after.mean_energy} | {
        name: {str(figure): chance for figure, chance in spread.items()} for name, spread in spreads.items()
    }
