"""Supplies a rule's dice: first those that the players entered, then the app's own if they asked for it."""

import hashlib
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import cache

from assistant.engine.advice import chance_from_weights
from assistant.engine.objections import ErrorCode, Refusal, RefusalCode

BAD_DIE = RefusalCode("bad_die", "Those dice cannot show that number.")
UNUSED_DICE = RefusalCode("unused_dice", "There are more dice than the step asks for.")
NEEDS_DICE = ErrorCode("needs_dice", Refusal.status, "The step needs dice. The reply adds `rolls`.")


@dataclass(frozen=True, slots=True)
class RollCaption:
    """The short caption on a die-result button, such as "hit", and whether that result has an effect."""

    caption: str
    takes_effect: bool


@dataclass(frozen=True, slots=True)
class Roll:
    """A roll that a rule asks for: the sum of `count` dice. `faces`, if given, captions each of `totals`.

    `subject` is the id of the model that it is rolled for. Unlike `label`, it never changes.
    """

    label: str
    count: int = 1
    faces: tuple[RollCaption, ...] = ()
    subject: str = ""

    @property
    def totals(self) -> range:
        return range(self.count, 6 * self.count + 1)


def captions_at_least(
    least: int, count: int = 1, hit: str = "hit", miss: str = "miss"
) -> tuple[RollCaption, ...]:
    """Captions each total of `count` dice, for a roll that succeeds at `least` or more."""
    return tuple(
        RollCaption(hit, True) if total >= least else RollCaption(miss, False)
        for total in range(count, 6 * count + 1)
    )


def captions_at_most(most: int, hit: str, miss: str) -> tuple[RollCaption, ...]:
    """Captions each face of one die, for a roll that succeeds at `most` or less."""
    return tuple(RollCaption(hit, True) if face <= most else RollCaption(miss, False) for face in range(1, 7))


@cache
def chance_of_at_least(total: int, dice: int) -> float:
    if total <= dice or total > 6 * dice:
        return float(total <= dice)
    chance = sum(chance_of_at_least(total - face, dice - 1) for face in range(1, 7)) / 6
    return chance_from_weights(chance, no=True)


def chance_on_two_dice(least: int, tries: int = 1) -> float:
    """Gives the chance that two dice total `least` or more in any of the tries."""
    return 1 - (1 - chance_of_at_least(least, 2)) ** tries


class NeedsDice(Refusal):
    """Raised when the entered dice run out, to ask the players for more.

    `batch` has the rolls now asked for, of which the first is number `start` in the step. `asked` has every
    roll of the step so far, and `rolls` those that still have no answer.
    """

    def __init__(self, earlier: Sequence[Roll], batch: Sequence[Roll], answers: Sequence[int | None]) -> None:
        self.batch = tuple(batch)
        self.start = len(earlier)
        self.asked = (*earlier, *batch)
        self.answers = (*answers, *[None] * (len(batch) - len(answers)))
        self.rolls = tuple(roll for roll, answer in zip(batch, self.answers, strict=True) if answer is None)
        more = f", and {len(self.rolls) - 1} more" if len(self.rolls) > 1 else ""
        super().__init__(NEEDS_DICE.code, f"Roll for: {self.rolls[0].label}{more}.")


class SeededDice:
    """Rolls the app's own dice. The nth depends only on the seed and n, so undoing cannot improve a roll."""

    def __init__(self, seed: bytes, made: int) -> None:
        self._seed = seed
        self.made = made

    def __call__(self) -> int:
        digest = hashlib.blake2b(self.made.to_bytes(8), key=self._seed, digest_size=16).digest()
        self.made += 1
        return int.from_bytes(digest) % 6 + 1


class Dice:
    """Hands out the entered dice in order. A missing one is rolled by `roller`, or raises NeedsDice."""

    def __init__(self, entered: Sequence[int | None] = (), roller: Callable[[], int] | None = None) -> None:
        self._entered = entered
        self._roller = roller
        self._answered: list[Roll] = []
        self.used: list[int] = []
        self.used_for: list[Roll] = []

    def roll(self, roll: Roll) -> int:
        return self.roll_all([roll])[0]

    def roll_all(self, rolls: Sequence[Roll]) -> list[int]:
        """Asks for several independent rolls together."""
        return list(self.series(rolls))

    def series(self, rolls: Sequence[Roll]) -> Generator[int, None, None]:
        """Asks for several rolls together, of which the rule may use only the first few.

        A series that stops early must be the step's last, or later dice would fill its gaps.
        """
        start = len(self._answered)
        answers = self._entered[start : start + len(rolls)]
        for roll, answer in zip(rolls, answers, strict=False):
            if answer is not None and answer not in roll.totals:
                dice = "One die" if roll.count == 1 else f"The sum of {roll.count} dice"
                raise BAD_DIE(f"{dice} cannot be {answer} ({roll.label}).")
        self._answered += rolls[: len(answers)]
        for index, roll in enumerate(rolls):
            answer = answers[index] if index < len(answers) else None
            if answer is None:
                if self._roller is None:
                    raise NeedsDice(self._answered[:start], rolls, answers)
                answer = sum(self._roller() for _ in range(roll.count))
            self.used.append(answer)
            self.used_for.append(roll)
            yield answer

    def refuse_leftovers(self) -> None:
        taken, sent = len(self._answered), len(self._entered)
        if sent > taken:
            raise UNUSED_DICE(f"This step takes {taken} of the {sent} dice sent.")
