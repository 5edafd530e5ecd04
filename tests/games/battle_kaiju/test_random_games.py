"""Tests that seeded random games end, use every command, and keep the record sheets consistent."""

import json
import random
from dataclasses import replace

import pytest

from assistant.engine.dice import Dice
from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.engine.steps import Step, take_step
from assistant.games import GAMES
from assistant.games.battle_kaiju.rules.rule_text import rule_texts
from assistant.games.battle_kaiju.rules.state import VEHICLES
from tests.games.battle_kaiju.random_player import OPTIONS, any_command
from tests.games.battle_kaiju.table import GAME, Table

COMMANDS = GAMES["battle_kaiju"].commands


def check(before, state, step):
    figures = state.figures.values()
    assert GAME.unpack(GAME.pack(state)) == state
    assert json.dumps(GAME.public_view(state))
    assert step.events
    assert {event.subject for event in step.events} <= {None, *state.figures, *(t.name for t in state.teams)}
    assert {line.rule for line in step.events} <= {None, *rule_texts()}
    assert all(0 <= figure.wounds <= state.hits_to_ko(figure) for figure in figures)
    assert not any(figure.holding for figure in figures if state.is_out(figure) or figure.is_assist)
    assert 0 <= state.vehicles_on_board <= VEHICLES
    assert state.round >= before.round
    if state.acting:
        assert not state.is_out(state.figures[state.acting.kaiju])
    if state.phase == "play" and not state.is_over:
        assert state.acting or state.waiting(state.team)
        assert sum(not figure.is_assist for figure in figures) == 3 * len(state.teams)


@pytest.mark.long
def test_random_games_end_and_keep_their_invariants():
    applied = set()
    for seed in range(9):
        rng = random.Random(seed)
        rules = {key: rng.choice(options) for key, options in OPTIONS.items()}
        state = Table({"teams": list("ABCD")[: 2 + seed % 3], "draft": "by_hand"}, **rules).state
        for _ in range(5000):
            command, step = any_command(state, rng), Step(Dice(roller=lambda rng=rng: rng.randint(1, 6)))
            try:
                codes = [each.code for each in GAME.objections(state, command) if rng.random() < 0.2]
                before, state = state, take_step(GAME, state, command, step, codes)
            except ObjectionsRaised as objected:
                assert {each.rule for each in objected.objections} <= rule_texts().keys()  # noqa: PT017
                continue
            except Refusal:
                continue
            applied.add(command.type)
            check(before, state, step)
            if state.is_over:
                break
        assert state.is_over, seed
    assert applied == COMMANDS.keys()


@pytest.mark.parametrize(
    ("old", "new"),
    [(b'"team":"Red","phase"', b'"team":"Pink","phase"'), (b'"wounds":0', b'"wounds":-1'), (b"{", b"")],
)
def test_a_damaged_or_newer_state_is_refused(old, new):
    packed = GAME.pack(Table().state)
    with pytest.raises(Refusal, match="damaged"):
        GAME.unpack(replace(packed, state=packed.state.replace(old, new)))
    with pytest.raises(Refusal, match="format 2"):
        GAME.unpack(replace(packed, version=2))
