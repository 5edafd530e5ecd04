"""Runs one step of a game, which is one command: checks it for objections, and then applies its rule."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from assistant.engine.dice import Dice
from assistant.engine.events import AttackRecord, Change, Event, change_event
from assistant.engine.models import FrozenModel
from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.engine.text import lengths_in

if TYPE_CHECKING:
    from assistant.engine.game import Game

StateT = TypeVar("StateT")
Item = TypeVar("Item", bound=str)


class HiddenInformation(Refusal):
    """Raised to stop a preview at the point where its rule would show something hidden, such as a card."""

    def __init__(self) -> None:
        super().__init__("veiled", "What follows is hidden until the step is taken.")


@dataclass(slots=True)
class Step:
    """One command in progress: it gives the rule its dice, and collects its events. `seat` is who acts.

    If it is not `is_read`, as in a simulated game, a rule may save time by leaving lines out of the log.
    """

    dice: Dice = field(default_factory=Dice)
    events: list[Event] = field(default_factory=list)
    seed: bytes | None = None
    seat: str | None = None
    reveals: bool = False
    is_read: bool = True

    def reveal(self) -> None:
        """Marks the step as showing or drawing something hidden, so that undoing it needs both players."""
        if self.seed is None:
            raise HiddenInformation
        self.reveals = True

    def shuffled(self, name: str, items: Iterable[Item]) -> tuple[Item, ...]:
        """Shuffles by the seed, `name` and the items alone, so the same order comes again after an undo.

        Each shuffle of a game needs a name of its own.
        """
        self.reveal()
        copies, ranked = Counter[str](), []
        for item in items:
            copies[item] += 1
            label = f"{name}/{item}/{copies[item]}".encode()
            ranked.append((hashlib.blake2b(label, key=self.seed or b"", person=b"shuffle").digest(), item))
        return tuple(item for _, item in sorted(ranked))

    def log(
        self,
        type: str,
        text: str,
        rule: str | None = None,
        subject: str | None = None,
        shot: AttackRecord | None = None,
    ) -> None:
        """Records something that a player or a model did."""
        self.events.append(Event(text, rule, "action", shot, None, type, subject, lengths_in(text)))

    def effect(
        self,
        type: str,
        text: str,
        rule: str | None = None,
        subject: str | None = None,
        seat: str | None = None,
    ) -> None:
        """Records a result. With a `seat`, only that seat learns of it."""
        self.events.append(Event(text, rule, "effect", None, seat, type, subject, lengths_in(text)))

    def change(self, subject: str, name: str, changes: Iterable[Change], rule: str | None = None) -> None:
        """Records a change in the numbers of a model or a player."""
        if self.is_read:
            self.events.append(change_event(subject, name, changes, rule))

    def chore(self, text: str, rule: str | None = None) -> None:
        """Records something that the players must now do on the table."""
        self.events.append(Event(text, rule, "chore", type="chore", lengths=lengths_in(text)))

    def note(self, text: str, rule: str | None = None) -> None:
        self.events.append(Event(text, rule, "note", type="note", lengths=lengths_in(text)))

    def override(self, text: str, rule: str) -> None:
        text = "Done anyway: " + text
        self.events.append(Event(text, rule, "override", type="override", lengths=lengths_in(text)))


def take_step(
    game: "Game[StateT]",
    state: StateT,
    command: FrozenModel,
    step: Step,
    anyway: Collection[str] = (),
    seen: StateT | None = None,
) -> StateT:
    """Returns the state after `command`. Raises Refusal, such as ObjectionsRaised or NeedsDice.

    `seen` is the state as the player sees it, so that no objection can give a secret away.
    """
    objections = list(game.objections(state if seen is None else seen, command))
    if remaining := [objection for objection in objections if objection.code not in anyway]:
        raise ObjectionsRaised(remaining)
    after = game.apply(state, command, step)
    step.dice.refuse_leftovers()
    for objection in objections:
        step.override(objection.message, objection.rule)
    return after
