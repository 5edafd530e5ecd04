"""Corrections by hand, for expansions, other editions and mistakes. They score no points."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from assistant.engine.commands import BAD_COMMAND, NO_CHANGE, rule_for
from assistant.engine.models import FrozenModel
from assistant.engine.objections import RefusalCode
from assistant.engine.settings import SetRules
from assistant.games.king_of_tokyo.rules import card_effects, cards, damage, faces, market, tokyo, turn
from assistant.games.king_of_tokyo.rules.codes import NOT_FOR_SALE, UNKNOWN_ID
from assistant.games.king_of_tokyo.rules.command_bases import Amount, MonsterName, Seat
from assistant.games.king_of_tokyo.rules.state import MAX_HEALTH, HeldCard, Monster, Place
from assistant.games.king_of_tokyo.rules.step_context import StepContext

NO_ROOM = RefusalCode("no_room", "The Bay is closed, or the monster has no health to be in Tokyo with.")

RULE = "KT-R13"


def _update_dice(ctx: StepContext, monster: Monster, dice: int, rolls: int) -> None:
    """Updates this turn's dice and rolls if none is thrown yet. `dice` and `rolls` are the old values."""
    state, now = ctx.state, ctx.state.turn
    if monster is state.active and state.phase == "roll" and not now.faces:
        now.dice = now.dice if monster.dice(now.short) == dice else monster.dice(now.short)
        now.rolls_left = max(0, now.rolls_left + monster.rolls - rolls)


class Correct(FrozenModel):
    """Corrects the given fields of a monster. A place is `outside`, `city` or `bay`."""

    type: Literal["correct"] = "correct"
    monster: Seat
    name: MonsterName | None = None
    health: Annotated[StrictInt, Field(ge=0, le=MAX_HEALTH)] | None = None
    points: Amount | None = None
    energy: Amount | None = None
    poison: Amount | None = None
    shrink: Amount | None = None
    place: Place | None = None


@rule_for(Correct)
def correct(ctx: StepContext, command: Correct) -> None:
    state, monster = ctx.state, ctx.monster(command.monster)
    given = command.model_dump(exclude={"type", "monster"}, exclude_none=True)
    changes = {key: value for key, value in given.items() if value != getattr(monster, key)}
    if not changes:
        raise NO_CHANGE("Nothing was changed.")
    if "name" in changes and any(each.name == command.name for each in state.monsters):
        raise BAD_COMMAND("Each monster needs a name of its own.")
    if changes.get("place", "outside") != "outside":
        if not changes.get("health", monster.health):
            raise NO_ROOM("A monster with no health cannot be in Tokyo.")
        if command.place == "bay" and not state.is_bay_open:
            raise NO_ROOM("The Bay is closed.")
    details = ", ".join(f"{key} {getattr(monster, key)} → {value}" for key, value in changes.items())
    ctx.step.log("correction", f"Corrected {monster.name}: {details}.", RULE, monster.id)
    if changes.get("place", "outside") != "outside" and (holder := state.at(changes["place"])):
        tokyo.move(ctx, holder, "outside", RULE)
    dice = monster.dice(state.turn.short)
    for key, value in changes.items():
        setattr(monster, key, value)
    monster.is_out &= not monster.health
    _update_dice(ctx, monster, dice, monster.rolls)
    damage.settle_knock_outs(ctx)


class CorrectCard(FrozenModel):
    """Corrects a monster's card. The change is `give`, `remove` or `tokens`."""

    type: Literal["correct_card"] = "correct_card"
    monster: Seat
    card: cards.CardName
    change: Literal["give", "remove", "tokens"]
    tokens: Amount | None = None


@rule_for(CorrectCard)
def correct_card(ctx: StepContext, command: CorrectCard) -> None:
    monster, card = ctx.monster(command.monster), command.card
    dice, rolls = monster.dice(ctx.state.turn.short), monster.rolls
    held = next((held for held in monster.cards if held.card == card), None)
    if command.change == "give":
        _give_card(ctx, monster, card)
    elif held is None:
        raise UNKNOWN_ID(f"{monster.name} does not have {card}.")
    elif command.change == "remove":
        ctx.step.log("correction", f"Corrected {monster.name}: no {card}.", RULE, monster.id)
        card_effects.discard(ctx, monster, held)
    elif command.tokens is None:
        raise BAD_COMMAND("Say how many tokens.")
    else:
        text = f"Corrected {monster.name}’s {card}: tokens {held.tokens} → {command.tokens}."
        ctx.step.log("correction", text, RULE, monster.id)
        held.tokens = command.tokens
        card_effects.spend_tokens(ctx, monster, held, 0)
    _update_dice(ctx, monster, dice, rolls)


def _give_card(ctx: StepContext, monster: Monster, card: str) -> None:
    state = ctx.state
    if monster.is_out or not cards.CARDS[card].is_kept or card not in state.cards_not_in_play:
        raise NOT_FOR_SALE("Only a Keep card that nobody holds can be given, to a living monster.")
    ctx.step.log("correction", f"Corrected {monster.name}: has {card}.", RULE, monster.id)
    for name in ("deck", "discards", "market"):
        if card in (pile := getattr(state, name)):
            slot = pile.index(card)
            setattr(state, name, pile[:slot] + pile[slot + 1 :])
            if name == "market":
                market.deal_cards(ctx, 1, slot)
            break
    monster.cards.append(held := HeldCard(card))
    card_effects.trigger_card(ctx, monster, held, card, "arrival")


class CorrectTurn(FrozenModel):
    """Gives a monster the turn at `roll` or `buy`, and drops any question and any win."""

    type: Literal["correct_turn"] = "correct_turn"
    monster: Seat
    phase: Literal["roll", "buy"] = "roll"
    dice: Annotated[StrictInt, Field(ge=0, le=faces.MAX_DICE)] | None = None


@rule_for(CorrectTurn)
def correct_turn(ctx: StepContext, command: CorrectTurn) -> None:
    state, monster = ctx.state, ctx.monster(command.monster)
    if monster.is_out:
        raise BAD_COMMAND(f"{monster.name} is out. Give it some health first.")
    before = state.turn
    is_same_turn = monster is state.active and state.phase != "first"
    turn.fresh_turn(state, monster, max(1, before.number), before.short * is_same_turn)
    state.agenda, state.wounds, state.winner, state.phase = (), [], None, command.phase
    if is_same_turn:
        state.turn.has_hurt = before.has_hurt
    else:
        state.regular = monster.seat
    if command.dice is not None:
        state.turn.dice = command.dice
    ctx.step.log("correction", f"Corrected the turn: {monster.name} is to {command.phase}.", RULE, monster.id)


@rule_for(SetRules)
def set_rules(ctx: StepContext, command: SetRules) -> None:
    ctx.state.rules = ctx.state.rules.after(command, ctx.step)
    tokyo.close_the_bay(ctx)
