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
from tests.random_game import RandomGame

TRIES = 8


def mutate_each_state(trial, generator, scenario, steps):
    random_game, counts = RandomGame(trial.service, scenario, generator.rng.random()), trial.findings.counts
    for _ in range(steps):
        play = trial.service._session(random_game.id)
        game, packed, command = play.game, play.game.pack(play.state), random_game.change()[0].command
        valid = json.loads(packed.state)
        generator.learn(valid)
        for _ in range(TRIES):
            mutated = generator.mutated(valid)
            counts["states"] += 1
            with trial.watching(_Mutation(valid, mutated, command)), suppress(Refusal):
                state = game.unpack(replace(packed, state=json.dumps(mutated).encode()))
                counts["states read"] += 1
                for each in (command, {"type": "next_phase"}):
                    _show(game, state)
                    state = _after(game, state, each, generator.rng)


def _show(game, state):
    for seen in (game.seen_by(state, seat) for seat in (None, *game.seats)) if has_seats(game) else [state]:
        json.dumps([game.describe(seen), game.public_view(seen)], allow_nan=False)


def _after(game, state, command, rng):
    step = Step(Dice(roller=lambda: rng.randint(1, 6)), seed=b"seed")
    with refuse_if_invalid("bad_command"):
        after = take_step(game, state, game.read_command(command), step, [each.code for each in game.codes])
    return game.unpack(game.pack(after))


class _Mutation:
    """Describes a mutation. The text is built only if a fault is reported."""

    def __init__(self, valid, mutated, command):
        self.valid, self.mutated, self.command = valid, mutated, command

    def __str__(self):
        before, after = (
            {
                path: repr(value)
                for path, value in places_in(state)
                if not (value and isinstance(value, dict | list))
            }
            for state in (self.valid, self.mutated)
        )
        changes = {
            path: after.get(path, "gone") for path in before | after if before.get(path) != after.get(path)
        }
        return f"{self.command} after {changes}"
