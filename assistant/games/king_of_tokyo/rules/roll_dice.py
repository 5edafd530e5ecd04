"""KT-7, KT-8: throwing the dice, and the cards that a player chooses to use."""

from collections.abc import Iterator
from typing import Literal

from assistant.engine.commands import rule_for
from assistant.engine.objections import Objection, ObjectionCode, RefusalCode
from assistant.games.king_of_tokyo.rules import card_effects, cards, faces
from assistant.games.king_of_tokyo.rules.codes import NO_SUCH_DIE, WRONG_PHASE
from assistant.games.king_of_tokyo.rules.command_bases import PlayCommand, Seat, TurnCommand
from assistant.games.king_of_tokyo.rules.state import HeldCard, Monster, State, Task
from assistant.games.king_of_tokyo.rules.step_context import CARD_RULE, NO, StepContext, TaskHandlers

NO_ROLLS = ObjectionCode("no_rolls", "The monster has no rolls left in this turn.")
CANNOT_USE = RefusalCode("cannot_use", "That card cannot be used now.")


def require_roll_phase(state: State) -> None:
    if state.phase != "roll":
        raise WRONG_PHASE("This turn’s dice are resolved. Undo, or correct the turn, to roll again.")


class Throw(TurnCommand):
    """Throws the dice, except for the faces that are kept."""

    type: Literal["throw"] = "throw"
    keep: faces.Faces = ""


def throw_objections(state: State, command: Throw) -> Iterator[Objection]:
    if state.phase == "roll" and not state.turn.rolls_left:
        yield NO_ROLLS("KT-8", f"{state.active.name} has no rolls left.")


@rule_for(Throw, throw_objections)
def throw(ctx: StepContext, command: Throw) -> None:
    require_roll_phase(ctx.state)
    turn, name = ctx.state.turn, ctx.state.active.name
    if not faces.shows(turn.faces, command.keep):
        raise NO_SUCH_DIE(f"The dice do not show {faces.in_words(command.keep)}.")
    count = (len(turn.faces) or turn.dice) - len(command.keep)
    if not count:
        raise NO_SUCH_DIE("That leaves no dice to throw.")
    turn.faces = faces.in_order(command.keep + faces.roll_faces(ctx.step.dice, name, count))
    turn.rolls_left, turn.is_by_tablet = max(0, turn.rolls_left - 1), True
    kept = f"keeps {faces.in_words(command.keep)} and now has" if command.keep else "rolls"
    ctx.step.log("roll", f"{name} {kept} {faces.in_words(turn.faces)}.", "KT-8", ctx.state.active.id)


def usable_effects(state: State, monster: Monster) -> list[tuple[HeldCard, cards.Effect]]:
    """Lists the card effects that the monster could use now, even if its real dice are not entered."""
    turn, found = state.turn, monster.effects("any_time")
    if monster is state.active and state.phase == "roll" and not state.question and turn.dice:
        found += monster.effects("roll")
    return [
        (held, effect)
        for held, effect in found
        if monster.energy >= effect.price
        and not (effect.spends == "use" and held.is_used)
        and not (effect.do == "heal" and monster.health >= monster.max_health)
        and not (effect.do == "reroll" and turn.is_probed)
        and not (effect.do == "free_reroll" and effect.face not in turn.faces)
    ]


class Use(PlayCommand):
    """Uses a card, by default the active monster's. One that turns a die needs its old and new face."""

    type: Literal["use"] = "use"
    card: cards.CardName
    monster: Seat | None = None
    die: faces.OneFace | None = None
    face: faces.OneFace | None = None


@rule_for(Use)
def use(ctx: StepContext, command: Use) -> None:
    turn = ctx.state.turn
    monster = ctx.state.active if command.monster is None else ctx.monster(command.monster)
    usable = usable_effects(ctx.state, monster)
    able = [pair for pair in usable if command.card in (pair[0].card, pair[0].copies)]
    if not able:
        raise CANNOT_USE(f"{monster.name} cannot use {command.card} now.")
    held, effect = min(able, key=lambda pair: pair[0].card != command.card)
    ctx.step.log("card", f"{monster.name} uses {held.name}.", CARD_RULE, monster.id)
    ctx.pay(monster, effect.price, "")
    if effect.do == "reroll":
        turn.rolls_left += effect.n
        ctx.log_effect("card", monster, "may roll once more", "")
    elif effect.do == "free_reroll":
        _change_die(ctx, effect.face, faces.roll_faces(ctx.step.dice, held.acts_as, 1))
    elif effect.do == "set_die":
        _set_die(ctx, command.die, effect.face or command.face)
    else:
        card_effects.apply_effect(ctx, monster, held, effect)
    held.is_used = True
    if effect.spends == "token":
        card_effects.spend_tokens(ctx, monster, held, 1)
    elif effect.spends == "card":
        card_effects.discard(ctx, monster, held)


def _set_die(ctx: StepContext, die: str | None, face: str | None) -> None:
    if not ctx.state.turn.faces:
        ctx.step.chore(f"Turn a die to {faces.WORDS[face] if face else 'any face'}.", CARD_RULE)
    elif die and face and die in ctx.state.turn.faces:
        _change_die(ctx, die, face)
    else:
        raise NO_SUCH_DIE("Name a die that is showing, and the face to turn it to.")


def _change_die(ctx: StepContext, die: str, face: str) -> None:
    turn = ctx.state.turn
    turn.faces = faces.in_order(faces.without(turn.faces, die) + face)
    text = f"A die goes from {faces.WORDS[die]} to {faces.WORDS[face]}."
    ctx.step.effect("roll", text, CARD_RULE, ctx.state.active.id)


def _probe(ctx: StepContext, monster: Monster, task: Task) -> None:
    """Lets a rival force a reroll of one die. `task.card` is its card that allows this, or a Mimic of it."""
    turn = ctx.state.turn
    for held, effect in [pair for pair in monster.powers("probe") if pair[0].card == task.card]:
        options = {face: faces.WORDS[face] for face in turn.faces} | {NO: "No"}
        text = f"Throw one of {ctx.state.active.name}’s dice again with {held.acts_as}?"
        if (die := ctx.ask(task, text, "KT-C11", options)) == NO:
            return
        ctx.step.log("card", f"{monster.name} uses {held.name}.", CARD_RULE, monster.id)
        face = faces.roll_faces(ctx.step.dice, held.acts_as, 1)
        _change_die(ctx, die, face)
        turn.is_probed, turn.rolls_left = True, 0
        if face == effect.face:
            card_effects.discard(ctx, monster, held)


TASKS: TaskHandlers = {"probe": _probe}
