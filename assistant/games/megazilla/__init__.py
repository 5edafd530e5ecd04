"""Megazilla: a monster crosses Tokyo by secret orders, and the JDF guesses where it will surface."""

from assistant.engine.game_info import GameInfo

INFO = GameInfo(
    __name__,
    id="megazilla",
    title="Megazilla",
    tagline="A monster moves by sealed orders, and the army fires blind. For two phones, or one tablet.",
)
