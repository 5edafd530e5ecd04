"""Stay or yield: the exact chance that the next rival to roll can knock a monster out."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from assistant.games.king_of_tokyo import harm, reroll, resolving
from assistant.games.king_of_tokyo.state import Monster, State

ASSUMES = "If that rival rolls only to attack. Its cards count, and so does armour, but no other defence or healing."


class Risk(NamedTuple):
    """`is_after_own_turn` if the monster itself rolls before that rival does."""

    rival: Monster
    staying: Fraction
    yielding: Fraction
    is_after_own_turn: bool


def stay_or_yield(state: State) -> Risk | None:
    """While the game is asking just that."""
    question = state.question
    if question is None or question.kind not in ("yield", "dodge"):
        return None
    monster, regular = state.monsters[question.who], state.monsters[state.regular]
    coming = [(state.active, state.turn.short + 1)] * state.turn.short_turns
    coming += [(state.monsters[extra.who], extra.short) for extra in state.extras]
    coming += [(each, 0) for each in (*state.rivals(regular), regular)]
    coming = [pair for pair in coming if not pair[0].is_out]
    rival, short = next(pair for pair in coming if pair[0] is not monster)
    loss = sum(w.loss for w in state.wounds if w.who == monster.seat and not harm.is_ignored(monster, w.loss))
    chances = (
        _chance(state, monster.seat, rival.seat, short, monster.health - loss, stays=True),
        _chance(state, monster.seat, rival.seat, short, monster.health, stays=False),
    )
    return Risk(rival, *chances, coming[0][0] is monster)


def _chance(before: State, victim: int, attacker: int, short: int, health: int, *, stays: bool) -> Fraction:
    if health <= 0:
        return Fraction(1)
    state = before.copied()
    monster, rival = state.monsters[victim], state.monsters[attacker]
    if not stays:
        monster.place = "outside"
    has_room = not state.at("city") or (state.is_bay_open and not state.at("bay"))
    is_in_tokyo = rival.is_in_tokyo or (rival is state.active and has_room)

    @cache
    def is_lethal(attacks: int) -> bool:
        wounds = resolving.wounds_of(state, rival, attacks, is_in_tokyo)
        loss = sum(wound.loss for wound in wounds if wound.who == victim)
        return loss >= health and not harm.is_ignored(monster, loss)

    return reroll.before_rolling(
        lambda faces: is_lethal(resolving.attacks_in(faces, rival, is_in_tokyo)), rival.dice(short), rival.rolls - 1
    )
