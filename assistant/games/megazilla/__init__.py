"""Megazilla: a monster crosses Tokyo by secret orders, hunted by the Japanese Defense Force (JDF)."""

from assistant.engine.game_info import GameInfo

INFO = GameInfo(
    __name__,
    id="megazilla",
    title="Megazilla",
    tagline="A monster moves by sealed orders, and the army fires blind. For two phones, or one tablet.",
)
