"""Hands a side to a bot, and rolls for a dumb monster's berserk fits (GZ-28, GZ-29)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.dice import Roll, captions_at_most
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection, ObjectionCode
from assistant.engine.steps import Step
from assistant.games.ogre.rules import common_objections
from assistant.games.ogre.rules.automa.upkeep import with_standing_orders
from assistant.games.ogre.rules.bot_variety import bot_seed_from
from assistant.games.ogre.rules.codes import BAD_TARGET, UNKNOWN_ID
from assistant.games.ogre.rules.movement.hazards import with_travel
from assistant.games.ogre.rules.state import BotKind, HealOrder, Monster, State

NOT_PROVOKED = ObjectionCode("not_provoked", "The monster does not have to roll to go berserk now.")


def default_bot(state: State, side: str) -> BotKind:
    return "dumb" if state.scenario.has_dumb_monster and state.has_monster(side) else "smart"


def level_of(state: State, side: str) -> BotKind:
    """Gives the level at which a bot plays a side, or would if it were asked for advice."""
    return state.bots.get(side, "smart")


def usual_order(state: State, side: str) -> HealOrder:
    """Gives the standing order that a side's monsters start with. A dumb one heals only as GZ-29 says."""
    bot = state.bots.get(side)
    return "never" if bot == "dumb" or (bot is None and state.scenario.has_dumb_monster) else "offer"


class HandOver(FrozenModel):
    """Has the tablet play a side, as `easy`, `smart`, `expert` or, for a monster, `dumb`.
    No `bot` takes it back.
    """

    type: Literal["hand_over"] = "hand_over"
    side: Id
    bot: BotKind | None = None


@rule_for(HandOver)
def hand_over(state: State, command: HandOver, step: Step) -> State:
    """Changes who plays a side. A monster's standing order goes back to what a new game would give him."""
    if command.side not in state.scenario.teams:
        raise UNKNOWN_ID(f"There is no side “{command.side}”.")
    name = state.scenario.side(command.side).name
    if command.bot == "dumb" and not state.has_monster(command.side):
        raise BAD_TARGET(f"Only a monster can be dumb, and {name} has none.")
    if state.bots.get(command.side) == command.bot:
        raise NO_CHANGE("That changes nothing.")
    bots = {side: bot for side, bot in state.bots.items() if side != command.side}
    if command.bot:
        bots[command.side] = command.bot
        how, rule = (
            (" as a dumb monster", "GZ-29")
            if command.bot == "dumb"
            else (f", at the {command.bot} level", None)
        )
        step.log("hand_over", f"The tablet plays {name}{how}.", rule, command.side)
    else:
        step.log("hand_over", f"A person plays {name} again.", subject=command.side)
    state = replace(state, bots=bots)
    if step.seed and not state.bot_seed:
        state = replace(state, bot_seed=bot_seed_from(step.seed))
    order = usual_order(state, command.side)
    for monster in state.monsters.values():
        if monster.side == command.side:
            state = state.with_model(replace(monster, order=order, keep_body=0, is_offered_healing=False))
    return with_standing_orders(state, step)


def body_lost(monster: Monster) -> int:
    return round(sum(monster.wounds.values()))


def has_started_moving(monster: Monster) -> bool:
    return monster.travel.kept_to_road is not None or bool(monster.stomped)


def needs_berserk_roll(state: State, monster: Monster) -> bool:
    is_hurt = body_lost(monster) >= state.rules.house.berserk_damage
    return is_hurt and not (monster.travel.has_rolled_temper or has_started_moving(monster))


class RollTemper(FrozenModel):
    """Rolls to see whether a dumb monster goes berserk (GZ-29)."""

    type: Literal["temper"] = "temper"
    monster: Id


def berserk_roll_objections(state: State, command: RollTemper) -> Iterator[Objection]:
    monster = state.monster(command.monster)
    state.require_on_board(monster.id)
    yield from common_objections.timing_objections(state, [monster], "move")
    if not needs_berserk_roll(state, monster):
        least = state.rules.house.berserk_damage
        message = f"He rolls to go berserk once, before moving, after losing {least} body or more in a turn."
        yield NOT_PROVOKED("GZ-29", message)


@rule_for(RollTemper, berserk_roll_objections)
def roll_temper(state: State, command: RollTemper, step: Step) -> State:
    name, worst = state.name(command.monster), state.rules.house.berserk_roll
    faces = captions_at_most(worst, "berserk", "calm")
    die = step.dice.roll(Roll(f"Does {name} go berserk?", faces=faces))
    text = f"{name} rolls {die}, and {'goes berserk' if die <= worst else 'stays calm'}."
    step.log("roll", text, "GZ-29", command.monster)
    return with_travel(state, command.monster, has_rolled_temper=True, is_berserk=die <= worst)
