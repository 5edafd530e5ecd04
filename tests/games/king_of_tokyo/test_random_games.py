"""Tests that seeded games with the whole deck end, and keep their invariants at every step."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from assistant.engine.objections import Refusal
from assistant.games import GAMES
from assistant.games.king_of_tokyo.rules.cards import CARDS
from assistant.games.king_of_tokyo.rules.house_rules import HouseRules
from assistant.games.king_of_tokyo.rules.rule_text import rule_texts
from assistant.games.king_of_tokyo.yield_odds import stay_or_yield
from tests.games.king_of_tokyo.random_player import correction, legal_command
from tests.games.king_of_tokyo.table import GAME, Table

COMMANDS = GAMES["king_of_tokyo"].commands

GAMES_OF_EACH_SIZE, MAX_STEPS = 8, 2000


def check(state):
    """Checks the invariants. Unpacking the state also validates its numbers, its cards and its question."""
    packed = GAME.pack(state)
    assert GAME.pack(GAME.unpack(packed)) == packed
    places = Counter(monster.place for monster in state.monsters)
    assert places["city"] <= 1
    assert places["bay"] <= state.is_bay_open
    for monster in state.monsters:
        assert monster.is_out == (monster.health == 0)
        assert monster.health <= monster.max_health
        assert not (monster.is_out and (monster.cards or monster.is_in_tokyo))
        for held in monster.cards:
            assert CARDS[held.card].is_kept
            assert not held.copies or held.copies in [
                each.card for each in state.monsters[held.copied_from].cards
            ]
    assert (
        len(state.question.options) > 1 if state.question else state.phase in ("first", "roll", "buy", "over")
    )
    assert state.phase in ("first", "over") or state.question or not state.active.is_out
    return packed


def play(players, seed, seen):
    rng = random.Random(f"{players} {seed}")
    rules = {each.key: rng.choice(each.choices) for each in HouseRules.catalogue() if seed % 2}
    table = Table(players, deals=seed % 3 > 0, first=None, seed=rng.randbytes(8), **rules)
    for monster in table.state.monsters:
        monster.energy = 5 * (seed % 4)
    packed = check(table.state)
    for _ in range(MAX_STEPS):
        before = table.state
        is_corrected = seed % 4 == 3 and rng.random() < 0.1
        kind, fields = (correction if is_corrected else legal_command)(before, rng)
        with suppress(*[Refusal] * is_corrected):
            table.do(kind, roll=True, **fields)
            assert {event.subject for event in table.lines} <= {None, *map(str, range(players))}
            seen.update([kind, *(line.rule for line in table.lines)])
            seen.update([fields["card"]] if kind == "buy" else [])
        assert GAME.pack(before) == packed
        packed = check(table.state)
        if seed == 0 and (threats := stay_or_yield(table.state)):
            assert all(0 <= threat.chance <= 1 for threat in threats.values())
        if table.state.phase == "over":
            return table.state
    raise AssertionError(f"Game {seed} of {players} players did not end.")


@pytest.mark.long
def test_games_of_two_to_six_end_and_use_every_card_and_command():
    seen = set()
    for players in range(2, 7):
        for seed in range(GAMES_OF_EACH_SIZE):
            state = play(players, seed, seen)
            if state.winner is None:
                assert not state.living
            else:
                winner = state.monsters[state.winner]
                assert state.living == [winner] or winner.points == max(20, *(m.points for m in state.living))
    assert {*CARDS, *COMMANDS} - seen == set()
    assert seen - {*CARDS, *COMMANDS} <= rule_texts().keys()


@pytest.mark.parametrize(
    ("old", "new"),
    [(b'"who":0', b'"who":7'), (b'"health":10', b'"health":-1'), (b'"Jets"', b'"Wings"'), (b"{", b"[")],
)
def test_a_damaged_state_is_refused(old, new):
    packed = GAME.pack(Table(deals=True).state)
    with pytest.raises(Refusal, match="damaged"):
        GAME.unpack(replace(packed, state=packed.state.replace(old, new, 1)))
    with pytest.raises(Refusal, match="format 2"):
        GAME.unpack(replace(packed, version=2))
