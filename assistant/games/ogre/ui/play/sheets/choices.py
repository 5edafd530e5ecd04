"""What a device has chosen in the Sheets view, and in the dialog that adds models."""

from typing import Self

from assistant.engine.models import FrozenModel, Id
from assistant.games.ogre.rules.command_fields import Number, Positive


class SheetChoices(FrozenModel):
    """`odds_for` is the sheet whose odds are open. They are for an attack of `strength` on its `target`, or
    on any unit if a `defence` is given. `side` and `count` are for the models to add.
    """

    odds_for: Id | None = None
    target: Id | None = None
    strength: Positive = 4
    defence: Number | None = None
    side: Id | None = None
    count: Positive = 1

    def updated_by(self, changes: Self) -> Self:
        """Takes only the fields that were given, so that a quick second tap does not undo the first."""
        return self.model_copy(update=changes.model_dump(exclude_unset=True))
