"""Starts the tablet's turn in Tally and heals its monsters, which needs nothing done on the table."""

from dataclasses import replace

from assistant.engine.steps import Step
from assistant.games.ogre.rules import monster as healing
from assistant.games.ogre.rules.ogre_status import attack_strength
from assistant.games.ogre.rules.state import Monster, State


def plays_by_kind(state: State, side: str) -> bool:
    """Tells whether the tablet plays a side with no positions to go by."""
    return side in state.bots and state.tracking != "map"


def with_standing_orders(state: State, step: Step) -> State:
    """Gives a standing order to each of the tablet's monsters that would otherwise wait to be healed."""
    for monster in state.monsters.values():
        if plays_by_kind(state, monster.side) and monster.order == "offer":
            keep = _body_to_keep(state, monster)
            monster = replace(monster, order="keep", keep_body=keep, is_offered_healing=False)
            state = healing.follow_heal_order(state.with_model(monster), monster.id, step)
    return state


def _body_to_keep(state: State, monster: Monster) -> int:
    """An expert keeps his whole Move and outlasts any one attack, and saves the rest as energy."""
    species, level = state.species(monster), state.bots[monster.side]
    if level != "expert":
        return max(1, species.body * 2 // 3) if level == "easy" else species.body
    foes = [unit for unit in state.units.values() if not state.are_allies(unit.side, monster.side)]
    worst = sum(attack_strength(state.rules, unit) for unit in foes if unit.is_active)
    return min(species.body, max(species.body - species.body_per_inch, worst) + 1)


def start_turn(state: State, step: Step) -> State:
    """Starts a side's turn in a solo game. A dumb monster heals all that he can (GZ-29).

    If the turn's number was put back, the orders that were given under that number are forgotten.
    """
    if (last := state.automa.get(state.side)) and last.turn >= state.turn:
        state = replace(
            state, automa={side: each for side, each in state.automa.items() if side != state.side}
        )
    state = with_standing_orders(state, step)
    if plays_by_kind(state, state.side) and state.bots[state.side] == "dumb":
        for monster in state.monsters_of(state.side):
            if points := healing.healable_points(state, monster):
                healed = healing.spend_energy(replace(monster, body=monster.body + points), points, "healing")
                state = healing.update_monster(state, healed, step, "GZ-29")
    return state
