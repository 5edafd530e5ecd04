"""Brings on the reinforcements that a bot's side may choose to have."""

import math

from assistant.games.ogre.bots import jobs
from assistant.games.ogre.bots.order import BotOrder
from assistant.games.ogre.rules.setup import reserves
from assistant.games.ogre.rules.setup.reinforce import Reinforce, reinforce_objections
from assistant.games.ogre.rules.state import State
from assistant.geometry.plane import Point, rounded


def bring_on(state: State, side: str) -> BotOrder | None:
    """Orders in all that is waiting, so that it moves with the army."""
    if not state.reserves or state.phase != "move":
        return None
    for number, reserve in reserves.available_to(state, side).items():
        at = _block_in_the_way(state, side) if reserve.plan.enters == "town" else None
        command = Reinforce(reserve=number, at=at)
        if not any(reinforce_objections(state, command)):
            why = "They bar the enemy’s way." if at else "They do no good while they wait."
            return BotOrder(side, command, why)
    return None


def _block_in_the_way(state: State, side: str) -> Point | None:
    """Picks the standing town block nearest to where the enemies who are passing through will be next."""
    stops = [stop for foe in state.enemies_of(side) for stop in jobs.expected_route(state, foe.id)]
    blocks = [block.centre for block in state.ground.town.values() if state.is_on_board(block.id)]
    if not (stops and blocks):
        return None
    return rounded(max(blocks, key=lambda at: sum(1 / (2 + math.dist(at, stop)) ** 2 for stop in stops)))
