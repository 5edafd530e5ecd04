"""Puts the tablet's turn together from its plans, and has the commands that answer it and skip an order."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import StringConstraints

from assistant.engine.cache import cache_per_state
from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.formatting import listed
from assistant.engine.models import FrozenModel
from assistant.engine.objections import RefusalCode
from assistant.engine.steps import Step
from assistant.engine.text import say
from assistant.games.ogre.rules import solo
from assistant.games.ogre.rules.automa import army_fire, army_moves, monster_orders
from assistant.games.ogre.rules.automa.planner import Plan, Planner, Question, settle
from assistant.games.ogre.rules.automa.record import Order, Stage, TurnRecord
from assistant.games.ogre.rules.automa.targets import kin_of, left_to_stomp
from assistant.games.ogre.rules.automa.upkeep import plays_by_kind
from assistant.games.ogre.rules.command_fields import Positive
from assistant.games.ogre.rules.state import Monster, State

NOT_ASKED = RefusalCode("not_asked", "The tablet is not asking that, or does not offer that answer.")
NO_ORDER = RefusalCode("no_order", "The tablet has given no order with that number.")

Key = Annotated[str, StringConstraints(min_length=1, max_length=200)]


@dataclass(frozen=True, slots=True)
class TabletTurn:
    """The tablet's turn as it stands: the orders so far, and any question or berserk roll that is next."""

    state: State
    record: TurnRecord
    question: Question | None = None
    provoked: Monster | None = None

    @property
    def orders(self) -> tuple[Order, ...]:
        return self.record.orders

    def is_open(self, order: Order) -> bool:
        """Tells whether an order still has something that could be entered."""
        state = self.state
        if order.action is None or order.is_skipped:
            return False
        if order.action == "leave":
            is_late = state.phase != "move" and not any(map(self._has_second_move, order.actors))
            return not is_late and any(kin_of(state, actor) for actor in order.actors)
        if state.phase not in ("move", order.stage) or (order.uses >= order.times and not order.one_by_one):
            return False
        if order.action == "fire" and not order.guns.keys() & {
            each.kind for each in army_fire.batteries(state, state.side)
        }:
            return False
        if order.action == "breathe" and not any(
            each.id in order.actors and each.energy >= order.strength for each in state.monsters.values()
        ):
            return False
        if not all(kin_of(state, thing) for thing in (*order.actors, order.target) if thing):
            return False
        return order.action != "stomp" or bool(left_to_stomp(state, order))

    def _has_second_move(self, actor: str) -> bool:
        return actor in self.state.units and self.state.kind(self.state.units[actor]).second_move > 0

    def is_owed(self, order: Order) -> bool:
        """Tells whether the turn is waiting for an order."""
        is_begun = order.uses >= (order.times if order.action == "reinforce" else 1)
        return self.is_open(order) and not (order.is_optional or is_begun)

    def is_done(self, order: Order) -> bool:
        """Tells whether nothing is left of an order. A second move lasts until the turn ends."""
        if order.has_second_move:
            return False
        if order.action and not order.is_optional:
            return not self.is_owed(order)
        return bool(order.uses) or (
            order.stage == "move" and self.state.phase != "move" and not self.is_open(order)
        )

    @property
    def next_order(self) -> int | None:
        """The number, from 1, of the first order that the turn is waiting for."""
        return next((number for number, order in enumerate(self.orders, 1) if self.is_owed(order)), None)

    @property
    def is_moving(self) -> bool:
        """Whether there are orders to move that the players may not have carried out yet."""
        return self.state.phase == "move" and not all(map(self.is_done, self.orders))

    @property
    def is_finished(self) -> bool:
        return not (self.question or self.provoked or self.next_order)


def _moves(plan: Planner) -> Iterator[Order]:
    for monster in plan.state.monsters_of(plan.side):
        for order in monster_orders.move(plan, monster):
            yield replace(order, actors=(monster.id,))
    yield from army_moves.move(plan)


def _fire(plan: Planner) -> Iterator[Order]:
    for monster in plan.state.monsters_of(plan.side):
        yield from monster_orders.breathe(plan, monster)
    yield from army_fire.fire(plan)


