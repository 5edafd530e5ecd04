"""The tablet as a player. Solo games and forecasts ask the same bots for the same orders."""

from assistant.games.ogre.bots.next_order import MINDS, next_order, solo_order, unplaced
from assistant.games.ogre.bots.order import Bot, Order

__all__ = ["MINDS", "Bot", "Order", "next_order", "solo_order", "unplaced"]
