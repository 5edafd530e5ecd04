"""One step of a game: objections first, then the rule, with its dice and its log lines."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from pydantic import Field

from assistant.engine.dice import Dice
from assistant.engine.objections import Objected
from assistant.engine.values import Value

if TYPE_CHECKING:
    from assistant.engine.game import Game

StateT = TypeVar("StateT")
LineKind = Literal["action", "effect", "chore", "note", "override"]


@dataclass(frozen=True, slots=True)
class Shot:
    """An attack that was rolled, and the chance that it had. No rule is run later to find that out."""

    side: str
    chance: Annotated[float, Field(ge=0, le=1)]
    is_hit: bool


@dataclass(frozen=True, slots=True)
class Line:
    """A log line: what was done, what it changed, what to do on the table, a remark, or a rule overridden."""

    text: str
    rule: str | None = None
    kind: LineKind = "action"
    shot: Shot | None = None


@dataclass(slots=True)
class Step:
    """What a rule draws its dice from and writes its log to."""

    dice: Dice = field(default_factory=Dice)
    lines: list[Line] = field(default_factory=list)

    def log(self, text: str, rule: str | None = None, shot: Shot | None = None) -> None:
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
    game: "Game[StateT]", state: StateT, command: Value, step: Step, anyway: Collection[str] = ()
) -> StateT:
    """The state after `command`. Raises Refusal, of which Objected and NeedsDice are kinds."""
    objections = list(game.objections(state, command))
    if standing := [objection for objection in objections if objection.code not in anyway]:
        raise Objected(standing)
    after = game.apply(state, command, step)
    step.dice.refuse_leftovers()
    for objection in objections:
        step.override(objection.message, objection.rule)
    return after
