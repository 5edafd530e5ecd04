"""Sets a figure by how bold a side is in this game."""

from assistant.engine.cache import cache_per_state
from assistant.games.ogre.rules.bot_variety import bot_random
from assistant.games.ogre.rules.state import State


@cache_per_state
def by_boldness(state: State, side: str, figures: tuple[float, float]) -> float:
    """Picks a value between the figure for the most careful side and that for the boldest."""
    careful, bold = figures
    return bold + (careful - bold) * bot_random(state, side, "caution")
