"""Works out the chance that the next attack knocks a monster out, if it stays in Tokyo or yields."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from assistant.games.king_of_tokyo import reroll_odds
from assistant.games.king_of_tokyo.rules import damage, resolve_dice
from assistant.games.king_of_tokyo.rules.state import Monster, State

ASSUMES = "If that rival rolls only to attack, and you do not heal. Your Poison and armour count."


class Threat(NamedTuple):
    """The next `rival` to attack, if any, its `chance` of a knock-out, and whether the victim rolls first."""

    rival: Monster | None
    chance: Fraction
    is_after_own_turn: bool = False


def stay_or_yield(state: State) -> dict[str, Threat] | None:
    """Returns the threat that follows each answer, or None if nobody is being asked to yield."""
    question = state.question
    if question is None or question.kind not in ("yield", "dodge"):
        return None
    staying, yielding = state.copied(), state.copied()
    yielding.monsters[question.who].place = "outside"
    monster = staying.monsters[question.who]
    for wound in state.wounds:
        if wound.who == monster.seat and not damage.is_ignored(monster, wound.loss):
            monster.health -= wound.loss
    return {"stay": _next_threat(staying, question.who), "yield": _next_threat(yielding, question.who)}


def _next_threat(state: State, victim: int) -> Threat:
    monster, regular = state.monsters[victim], state.monsters[state.regular]
    if monster.health <= 0:
        return Threat(state.active, Fraction(1))
    has_room = not state.at("city") or (state.is_bay_open and not state.at("bay"))
    coming = [(state.active, state.turn.short + 1)] * state.turn.short_turns
    coming += [(state.monsters[extra.who], extra.short) for extra in state.extras]
    coming += [(each, 0) for each in (*state.rivals(regular), regular)]
    has_played = False
    for rival, short in coming:
        if rival is monster:
            has_played = True
            if _is_lethal(monster, monster.poison):
                return Threat(None, Fraction(1), has_played)
            monster.health -= 0 if damage.is_ignored(monster, monster.poison) else monster.poison
        if rival is monster or rival.is_out:
            continue
        is_in_tokyo = rival.is_in_tokyo or (rival is state.active and has_room)
        wounds = resolve_dice.wounds_of(state, rival, 1, is_in_tokyo)
        wounds = [wound for wound in wounds if wound.who == victim]
        if any(wound.is_attack or _is_lethal(monster, wound.loss) for wound in wounds):
            return Threat(rival, _knock_out_chance(state, monster, rival, short, is_in_tokyo), has_played)
    return Threat(None, Fraction(0))


def _is_lethal(monster: Monster, loss: int) -> bool:
    return loss >= monster.health and not damage.is_ignored(monster, loss)


def _knock_out_chance(
    state: State, monster: Monster, rival: Monster, short: int, is_in_tokyo: bool
) -> Fraction:
    @cache
    def kills(attacks: int) -> bool:
        wounds = resolve_dice.wounds_of(state, rival, attacks, is_in_tokyo)
        return any(wound.who == monster.seat and _is_lethal(monster, wound.loss) for wound in wounds)

    def payoff(faces: str) -> bool:
        return kills(resolve_dice.attacks_in(faces, rival, is_in_tokyo))

    return reroll_odds.turn_value(payoff, rival.dice(short), rival.rolls - 1)
