"""Mutates each stored state of a game, and applies the command that followed the original state.

That reaches the rule that reads the mutated part, and is many times quicker than an import.
"""

import json
from contextlib import suppress
from dataclasses import replace

from assistant.engine.dice import Dice
from assistant.engine.objections import Refusal
from assistant.engine.seats import has_seats
from assistant.engine.steps import Step, take_step
from assistant.session import refuse_if_invalid
from tests.fuzz.value_generator import places_in
from tests.random_game import Evening

TRIES = 8


def spoil_each_state(trial, inventor, scenario, steps):
    evening, counts = Evening(trial.service, scenario, inventor.rng.random()), trial.findings.counts
    for _ in range(steps):
        play = trial.service._session(evening.id)
        game, packed, command = play.game, play.game.pack(play.state), evening.change()[0].command
        sound = json.loads(packed.state)
        inventor.learn(sound)
        for _ in range(TRIES):
            spoiled = inventor.spoiled(sound)
            counts["states"] += 1
            with trial.watching(_Change(sound, spoiled, command)), suppress(Refusal):
                state = game.unpack(replace(packed, state=json.dumps(spoiled).encode()))
                counts["states read"] += 1
                for each in (command, {"type": "next_phase"}):
                    _show(game, state)
                    state = _after(game, state, each, inventor.rng)


def _show(game, state):
    for seen in (game.seen_by(state, seat) for seat in (None, *game.seats)) if has_seats(game) else [state]:
        json.dumps([game.describe(seen), game.public_view(seen)], allow_nan=False)


def _after(game, state, command, rng):
    step = Step(Dice(roller=lambda: rng.randint(1, 6)), seed=b"seed")
    with refuse_if_invalid("bad_command"):
        after = take_step(game, state, game.read_command(command), step, [each.code for each in game.codes])
    return game.unpack(game.pack(after))


class _Change:
    """Describes a mutation. The text is built only if a fault is reported."""

    def __init__(self, sound, spoiled, command):
        self.sound, self.spoiled, self.command = sound, spoiled, command

    def __str__(self):
        before, after = (
            {
                path: repr(value)
                for path, value in places_in(state)
                if not (value and isinstance(value, dict | list))
            }
            for state in (self.sound, self.spoiled)
        )
        changes = {
            path: after.get(path, "gone") for path in before | after if before.get(path) != after.get(path)
        }
        return f"{self.command} after {changes}"
