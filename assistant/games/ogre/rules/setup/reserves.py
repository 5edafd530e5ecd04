"""Tells which of a side's reinforcements are still to come, and which it may or must bring on now."""

from collections import Counter

from assistant.games.ogre.rules.state import Reserve, State


def is_available(state: State, reserve: Reserve) -> bool:
    """Tells whether a reserve has anything to give in this turn."""
    plan = reserve.plan
    if reserve.is_spent or state.turn < plan.turn:
        return False
    return plan.is_finite or reserve.last_turn != state.turn


def available_to(state: State, side: str) -> dict[int, Reserve]:
    """Gives the reserves that a side can draw on in this turn, by their numbers."""
    numbered = enumerate(state.reserves)
    return {number: each for number, each in numbered if each.side == side and is_available(state, each)}


def first_due(state: State) -> int | None:
    """Gives the number of the first reserve that the side in play must bring on or roll for, if any."""
    reserves = available_to(state, state.side).items()
    return next((number for number, each in reserves if each.plan.is_due_by_itself), None)


def yet_to_come(state: State, side: str) -> Counter[str]:
    """Counts by kind the units that a side is sure to get. Those that depend on a roll or repeat are not."""
    waiting = (each.waiting for each in state.reserves if each.side == side and each.plan.is_finite)
    return sum(map(Counter, waiting), Counter())
