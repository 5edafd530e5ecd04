"""The tablet as a player. Solo games and forecasts ask the same bots for the same orders."""

from assistant.games.ogre.bots.order import Bot, Order
from assistant.games.ogre.bots.play import MINDS, next_order, solo_order, unplaced

__all__ = ["MINDS", "Bot", "Order", "next_order", "solo_order", "unplaced"]
