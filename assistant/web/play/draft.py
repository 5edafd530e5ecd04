"""The draft, the choices that one device has made but not yet sent, and the gestures that edit it."""

from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import Field, StrictInt, field_validator

from assistant.engine.models import FrozenModel, Id, suggest_or_list
from assistant.session.extras_outside_undo import TickName
from assistant.session.submission import MAX_DICE
from assistant.web.play.confirmation import UnconfirmedCommand


class PendingCommand(FrozenModel):
    """A command that waits for dice, or for the players to overrule an objection."""

    command: dict[str, Any]
    dice: tuple[StrictInt | None, ...] = Field(default=(), max_length=MAX_DICE)
    anyway: tuple[Id, ...] = Field(default=(), max_length=100)

    @property
    def has_dice(self) -> bool:
        return any(die is not None for die in self.dice)

    def with_die(self, index: int, total: int) -> Self:
        dice = [*self.dice, *[None] * (index + 1 - len(self.dice))]
        dice[index] = total
        return self.model_copy(update={"dice": tuple(dice)})


class BaseDraft(FrozenModel):
    """One device's unsent choices. Each game adds its own fields, all with defaults.

    The fields named in `view_fields` say what the device is looking at, not what it is about to do. Each of
    `dialogs` names a template. `went_back` is the revision of an undo, and how many steps it undid.
    Dice in a draft are a copy of the game's unfinished roll, as it was at revision `roll_seen`.
    """

    view_fields: ClassVar[frozenset[str]] = frozenset({"dialog", "rule", "log_until", "went_back"})
    dialogs: ClassVar[tuple[str, ...]] = ("log", "rule", "confirm")

    dialog: Id | None = None
    rule: Id | None = None
    log_until: Annotated[int, Field(ge=0, le=10**9)] | None = None
    went_back: tuple[int, int] | None = None

    seat: Id | None = None
    moment: str = ""
    pending: PendingCommand | None = None
    unconfirmed: UnconfirmedCommand | None = None
    roll_seen: int | None = None

    @field_validator("dialog")
    @classmethod
    def _is_known(cls, dialog: str | None) -> str | None:
        if dialog is not None and dialog not in cls.dialogs:
            raise ValueError(f"cannot be “{dialog}”{suggest_or_list(dialog, cls.dialogs)}")
        return dialog

    def with_changes(self, /, **changes: Any) -> Self:
        return self.model_validate({**dict(self), **changes})

    def cleared(self) -> Self:
        """Returns a draft without any choices, which keeps the seat and the view."""
        return type(self)(**{name: getattr(self, name) for name in (*self.view_fields, "seat", "moment")})

    def reset_if_moved_on(self, *parts: object) -> Self:
        """Clears the draft if the parts, such as the turn and the phase, have changed since the last call."""
        moment = " ".join(map(str, parts))
        return self if moment == self.moment else self.cleared().with_changes(moment=moment)

    @property
    def has_dice(self) -> bool:
        """Whether any die has been entered for the waiting command."""
        return self.pending is not None and self.pending.has_dice

    @property
    def unassigned_dice(self) -> tuple[str, ...]:
        """The names of the faces of dice that have been entered and belong to no command yet."""
        return ()

    @property
    def has_counts(self) -> bool:
        """Whether the player has entered numbers, and must be told if another device's step clears them."""
        return False

    def drop_unassigned_die(self) -> Self:
        return self

    def valid_for(self, state: Any) -> Self:
        """Drops whatever does not fit the state, since a device may be out of date and may send anything."""
        return self


DraftT = TypeVar("DraftT", bound=BaseDraft)


def toggled(ids: tuple[str, ...], item: str) -> tuple[str, ...]:
    """Removes the id if it is among the ids, and otherwise adds it."""
    return tuple(other for other in ids if other != item) if item in ids else (*ids, item)


class BaseGesture(FrozenModel):
    """One tap or drag. With no field set, the device only wants the screen redrawn.

    `set` replaces fields of the draft, and `put` one entry of a field that is a dict.
    `do` is a command, and the fields after it give that command's dice, confirmation or overrides.
    `tick` names a row on a list of things to do on the table, and says whether it is done.
    """

    clear: bool = False
    set: dict[str, Any] = Field(default_factory=dict)
    put: tuple[Id, Id, Any] | None = None
    tap: Id | None = None
    tick: tuple[TickName, bool] | None = None

    do: dict[str, Any] | None = None
    die: tuple[Annotated[int, Field(ge=0, lt=MAX_DICE)], StrictInt] | None = None
    roll: bool = False
    stop: bool = False
    is_confirmed: bool = False
    anyway: tuple[Id, ...] = Field(default=(), max_length=50)
