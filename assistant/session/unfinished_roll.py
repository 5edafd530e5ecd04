"""Keeps the real dice that players have entered for a step that is not finished yet."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Self

from pydantic import Field

from assistant.engine.dice import Roll
from assistant.engine.game import Game
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Refusal, RefusalCode
from assistant.engine.preview import Preview, preview
from assistant.engine.steps import Step

ROLL_UNDER_WAY = RefusalCode(
    "roll_under_way",
    "Dice have been entered on a screen and not yet applied. Finish the roll there, or send `cancel_roll`.",
)


class EnteredDie(FrozenModel):
    """One result that a player entered, for the step's roll number `index`. `name` is from `roll_names`."""

    index: int = Field(ge=0)
    name: str
    label: str
    total: int


class UnfinishedRoll(FrozenModel):
    """The dice that players have `entered` so far for a `command` that needs more. A later entry wins.

    `loose` has the faces, in words, of dice that belong to no command yet, such as those in a tray. `panel`
    is what the screen had picked, so that any device can show the roll and finish it. `revision` is the one
    at which the dice last changed, and `seat` is whose roll it is. One that `is_undone` is back only because
    its step has been undone, and does not block other commands.
    """

    command: dict[str, Any] | None = None
    anyway: tuple[str, ...] = ()
    entered: tuple[EnteredDie, ...] = ()
    loose: tuple[str, ...] = ()
    panel: dict[str, Any] = Field(default_factory=dict)
    revision: int = 0
    seat: str | None = None
    is_undone: bool = False

    @property
    def dice(self) -> tuple[int | None, ...]:
        """The dice in the order that the step asks for them, with None for a gap."""
        totals = {die.index: die.total for die in self.entered}
        return tuple(totals.get(index) for index in range(max(totals, default=-1) + 1))

    @property
    def in_words(self) -> str:
        return ", ".join([*self.loose, *(str(die) for die in self.dice if die is not None)])

    def seen_by(self, seat: str | None) -> Self:
        """Returns the roll as a seat may see it. The dice are public, but what they are for may be secret."""
        if seat == self.seat:
            return self
        return type(self)(loose=(self.in_words,), seat=self.seat, is_undone=self.is_undone)

    @property
    def cancelled_text(self) -> str:
        return f"Roll cancelled, with these dice entered: {self.in_words}."

    def refusal(self) -> Refusal:
        """Makes the refusal that is given to any command that would lose these dice."""
        return ROLL_UNDER_WAY(
            f"Dice are entered but not yet applied: {self.in_words}. Finish the roll, or take it back first.",
        )


def roll_names(rolls: Sequence[Roll]) -> list[str]:
    """Names each roll by what it is for, so that the name stays the same when other rolls come or go."""
    seen, names = Counter[str](), []
    for roll in rolls:
        name = f"{roll.subject or roll.label} {roll.count}d6"
        seen[name] += 1
        names.append(f"{name} #{seen[name]}")
    return names


def log_unused_dice(roll: UnfinishedRoll, step: Step) -> None:
    """Logs the entered dice that a step did not reach, as when a run of attacks pauses for healing."""
    if unused := _describe_unused(roll, roll_names(step.dice.used_for)):
        step.chore(f"Dice not used: {unused}.")


def _describe_unused(roll: UnfinishedRoll, names: Sequence[str]) -> str:
    """Describes the entered dice that belong to none of the named rolls."""
    latest = {die.name: die for die in sorted(roll.entered, key=lambda die: die.index)}
    return "; ".join(f"{die.total} for {die.label}" for die in latest.values() if die.name not in names)


def carry_over_roll(
    roll: UnfinishedRoll, game: Game[Any], before: Any, after: Any, step: Step
) -> UnfinishedRoll | None:
    """Updates an unfinished roll after another step has interrupted it. Each die keeps its purpose.

    A die that no longer counts is logged. Raises Refusal if the roll could not go on, or if the dice entered
    so far would have another result.
    """
    if roll.command is None:
        if game.describe(before) != game.describe(after):
            raise roll.refusal()
        return roll
    command, totals = game.read_command(roll.command), {die.name: die.total for die in roll.entered}

    def tried(state: Any, dice: Sequence[int | None]) -> Preview:
        return preview(game, state, command, dice, roll.anyway, roll.seat)

    names: list[str] = []
    outcome = tried(after, ())
    while outcome.question and len(outcome.question.asked) > len(names):
        names = roll_names(outcome.question.asked)
        outcome = tried(after, [totals.get(name) for name in names])
    so_far = tried(before, roll.dice).events
    if outcome.refusal or outcome.objections or outcome.events[: len(so_far)] != so_far:
        raise roll.refusal()
    if dropped := _describe_unused(roll, names):
        step.effect("carry_over_roll", f"These dice no longer count: {dropped}.")
    kept = [
        die.model_copy(update={"index": names.index(die.name)}) for die in roll.entered if die.name in names
    ]
    return roll.model_copy(update={"entered": tuple(kept)}) if kept else None
