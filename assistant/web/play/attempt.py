"""A command that is not yet sent."""

from dataclasses import dataclass
from typing import Any, Self

from assistant.engine.game import Game
from assistant.engine.models import FrozenModel
from assistant.engine.preview import Preview, preview
from assistant.web.play.draft import PendingCommand
from assistant.web.play.merge_changes import merge_changes


def command_json(command: FrozenModel) -> dict[str, Any]:
    return command.model_dump(mode="json", exclude_none=True)


@dataclass(frozen=True, slots=True)
class CommandPreview:
    """A command as the page would send it, and what it would do."""

    command: dict[str, Any]
    preview: Preview
    has_dice: bool = False

    @classmethod
    def of(
        cls,
        game: Game[Any],
        state: Any,
        command: FrozenModel,
        held: PendingCommand | None,
        seat: str | None = None,
    ) -> Self:
        dice, anyway = (held.dice, held.anyway) if held else ((), ())
        return cls(command_json(command), preview(game, state, command, dice, anyway, seat), bool(dice))

    @property
    def effects(self) -> str:
        return merge_changes(line for line in self.preview.events if line.kind == "effect")
