"""Shows the tablet's orders in the Tally view, and selects the target and the guns that each one asks for."""

from dataclasses import dataclass
from typing import Any

from assistant.games.ogre.rules.automa.carry_out import command_for, guns_of, target_of
from assistant.games.ogre.rules.automa.record import Action, Order
from assistant.games.ogre.rules.automa.turns import SkipOrder, TabletTurn, tablet_turn
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.tally.alike import sets_of_alike
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.tally.conditions import headcount
from assistant.web.play.command_preview import command_json

Gesture = dict[str, Any]

_VERBS: dict[Action, str] = {
    "reinforce": "Bring on",
    "train_speed": "The train has run",
    "stomp": "Stomp",
    "overrun": "Overrun",
    "ram": "Ram",
    "leave": "Reached the edge",
    "fire": "Fire",
    "breathe": "Breathe",
    "launch": "Launch",
    "cut_rails": "Cut the rails",
}


@dataclass(frozen=True, slots=True)
class OrderRow:
    """An order in the list. `gesture` starts on it, and `pass_on` leaves it for the next."""

    number: int
    order: Order
    is_done: bool
    is_chosen: bool
    verb: str
    gesture: Gesture | None
    pass_on: tuple[str, Gesture]

    @property
    def has_counts_to_check(self) -> bool:
        """Whether the order has selected every gun of some kinds, though not all of them may be in range."""
        order = self.order
        return self.is_chosen and not (order.strength or order.uses) and sum(order.guns.values()) > 1


def _selection(turn: TabletTurn, number: int, last: dict[str, int] | None = None) -> dict[str, Any] | None:
    """Gives the draft's fields for an open order, or None if it leaves the players nothing to adjust."""
    state, order = turn.state, turn.orders[number - 1]
    if order.action == "fire":
        tally = {"side": state.side, "guns": guns_of(state, order, last)}
        return {
            "order": number,
            "target": target_of(state, order),
            "one_by_one": order.one_by_one,
            "tally": tally,
        }
    if order.action == "breathe":
        fields = {"monster": order.actors[0], "breath": order.strength}
        return {"order": number, "target": target_of(state, order), **fields}
    units = [state.units[key] for key in order.actors if key in state.units and state.is_on_board(key)]
    if order.action == "leave" and order.is_optional and units[1:]:
        units = [unit for unit in units if state.phase == "move" or state.kind(unit).second_move]
        counts = {each[0].id: headcount(each) for each in sets_of_alike(state, units) if each[0].is_ready}
        return {"order": number, "tally": {"side": state.side, "mode": "move", "units": counts}}
    return None


def _gesture(turn: TabletTurn, number: int) -> Gesture | None:
    if (command := command_for(turn, number)) is None:
        return None
    fields = _selection(turn, number)
    return {"clear": True, "set": fields} if fields else {"do": command_json(command)}


def order_rows(turn: TabletTurn, draft: Draft) -> list[OrderRow]:
    rows = []
    for number, order in enumerate(turn.orders, 1):
        following = turn.next_order and _gesture(turn, turn.next_order)
        is_attack = following and "set" in following
        pass_on: tuple[str, Gesture] = ("Done", following if following and is_attack else {"clear": True})
        if turn.is_owed(order):
            pass_on = "Skip", {"do": command_json(SkipOrder(order=number))}
        verb, is_chosen = _VERBS[order.action] if order.action else "", draft.order == number
        is_done = turn.is_done(order) and not is_chosen
        rows.append(OrderRow(number, order, is_done, is_chosen, verb, _gesture(turn, number), pass_on))
    return rows


def with_next_attack(draft: Draft, state: State) -> Draft:
    """Selects the tablet's next order, if that is an attack and no order is still selected."""
    turn = tablet_turn(state)
    if not (turn and turn.next_order) or state.overrun or state.flight:
        return draft
    fields = _selection(turn, turn.next_order)
    return draft.cleared().with_changes(**fields).in_moment_of(state) if fields else draft


def after_ordered_attack(before: Draft, kept: Draft, state: State) -> Draft:
    """Stays on an order while it has attacks left, and then selects the next. `kept` is the usual draft."""
    turn, number = tablet_turn(state), before.order
    if not (turn and number and number <= len(turn.orders)):
        return kept
    order = turn.orders[number - 1]
    if before.one_by_one and kept.tally.guns:
        return kept.with_changes(order=number)
    fields = turn.is_open(order) and not order.one_by_one and _selection(turn, number, before.tally.guns)
    if not fields:
        return with_next_attack(kept.cleared(), state)
    if kept.target and not any(kept.target in unit.ap_targets for unit in state.units.values()):
        fields |= {"target": kept.target, "tally": {**fields.get("tally", {}), "squads": kept.tally.squads}}
    return kept.with_changes(**fields)
