"""A command that is not yet sent."""

from dataclasses import dataclass
from typing import Any, Self

from assistant.engine.game import Game
from assistant.engine.models import Value
from assistant.engine.preview import Preview, preview
from assistant.web.play.draft import Held
from assistant.web.play.merge_changes import netted


def as_sent(command: Value) -> dict[str, Any]:
    return command.model_dump(mode="json", exclude_none=True)


@dataclass(frozen=True, slots=True)
class Attempt:
    """A command as the page would send it, and what it would do."""

    command: dict[str, Any]
    preview: Preview
    has_dice: bool = False

    @classmethod
    def of(
        cls, game: Game[Any], state: Any, command: Value, held: Held | None, seat: str | None = None
    ) -> Self:
        dice, anyway = (held.dice, held.anyway) if held else ((), ())
        return cls(as_sent(command), preview(game, state, command, dice, anyway, seat), bool(dice))

    @property
    def effects(self) -> str:
        return netted(line for line in self.preview.lines if line.kind == "effect")
