"""Finds what a command would do by running its real rule. Nothing is stored and no seed is used."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TypeVar

from assistant.engine.dice import Dice, NeedsDice, Roll
from assistant.engine.events import Event
from assistant.engine.game import Game
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, ObjectionsRaised, Refusal
from assistant.engine.steps import HiddenInformation, Step, take_step

StateT = TypeVar("StateT")


@dataclass(frozen=True, slots=True)
class RollOutcome:
    """A group of a roll's totals that would all have the same effects."""

    totals: tuple[int, ...]
    effects: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Preview:
    """What a command would do. `events` go up to its first refusal, objection or question about dice."""

    events: tuple[Event, ...] = ()
    refusal: str | None = None
    objections: tuple[Objection, ...] = ()
    question: NeedsDice | None = None
    outcomes: tuple[RollOutcome, ...] = ()
    refusal_code: str | None = None


def preview(
    game: Game[StateT],
    state: StateT,
    command: FrozenModel,
    dice: Sequence[int | None] = (),
    anyway: Collection[str] = (),
    seat: str | None = None,
) -> Preview:
    def run(entered: Sequence[int | None]) -> tuple[tuple[Event, ...], Refusal | None]:
        step = Step(Dice(entered), seat=seat)
        try:
            take_step(game, state, command, step, anyway)
        except HiddenInformation:
            pass
        except Refusal as stop:
            return tuple(step.events), stop
        return tuple(step.events), None

    events, stop = run(dice)
    if isinstance(stop, ObjectionsRaised):
        return Preview(objections=stop.objections)
    if not isinstance(stop, NeedsDice):
        return Preview(events, stop.message, refusal_code=stop.code) if stop else Preview(events)
    totals_by_effects: dict[tuple[str, ...], list[int]] = {}
    if len(stop.batch) == 1 and stop.batch[0].count == 1:
        for total in stop.batch[0].totals:
            later = run([*dice[: stop.start], total])[0][len(events) :]
            if effects := tuple(event.message for event in later if event.kind == "effect"):
                totals_by_effects.setdefault(effects, []).append(total)
    outcomes = tuple(RollOutcome(tuple(totals), effects) for effects, totals in totals_by_effects.items())
    return Preview(events, question=stop, outcomes=outcomes)


def chance_of_effect(roll: Roll) -> float:
    """Gives the chance that a roll comes up with a total whose caption is marked `takes_effect`."""
    throws = list(product(range(1, 7), repeat=roll.count))
    return sum(roll.faces[sum(throw) - roll.count].takes_effect for throw in throws) / len(throws)
