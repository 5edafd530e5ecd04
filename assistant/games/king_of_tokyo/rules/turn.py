"""KT-5, KT-6, KT-21, KT-25 to KT-27: who goes first, how a turn starts and ends, and who wins."""

from collections.abc import Iterator
from typing import Literal

from assistant.engine.commands import BAD_COMMAND, rule_for
from assistant.engine.formatting import counted
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, ObjectionCode
from assistant.games.king_of_tokyo.rules import card_effects, tokyo
from assistant.games.king_of_tokyo.rules.codes import WRONG_PHASE
from assistant.games.king_of_tokyo.rules.command_bases import Seat, TurnCommand
from assistant.games.king_of_tokyo.rules.faces import DICE, roll_faces
from assistant.games.king_of_tokyo.rules.state import POINTS_TO_WIN, ExtraTurn, Monster, State, Task, Turn
from assistant.games.king_of_tokyo.rules.step_context import NO, StepContext, TaskHandlers

NOT_ROLLED = ObjectionCode("not_rolled", "The dice must be resolved before the turn ends.")

NEW_TURN_RULE = "KT-6"


def describe(state: State) -> str:
    if state.phase == "first":
        return "Who goes first?"
    if state.phase == "over":
        return "Nobody wins" if state.winner is None else f"{state.monsters[state.winner].name} wins"
    return f"Turn {state.turn.number}: {state.active.name}"


class Begin(FrozenModel):
    """Gives that monster the first turn. With none, everyone rolls for it."""

    type: Literal["begin"] = "begin"
    monster: Seat | None = None


@rule_for(Begin)
def begin(ctx: StepContext, command: Begin) -> None:
    if ctx.state.phase != "first":
        raise WRONG_PHASE("The game has begun. Correct the turn to pass the dice to someone else.")
    leaders = ctx.state.living if command.monster is None else [ctx.monster(command.monster)]
    if not leaders:
        raise BAD_COMMAND("Every monster is out. Give one some health first.")
    while len(leaders) > 1:
        attacks = [roll_faces(ctx.step.dice, monster.name, DICE).count("A") for monster in leaders]
        results = (f"{each.name} {counted(n, 'attack')}" for each, n in zip(leaders, attacks, strict=True))
        ctx.step.log("roll", f"{', '.join(results)}.", "KT-5")
        leaders = [monster for monster, n in zip(leaders, attacks, strict=True) if n == max(attacks)]
    ctx.state.regular = leaders[0].seat
    _start_turn(ctx, leaders[0], 0)


def fresh_turn(state: State, monster: Monster, number: int, short: int = 0) -> None:
    state.phase, state.turn = "roll", Turn(number, monster.seat, short, monster.dice(short), monster.rolls)
    for held in monster.cards:
        held.is_used = False


def _start_turn(ctx: StepContext, monster: Monster, short: int) -> None:
    fresh_turn(ctx.state, monster, ctx.state.turn.number + 1, short)
    ctx.step.log("turn", f"{monster.name}’s turn.", NEW_TURN_RULE, monster.id)
    if monster.is_in_tokyo:
        tokyo.reward(ctx, monster, 2, "starting in Tokyo", "KT-21")
    mimics = [pair for pair in monster.effects("turn_start") if pair[1].do == "mimic"]
    moves = (Task("mimic", monster.seat, effect.price, held.card) for held, effect in mimics)
    ctx.queue_first(*moves, Task("start", monster.seat))


def _start(ctx: StepContext, monster: Monster, task: Task) -> None:
    card_effects.trigger_cards(ctx, monster, "turn_start")
    turn = ctx.state.turn
    turn.dice, turn.rolls_left = monster.dice(turn.short), monster.rolls


class EndTurn(TurnCommand):
    """Ends the shopping. It ends by itself when nothing can be paid for."""

    type: Literal["end_turn"] = "end_turn"


def end_turn_objections(state: State, command: EndTurn) -> Iterator[Objection]:
    if state.phase == "roll":
        yield NOT_ROLLED("KT-6", f"{state.active.name} has not resolved any dice.")


@rule_for(EndTurn, end_turn_objections)
def end_turn(ctx: StepContext, command: EndTurn) -> None:
    ctx.step.log("phase", f"{ctx.state.active.name} is done.", "KT-25", ctx.state.active.id)
    ctx.queue_first(Task("sell", ctx.state.turn.who))


def _end(ctx: StepContext, monster: Monster, task: Task) -> None:
    card_effects.trigger_cards(ctx, monster, "turn_end")
    poison = [Task("hurt", monster.seat, monster.poison, victims=(monster.seat,))] if monster.poison else []
    ctx.queue_first(*poison, Task("finish", monster.seat))


def _finish(ctx: StepContext, monster: Monster, task: Task) -> None:
    state = ctx.state
    state.phase = "end"
    living = [monster] * (not monster.is_out) + state.rivals(monster)
    best = max(living, key=lambda each: each.points, default=None)
    if best and best.points < POINTS_TO_WIN and len(living) > 1:
        offers = [Task("short_turn", monster.seat)] * (0 if monster.is_out else state.turn.short_turns)
        ctx.queue_first(*offers, Task("next", monster.seat))
        return
    state.phase, state.winner, state.agenda = "over", best.seat if best else None, ()
    is_contested = sum(each.points >= POINTS_TO_WIN for each in living) > 1
    rule = "KT-R3" if is_contested else "KT-26" if best else "KT-30"
    ctx.step.effect("victory", f"{describe(state)}: {how_it_ended(state)}.", rule, best.id if best else None)


def how_it_ended(state: State) -> str:
    if state.winner is None:
        return "every monster is out"
    points = state.monsters[state.winner].points
    return f"{points} points" if points >= POINTS_TO_WIN else "the last monster standing"


def _short_turn(ctx: StepContext, monster: Monster, task: Task) -> None:
    state, short = ctx.state, ctx.state.turn.short + 1
    options = {"yes": "Go again", NO: "No"}
    if ctx.ask(task, f"Another turn, with {monster.dice(short)} of the dice?", "KT-R16", options) != NO:
        state.extras = (ExtraTurn(monster.seat, short), *state.extras)


def _next(ctx: StepContext, monster: Monster, task: Task) -> None:
    state = ctx.state
    extras = [extra for extra in state.extras if not state.monsters[extra.who].is_out]
    state.extras = tuple(extras[1:])
    if extras:
        _start_turn(ctx, state.monsters[extras[0].who], extras[0].short)
    elif following := state.rivals(state.monsters[state.regular]):
        state.regular = following[0].seat
        _start_turn(ctx, following[0], 0)
    else:
        _finish(ctx, monster, task)


TASKS: TaskHandlers = {
    "start": _start,
    "end": _end,
    "finish": _finish,
    "short_turn": _short_turn,
    "next": _next,
}
