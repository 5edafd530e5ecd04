"""Chooses legal commands at random."""

from assistant.games.rockets.rules import paths, targets, transport
from assistant.games.rockets.rules.stats import ENEMY


def some(dice, things, most=3):
    things = list(things)
    return dice.sample(things, dice.randint(1, min(most, len(things))))


def offered(state, dice):
    """Chooses a command from those that the screen would offer."""
    if state.phase == "attack":
        shots = targets.shots_in(state)
        if not shots:
            return "next_phase", {}
        undeclared = [unit for unit in shots if state.rules.declare_all_first and not state.units[unit].aim]
        target = dice.choice(shots[dice.choice(undeclared or list(shots))])
        able = [u for u in targets.all_that_can_hit(state, target) if not undeclared or u in undeclared]
        return "declare" if undeclared else "attack", {"attackers": able, "target": target}
    unit = dice.choice(state.force(state.side))
    if unit.rides and (landings := transport.landings_for(state, (unit.id,))):
        return "set_down", {"units": [unit.id], "at": dice.choice(landings)}
    if carriers := transport.carriers_for(state, (unit.id,)):
        return "board", {"units": [unit.id], "carrier": dice.choice(carriers).id}
    party = some(dice, state.stack(unit.at))
    stops = [block for block in paths.stops_for(state, party) if block != unit.at]
    if stops and dice.random() < 0.8:
        return "move", {"units": [each.id for each in party], "to": dice.choice(stops)}
    if dice.random() < 0.5:
        return "next_phase", {}
    goal = dice.choice(state.leaders(ENEMY[state.side])).at
    return "march", {"units": [each.id for each in state.force(state.side)], "toward": goal}
