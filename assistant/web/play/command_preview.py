"""Previews a command on the play screen before it is sent."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from assistant.engine.game import Game
from assistant.engine.models import FrozenModel
from assistant.engine.preview import Preview, preview
from assistant.web.play.draft import BaseDraft, PendingCommand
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
        pending: PendingCommand | None,
        seat: str | None,
    ) -> Self:
        dice, anyway = (pending.dice, pending.anyway) if pending else ((), ())
        return cls(command_json(command), preview(game, state, command, dice, anyway, seat), bool(dice))

    @property
    def effects(self) -> str:
        """The effects that the command would have, as one text."""
        return merge_changes(line for line in self.preview.events if line.kind == "effect")


class CommandPreviewer:
    """The base of a screen or a task that builds a command from a draft, and shows what it would do."""

    game: Game[Any]
    state: Any
    draft: BaseDraft
    seat: str | None = None

    @property
    def command(self) -> FrozenModel | None:
        """The command that the player has put together, which the panel's dice or button would send."""
        return None

    def preview_command(self, command: FrozenModel) -> CommandPreview:
        """Previews a command, with any dice and overrides that the device has gathered for it."""
        pending = self.draft.pending
        own = pending if pending and pending.command == command_json(command) else None
        return CommandPreview.of(self.game, self.state, command, own, self.seat)

    @cached_property
    def attempt(self) -> CommandPreview | None:
        """The preview of the command that the player has put together, if there is one."""
        command = self.command
        return None if command is None else self.preview_command(command)
