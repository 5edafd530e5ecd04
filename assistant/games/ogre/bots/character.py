"""Gives a monster, or the army that faces one, a character that lasts for one game."""

from dataclasses import dataclass

from assistant.engine.cache import cache_per_state
from assistant.games.ogre.rules.bot_variety import bot_random
from assistant.games.ogre.rules.solo import level_of
from assistant.games.ogre.rules.state import State

TOWN_FIRST_SHARE = 0.3


@dataclass(frozen=True, slots=True)
class Character:
    """How a side plays. `boldness` runs from 0 to 1, and `lean` from -1 (to its left) to 1 (to its right)."""

    is_easy: bool
    is_expert: bool
    boldness: float
    lean: float
    likes_towns: bool

    def between(self, careful: float, bold: float) -> float:
        return careful + (bold - careful) * self.boldness


@cache_per_state
def character_of(state: State, side: str) -> Character:
    level = level_of(state, side)
    return Character(
        is_easy=level == "easy",
        is_expert=level == "expert",
        boldness=bot_random(state, side, "boldness"),
        lean=2 * bot_random(state, side, "lean") - 1,
        likes_towns=bot_random(state, side, "towns") < TOWN_FIRST_SHARE,
    )
