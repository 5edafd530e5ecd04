"""KT-7, KT-8: throwing the dice, and the cards that a player chooses to use."""

from collections.abc import Iterator
from typing import Literal

from assistant.engine.commands import rule_for
from assistant.engine.objections import Objection, ObjectionCode, RefusalCode
from assistant.games.king_of_tokyo.rules import card_effects
from assistant.games.king_of_tokyo.rules.cards import CardName, Effect
from assistant.games.king_of_tokyo.rules.codes import NO_SUCH_DIE, WRONG_PHASE
from assistant.games.king_of_tokyo.rules.command_types import PlayCommand, Seat, TurnCommand
from assistant.games.king_of_tokyo.rules.faces import (
    WORDS,
    Faces,
    OneFace,
    in_order,
    in_words,
    shows,
    thrown,
    without,
)
from assistant.games.king_of_tokyo.rules.state import Held, Monster, State, Task, TaskKind
from assistant.games.king_of_tokyo.rules.step_context import CARD_RULE, NO, Handler, Play

NO_ROLLS = ObjectionCode("no_rolls", "The monster has no rolls left in this turn.")
CANNOT_USE = RefusalCode("cannot_use", "That card cannot be used now.")


def require_roll_phase(state: State) -> None:
    if state.phase != "roll":
        raise WRONG_PHASE("This turn’s dice are resolved. Undo, or correct the turn, to roll again.")


class Throw(TurnCommand):
    """Throws all dice but those faces."""

    type: Literal["throw"] = "throw"
    keep: Faces = ""


def throw_objections(state: State, command: Throw) -> Iterator[Objection]:
    if state.phase == "roll" and not state.turn.rolls_left:
        yield NO_ROLLS("KT-8", f"{state.active.name} has no rolls left.")


@rule_for(Throw, throw_objections)
def throw(play: Play, command: Throw) -> None:
    require_roll_phase(play.state)
    turn, name = play.state.turn, play.state.active.name
    if not shows(turn.faces, command.keep):
        raise NO_SUCH_DIE(f"The dice do not show {in_words(command.keep)}.")
    count = (len(turn.faces) or turn.dice) - len(command.keep)
    if not count:
        raise NO_SUCH_DIE("That leaves no dice to throw.")
    turn.faces = in_order(command.keep + thrown(play.step.dice, name, count))
    turn.rolls_left, turn.is_by_tablet = max(0, turn.rolls_left - 1), True
    kept = f"keeps {in_words(command.keep)} and now has" if command.keep else "rolls"
    play.step.log("roll", f"{name} {kept} {in_words(turn.faces)}.", "KT-8", play.state.active.id)


def usable(state: State, monster: Monster) -> list[tuple[Held, Effect]]:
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
    card: CardName
    monster: Seat | None = None
    die: OneFace | None = None
    face: OneFace | None = None


@rule_for(Use)
def use(play: Play, command: Use) -> None:
    turn = play.state.turn
    monster = play.state.active if command.monster is None else play.monster(command.monster)
    able = [pair for pair in usable(play.state, monster) if command.card in (pair[0].card, pair[0].copies)]
    if not able:
        raise CANNOT_USE(f"{monster.name} cannot use {command.card} now.")
    held, effect = min(able, key=lambda pair: pair[0].card != command.card)
    play.step.log("card", f"{monster.name} uses {held.name}.", CARD_RULE, monster.id)
    play.pay(monster, effect.price, "")
    if effect.do == "reroll":
        turn.rolls_left += effect.n
        play.tell("card", monster, "may roll once more", "")
    elif effect.do == "free_reroll":
        _change(play, effect.face, thrown(play.step.dice, held.acts_as, 1))
    elif effect.do == "set_die":
        _set_die(play, command.die, effect.face or command.face)
    else:
        card_effects.act(play, monster, held, effect)
    held.is_used = True
    if effect.spends == "token":
        card_effects.spend_tokens(play, monster, held, 1)
    elif effect.spends == "card":
        card_effects.discard(play, monster, held)


def _set_die(play: Play, die: str | None, face: str | None) -> None:
    if not play.state.turn.faces:
        play.step.chore(f"Turn a die to {WORDS[face] if face else 'any face'}.", CARD_RULE)
    elif die and face and die in play.state.turn.faces:
        _change(play, die, face)
    else:
        raise NO_SUCH_DIE("Name a die that is showing, and the face to turn it to.")


def _change(play: Play, die: str, face: str) -> None:
    turn = play.state.turn
    turn.faces = in_order(without(turn.faces, die) + face)
    text = f"A die goes from {WORDS[die]} to {WORDS[face]}."
    play.step.effect("roll", text, CARD_RULE, play.state.active.id)


def _probe(play: Play, monster: Monster, task: Task) -> None:
    """Offers a reroll of one of the roller's dice. `task.card` is the card held, which may be Mimic."""
    turn = play.state.turn
    for held, effect in [pair for pair in monster.powers("probe") if pair[0].card == task.card]:
        options = {face: WORDS[face] for face in turn.faces} | {NO: "No"}
        text = f"Throw one of {play.state.active.name}’s dice again with {held.acts_as}?"
        if (die := play.choice(task, text, "KT-C11", options)) == NO:
            return
        play.step.log("card", f"{monster.name} uses {held.name}.", CARD_RULE, monster.id)
        face = thrown(play.step.dice, held.acts_as, 1)
        _change(play, die, face)
        turn.is_probed, turn.rolls_left = True, 0
        if face == effect.face:
            card_effects.discard(play, monster, held)


TASKS: dict[TaskKind, Handler] = {"probe": _probe}