_PLANS: dict[Stage, Plan] = {"move": _moves, "fire": _fire}


def _record_of(state: State) -> TurnRecord:
    """Gives this turn's record. A new one recalls where the monsters stopped to stomp."""
    last = state.automa.get(state.side)
    if last and last.turn == state.turn:
        return last
    if not last or last.turn != state.turn - 1:
        return TurnRecord(state.turn)
    stomped = (order for order in last.orders if order.action == "stomp" and order.uses)
    return TurnRecord(
        state.turn, stomped=tuple((actor, order.target) for order in stomped for actor in order.actors)
    )


@cache_per_state
def tablet_turn(state: State) -> TabletTurn | None:
    """Gives the turn of the side in play, if the tablet plays it with no positions and it is under way."""
    if not plays_by_kind(state, state.side) or state.ending or state.phase in ("setup", "recovery"):
        return None
    record = _record_of(state)
    for stage, plan in _PLANS.items():
        turn = TabletTurn(state, record)
        if stage in record.settled or state.phase not in ("move", stage):
            continue
        if state.overrun or state.flight or turn.next_order:
            return turn
        if state.bots[state.side] == "dumb" and stage == "move":
            due = (each for each in state.monsters_of(state.side) if solo.needs_berserk_roll(state, each))
            if provoked := next(due, None):
                return replace(turn, provoked=provoked)
        if isinstance(found := settle(plan, state, stage, record), Question):
            return replace(turn, question=found)
        record = replace(record, settled=(*record.settled, stage), orders=(*record.orders, *found))
    return TabletTurn(state, record)


def _with_record(state: State, record: TurnRecord) -> State:
    return replace(state, automa={**state.automa, state.side: record})


def with_orders_kept(state: State) -> State:
    """Stores the orders that have been given, so that carrying them out cannot change them."""
    turn = tablet_turn(state)
    return _with_record(state, turn.record) if turn else state


def with_order_changed(state: State, number: int, *, is_skipped: bool = False) -> State:
    """Counts one more use of an order, or marks it as skipped."""
    turn = tablet_turn(state)
    if turn is None or number > len(turn.orders):
        raise NO_ORDER(f"The tablet has given no order {number} in this turn.")
    orders = list(turn.orders)
    order = orders[number - 1]
    if is_skipped and order.is_skipped:
        raise NO_CHANGE("That order is skipped already.")
    orders[number - 1] = replace(order, is_skipped=is_skipped, uses=order.uses + (not is_skipped))
    return _with_record(state, replace(turn.record, orders=tuple(orders)))


class AnswerTablet(FrozenModel):
    """Answers the tablet's question in a solo game with no positions, by the ids in the state's `automa`."""

    type: Literal["answer"] = "answer"
    question: Key
    answer: Key


@rule_for(AnswerTablet)
def answer_tablet(state: State, command: AnswerTablet, step: Step) -> State:
    turn = tablet_turn(state)
    if not (turn and (question := turn.question)):
        raise NOT_ASKED("The tablet is asking nothing now.")
    if command.question != question.id:
        raise NOT_ASKED(say("The tablet is asking “{}”: {}", question.id, question.text))
    if command.answer not in question.answers:
        raise NOT_ASKED(f"The answers are {listed(f'“{key}”' for key in question.answers)}.")
    step.log("answer", say("{} {}.", question.text, question.answers[command.answer]), "GZ-36", state.side)
    answers = {**turn.record.answers, question.id: command.answer}
    return with_orders_kept(_with_record(state, replace(turn.record, answers=answers)))


class SkipOrder(FrozenModel):
    """Passes over one of the tablet's orders in a solo game with no positions. They count from 1."""

    type: Literal["skip_order"] = "skip_order"
    order: Positive


@rule_for(SkipOrder)
def skip_order(state: State, command: SkipOrder, step: Step) -> State:
    state = with_order_changed(state, command.order, is_skipped=True)
    text = state.automa[state.side].orders[command.order - 1].text
    step.log("skip_order", say("Skipped: {}", text), "GZ-36", state.side)
    return state
