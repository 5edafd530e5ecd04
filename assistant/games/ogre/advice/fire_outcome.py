"""What fire leaves of a monster, in words: the part that a volley and a plan share."""

from typing import Annotated, Any

from pydantic import Field

from assistant.engine.advice import Chart, Figure, distribution, distribution_of_move
from assistant.games.ogre.advice.question import MonsterQuestion
from assistant.games.ogre.odds.target_monster import Aftermath
from assistant.games.ogre.rules.monster import describe_order, healable
from assistant.games.ogre.rules.rulebook.figures import Terrain
from assistant.games.ogre.rules.setup.scenario import MOST_MODELS
from assistant.games.ogre.rules.state import Monster, State

DEAD_COUNTS_NOTHING = "Drained is body and energy together. A dead monster counts as 0 body, energy and Move."


class GunsQuestion(MonsterQuestion):
    guns: tuple[Annotated[int, Field(ge=1, le=1000)], ...] = Field(
        (4, 4, 3, 6), min_length=1, max_length=MOST_MODELS
    )
    terrain: Terrain = "clear"


def may_heal_by_hand(state: State, monster: Monster) -> bool:
    """Whether he has no standing order, and has energy or would gain some from a hit."""
    return monster.order == "offer" and bool(monster.energy or state.species(monster).absorbs)


def if_he_heals(state: State, monster: Monster) -> str:
    """The proviso for figures that count on healing which is still his to choose."""
    if not may_heal_by_hand(state, monster):
        return ""
    return "if he heals first" if healable(state, monster) else "if he heals"


def order_followed(monster: Monster) -> str:
    return f"He follows his standing order: {describe_order(monster)}."


def drained(after: Aftermath, reserve: int) -> Figure:
    return Figure("Mean drained", round(reserve - after.mean_body - after.mean_energy, 12), "mean")


def mean_figures(after: Aftermath) -> tuple[Figure, ...]:
    return Figure("Mean body", after.mean_body, "mean"), Figure("Mean energy", after.mean_energy, "mean")


def charts_of(after: Aftermath) -> tuple[Chart, ...]:
    return (
        distribution("Body afterwards", "body", after.body),
        distribution("Energy afterwards", "energy", after.energy),
        distribution_of_move(after.move),
    )


def data_of(after: Aftermath) -> dict[str, Any]:
    spreads = {"body": after.body, "energy": after.energy, "move": after.move}
    return {"kill": after.kill, "mean_body": after.mean_body, "mean_energy": after.mean_energy} | {
        name: {str(figure): chance for figure, chance in spread.items()} for name, spread in spreads.items()
    }
