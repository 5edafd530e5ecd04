"""One step of a game: objections first, then the rule, with its dice and its log lines."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from pydantic import Field

from assistant.engine.dice import Dice
from assistant.engine.models import FrozenModel
from assistant.engine.objections import ObjectionsRaised, Refusal

if TYPE_CHECKING:
    from assistant.engine.game import Game

StateT = TypeVar("StateT")
Item = TypeVar("Item", bound=str)
LineKind = Literal["action", "effect", "chore", "note", "override"]


@dataclass(frozen=True, slots=True)
class AttackRecord:
    """An attack that was rolled, and the chance that it had. No rule is run later to find that out."""

    side: str
    chance: Annotated[float, Field(ge=0, le=1)]
    is_hit: bool


@dataclass(frozen=True, slots=True)
class Line:
    """A log line: what was done, what it changed, what to do on the table, a remark, or a rule overridden.

    One with a `seat` is that seat's secret.
    """

    text: str
    rule: str | None = None
    kind: LineKind = "action"
    shot: AttackRecord | None = None
    seat: str | None = None

    @property
    def is_players_note(self) -> bool:
        """Whether a player typed the whole line. The rules' own notes always name a rule."""
        return self.kind == "note" and not self.rule


class HiddenInformation(Refusal):
    """A step with no seed, such as a preview, has come to something hidden, and goes no further."""

    def __init__(self) -> None:
        super().__init__("veiled", "What follows is hidden until the step is taken.")


@dataclass(slots=True)
class Step:
    """What a rule draws its dice from and writes its log to. `seat` is the one that takes the step."""

    dice: Dice = field(default_factory=Dice)
    lines: list[Line] = field(default_factory=list)
    seed: bytes | None = None
    seat: str | None = None
    reveals: bool = False

    def reveal(self) -> None:
        """Comes before a rule shows or draws anything hidden. Only both players can undo such a step."""
        if self.seed is None:
            raise HiddenInformation
        self.reveals = True

    def shuffled(self, name: str, items: Iterable[Item]) -> tuple[Item, ...]:
        """Each item's rank depends only on the seed, `name` and the item, so an undo cannot fish for another.

        Each shuffle of a game needs a name of its own.
        """
        self.reveal()
        copies, ranked = Counter[str](), []
        for item in items:
            copies[item] += 1
            label = f"{name}/{item}/{copies[item]}".encode()
            ranked.append((hashlib.blake2b(label, key=self.seed or b"", person=b"shuffle").digest(), item))
        return tuple(item for _, item in sorted(ranked))

    def tell(self, seat: str, text: str, rule: str | None = None) -> None:
        self.lines.append(Line(text, rule, "effect", seat=seat))

    def log(self, text: str, rule: str | None = None, shot: AttackRecord | None = None) -> None:
        self.lines.append(Line(text, rule, "action", shot))

    def effect(self, text: str, rule: str | None = None) -> None:
        self.lines.append(Line(text, rule, "effect"))

    def chore(self, text: str, rule: str | None = None) -> None:
        self.lines.append(Line(text, rule, "chore"))

    def note(self, text: str, rule: str | None = None) -> None:
        self.lines.append(Line(text, rule, "note"))

    def override(self, text: str, rule: str) -> None:
        self.lines.append(Line(f"Done anyway: {text}", rule, "override"))


def take_step(
    game: "Game[StateT]",
    state: StateT,
    command: FrozenModel,
    step: Step,
    anyway: Collection[str] = (),
    seen: StateT | None = None,
) -> StateT:
    """The state after `command`. Raises Refusal, of which Objected and NeedsDice are kinds.

    `seen` is the state as the player sees it, so that no objection can give a secret away.
    """
    objections = list(game.objections(state if seen is None else seen, command))
    if standing := [objection for objection in objections if objection.code not in anyway]:
        raise ObjectionsRaised(standing)
    after = game.apply(state, command, step)
    step.dice.refuse_leftovers()
    for objection in objections:
        step.override(objection.message, objection.rule)
    return after
