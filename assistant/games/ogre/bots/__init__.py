"""The bots that play a side. Solo games and forecasts ask the same bots for the same orders."""

from assistant.games.ogre.bots.next_order import BOTS, next_order, solo_order, unplaced_models
from assistant.games.ogre.bots.order import Bot, BotOrder

__all__ = ["BOTS", "Bot", "BotOrder", "next_order", "solo_order", "unplaced_models"]
