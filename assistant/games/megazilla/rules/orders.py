"""MZ-11, MZ-12, MZ-19: the monster's healing, and sealing and revealing its secret move (its order)."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field

from assistant.engine.commands import rule_for
from assistant.engine.formatting import counted
from assistant.engine.map_scenario import Block
from assistant.engine.objections import Objection, RefusalCode
from assistant.engine.steps import Step
from assistant.games.megazilla.rules.command_bases import MAX_NAMED, CardPlay, Copies, MonsterCommand
from assistant.games.megazilla.rules.phases import phase_objections, require_phase
from assistant.games.megazilla.rules.pieces import CARDS, TRIPLE, in_words, played_name
from assistant.games.megazilla.rules.state import Order, State

BAD_ORDER = RefusalCode("bad_order", "The path is too long or broken, or a Domino Effect has no Megahustle.")

HEALS = 3


class Regenerate(CardPlay, MonsterCommand):
    """Plays Regeneration to heal the monster."""

    type: Literal["regenerate"] = "regenerate"


def regenerate_objections(state: State, command: Regenerate) -> Iterator[Objection]:
    state.require_cards(command.cards_with("regeneration"))
    yield from phase_objections(state, "orders")


@rule_for(Regenerate, regenerate_objections)
def regenerate(state: State, command: Regenerate, step: Step) -> State:
    before = state.monster.damage
    state = state.with_discarded(command.cards_with("regeneration"))
    state = state.with_damage(before - HEALS * (TRIPLE if command.domino else 1))
    step.log("card", f"The monster plays {played_name('regeneration', command.domino)}.", "MZ-6", "monster")
    step.effect("heal", f"Damage {before} → {state.monster.damage}.", "MZ-R21", "monster")
    return state


def longest_path(speed: int, hustles: int, dominoes: int) -> int:
    return speed + hustles + (TRIPLE - 1) * dominoes


class Seal(MonsterCommand):
    """Records the monster's secret order: the blocks to enter, its Megahustles, and how many are tripled."""

    type: Literal["order"] = "order"
    path: Annotated[tuple[Block, ...], Field(max_length=MAX_NAMED)] = ()
    hustles: Copies = 0
    dominoes: Copies = 0


@rule_for(Seal)
def seal(state: State, command: Seal, step: Step) -> State:
    """Stores the monster's secret move. The JDF cannot see it, so no rule can be waived for it."""
    require_phase(state, "orders")
    order = Order(state.speed, command.path, command.hustles, command.dominoes)
    state.require_cards(order.cards)
    state.require_blocks(command.path)
    if command.dominoes > command.hustles:
        raise BAD_ORDER("Each Domino Effect needs a Megahustle of its own (MZ-R20).")
    if len(command.path) > (most := longest_path(order.speed, order.hustles, order.dominoes)):
        raise BAD_ORDER(f"The monster can move {counted(most, 'block')} at most (MZ-12).")
    if board := state.board:
        for here, there in pairwise([state.monster.at or "", *command.path]):
            if there not in board.neighbours(here):
                raise BAD_ORDER(f"{there} is not adjacent to {here} (MZ-R10).")
    step.log("order", "The monster seals its order.", "MZ-11", "monster")
    step.effect("order", f"Sealed: it {_describe_order(state, order)}.", "MZ-11", "monster", seat="monster")
    step.chore("Lift the monster off the map.", "MZ-11")
    return replace(state, order=order, phase="move")


def reveal(state: State, step: Step) -> State:
    step.reveal()
    order = state.order or Order(state.speed)
    path, board, monster = order.path or (), state.board, state.monster
    text = f"The order is revealed: the monster {_describe_order(state, order)}."
    step.log("move", text, "MZ-19", "monster")
    far_edge = board.edges[monster.far_edge] if board and monster.far_edge else ()
    has_crossed = monster.has_crossed or any(block in far_edge for block in path)
    monster = replace(monster, at=path[-1] if path else monster.at, path=path, has_crossed=has_crossed)
    step.chore(f"Put the monster on {monster.at}.", "MZ-19")
    state = replace(state, order=None, monster=monster, phase="damage" if board else "reveal")
    return state.with_discarded(order.cards)


def _describe_order(state: State, order: Order) -> str:
    start = state.monster.at or ""
    way = f"goes {' → '.join([start, *order.path])}" if order.path else f"stays at {start}"
    return f"{way}, playing {in_words(order.cards, CARDS)}" if order.cards else way
