"""Turns one of the tablet's orders into its next target, its guns and its command."""

from collections.abc import Mapping

from assistant.engine.models import FrozenModel
from assistant.games.ogre.rules.automa.army_fire import batteries
from assistant.games.ogre.rules.automa.record import Order
from assistant.games.ogre.rules.automa.targets import kin_of, left_to_stomp
from assistant.games.ogre.rules.automa.turns import TabletTurn
from assistant.games.ogre.rules.combat.breath import Breathe
from assistant.games.ogre.rules.combat.cruise_missiles import Launch
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.combat.overrun import StartOverrun
from assistant.games.ogre.rules.combat.ramming import Ram
from assistant.games.ogre.rules.combat.stomp import Stomp
from assistant.games.ogre.rules.combat.train_wrecks import CutRails
from assistant.games.ogre.rules.movement.leave_board import Leave
from assistant.games.ogre.rules.movement.train_speed import SetSpeed
from assistant.games.ogre.rules.setup.reinforce import Reinforce
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.tally.move_on import MoveOn, PlayPhase, as_moved_on


def target_of(state: State, order: Order) -> str:
    """Gives what an open order aims at next. Antipersonnel guns pass over those that they have fired at."""
    kin = kin_of(state, order.target)
    shot = {target for unit in state.units.values() for target in unit.ap_targets}
    return next((each for each in kin if each not in shot), kin[0])


def guns_of(state: State, order: Order, last: Mapping[str, int] | None = None) -> dict[str, int]:
    """Counts the guns for an order's next attack: the same as for the `last`, or else just enough."""
    ready = [each for each in batteries(state, state.side) if each.kind in order.guns]
    left = {each.kind: min(each.count, order.guns[each.kind]) for each in ready}
    if not order.strength:
        return left
    if last and all(left.get(kind, 0) >= count for kind, count in last.items()):
        return dict(last)
    team, short = dict[str, int](), float(order.strength)
    while short > 0 and (able := [each for each in ready if left[each.kind] > team.get(each.kind, 0)]):
        best = min(able, key=lambda each: (abs(each.each - short), -each.each))
        if state.kind(best.gun.unit).fires_alone and not team:
            ready = [each for each in ready if each.gun.unit is best.gun.unit]
        else:
            ready = [
                each
                for each in ready
                if each.gun.unit is best.gun.unit or not state.kind(each.gun.unit).fires_alone
            ]
        team[best.kind], short = team.get(best.kind, 0) + 1, short - best.each
    return team


def _action(state: State, order: Order) -> FrozenModel:
    actor = order.actors[0] if order.actors else ""
    match order.action:
        case "reinforce":
            return Reinforce(side=state.side)
        case "train_speed":
            return SetSpeed(train=actor, speed=order.speed)
        case "cut_rails":
            return CutRails(unit=kin_of(state, actor)[0])
        case "stomp":
            place, stomps = next(iter(left_to_stomp(state, order).items()))
            return Stomp(monster=actor, targets=(place,) * stomps)
        case "leave":
            models = [each for each in order.actors if state.has(each) and state.is_on_board(each)]
            return Leave.model_validate({"models": models or kin_of(state, actor), "edge": order.target})
    target = target_of(state, order)
    match order.action:
        case "overrun":
            return StartOverrun(movers=order.actors, holders=(target,))
        case "ram":
            return Ram(rammer=actor, target=target)
        case "breathe":
            return Breathe(monster=actor, target=target, strength=order.strength)
        case "launch":
            return Launch(launcher=actor, ranges={target: state.rules.blast.rings[0]})
    return Fire(kinds=guns_of(state, order), target=target, one_by_one=order.one_by_one)


def command_for(turn: TabletTurn, number: int) -> MoveOn | None:
    """Gives the command that carries out an order as it was given, or None if it is not open."""
    state, order = turn.state, turn.orders[number - 1]
    if not turn.is_open(order):
        return None
    phase: PlayPhase = "second_move" if order.stage == "move" and state.phase != "move" else order.stage
    return as_moved_on(MoveOn(side=state.side, phase=phase, order=number), _action(state, order))
