"""Runs the queued tasks of a turn, and pauses when one needs a player to answer a question."""

from typing import Literal

from pydantic import Field

from assistant.engine.commands import rule_for
from assistant.engine.models import FrozenModel
from assistant.engine.objections import RefusalCode
from assistant.games.king_of_tokyo.rules import (
    card_effects,
    damage,
    market,
    resolve_dice,
    roll_dice,
    tokyo,
    turn,
)
from assistant.games.king_of_tokyo.rules.command_bases import PlayCommand
from assistant.games.king_of_tokyo.rules.state import Task
from assistant.games.king_of_tokyo.rules.step_context import NO, NeedsAnswer, StepContext, TaskHandlers

BAD_ANSWER = RefusalCode("bad_answer", "The choice is not one of the question's options.")
NO_QUESTION = RefusalCode("no_question", "No question is waiting for an answer.")

_TASK_MODULES = (card_effects, damage, market, tokyo, resolve_dice, roll_dice, turn)
TASKS: TaskHandlers = {kind: run for module in _TASK_MODULES for kind, run in module.TASKS.items()}
_OUTLIVE_THEIR_MONSTER = ("land", "falls", "finish", "next")


class Answer(FrozenModel):
    """Answers the waiting question with the key of one of its options."""

    type: Literal["answer"] = "answer"
    choice: str = Field(max_length=64)


@rule_for(Answer)
def answer(ctx: StepContext, command: Answer) -> None:
    question = ctx.state.question
    if question is None:
        raise NO_QUESTION("Nothing is waiting for an answer.")
    if command.choice not in question.options:
        raise BAD_ANSWER(f"Choose from: {', '.join(question.options)}.")
    if question.kind != "yield":
        words = question.options[command.choice] if command.choice != NO else "No"
        monster = ctx.state.monsters[question.who]
        ctx.step.log("answer", f"{monster.name}: {question.text} {words}.", question.rule, monster.id)
    ctx.answer = command.choice


class NextPhase(PlayCommand):
    """Begins with the first seat, declines a question, resolves whatever was thrown, or ends the shopping.
    Only Camouflage makes it ask for dice.
    """

    type: Literal["next_phase"] = "next_phase"


@rule_for(NextPhase)
def next_phase(ctx: StepContext, command: NextPhase) -> None:
    """Takes the default step: it declines a question, starts the game, resolves the dice or ends the turn."""
    state = ctx.state
    if state.question:
        options = state.question.options
        answer(ctx, Answer(choice=NO if NO in options else next(iter(options))))
    elif state.phase == "first":
        turn.begin(ctx, turn.Begin(monster=next((monster.seat for monster in state.living), None)))
    elif state.phase == "roll":
        resolve_dice.resolve(ctx, resolve_dice.Resolve(faces=state.turn.faces))
    else:
        turn.end_turn(ctx, turn.EndTurn())


def run_tasks(ctx: StepContext) -> None:
    state = ctx.state
    state.question = None
    while state.phase != "over":
        is_ending = any(task.kind in ("finish", "next") for task in state.agenda)
        if state.active.is_out and state.phase != "first" and not is_ending:
            offers = (task for task in state.agenda if task.kind == "snap_up")
            state.agenda, state.wounds = (*offers, Task("finish", state.turn.who)), []
        if not state.agenda:
            return
        task, state.agenda = state.agenda[0], state.agenda[1:]
        monster = state.monsters[task.who]
        if monster.is_out and task.kind not in _OUTLIVE_THEIR_MONSTER:
            continue
        try:
            TASKS[task.kind](ctx, monster, task)
        except NeedsAnswer as waiting:
            ctx.queue_first(task)
            state.question = waiting.question
            return
    state.agenda = ()
