"""What a tap or a drag does: it changes the device's draft, or sends a command to the table."""

from typing import Any, Generic, TypeVar

from assistant.engine.dice import NeedsDice
from assistant.engine.objections import Objected, Refusal
from assistant.engine.values import Value
from assistant.table import Snapshot, Stale, StorageFailure, Submission, Tables, refusing_faults
from assistant.web.playing.attempt import as_sent
from assistant.web.playing.draft import BaseDraft, BaseGesture, Held
from assistant.web.playing.reply import Reply

DraftT = TypeVar("DraftT", bound=BaseDraft)
GestureT = TypeVar("GestureT", bound=BaseGesture)

GOING_BACK = ("undo", "redo", "rewind")
STALE = "Not applied: another device changed the game first."
DICE_WAITING = "Dice are entered but not yet applied. Finish the roll, or stop or cancel it, first."
_ANSWERS = ("do", "die", "roll", "stop", "anyway")


class Touch(Value, Generic[DraftT, GestureT]):
    request_id: str
    revision: int
    draft: DraftT
    gesture: GestureT


class Gestures(Generic[DraftT, GestureT]):
    """The answer to one touch. A game says what a tap means, and may extend the other public methods.

    `snapshot` is the game before the touch, as the device's seat sees it.
    """

    def __init__(
        self, tables: Tables, game_id: str, touch: Touch[DraftT, GestureT], token: str | None
    ) -> None:
        self.tables, self.touch, self.gesture, self._token = tables, touch, touch.gesture, token
        self.snapshot = tables.open(game_id, token)

    def tapped(self, draft: DraftT, thing: str) -> DraftT | Value:
        """The new draft, or a command to send. A Refusal is shown as a notice."""
        return draft

    def drafted(self, draft: DraftT) -> DraftT | Value:
        """As `tapped`, for any gesture that names no command."""
        gesture = self.gesture
        draft = draft.cleared() if gesture.clear else draft
        if gesture.set:
            return self.with_set(draft)
        if gesture.put:
            return self.with_put(draft, *gesture.put)
        return self.tapped(draft.but(held=None, dialog=None), gesture.tap) if gesture.tap else draft

    def after(self, draft: DraftT, command: dict[str, Any], after: Snapshot) -> DraftT:
        """The draft once this device's own command has been applied."""
        return draft if command["type"] == "note" else draft.cleared()

    def stopped(self, draft: DraftT, held: Held) -> Held | None:
        """For a run of rolls that may be cut short: the command that takes only those entered."""
        return None

    def followed(self, draft: DraftT, held: Held, reply: Reply[DraftT]) -> Reply[DraftT]:
        """The reply, after any steps that the tablet takes by itself. `draft` is as it was before."""
        return reply

    def respond(self) -> Reply[DraftT]:
        snapshot, gesture = self.snapshot, self.gesture
        draft = fitted(self.touch.draft, snapshot)
        if self.touch.draft.seat != snapshot.seat:
            return Reply(snapshot, draft)
        held = _held_after(self.touch.draft.held, gesture)
        if (waiting := draft.held) and waiting.has_dice:
            if gesture.do == {"type": "undo"}:
                return Reply(snapshot, draft.but(held=waiting.without_a_die()))
            if gesture.stop:
                held = self.stopped(draft, waiting)
            elif _would_lose_dice(waiting, gesture, draft.outlook):
                return Reply(snapshot, draft, DICE_WAITING)
        if held is None:
            with refusing_faults("bad_request"):
                try:
                    result = self.drafted(draft)
                except Refusal as refusal:
                    return Reply(snapshot, draft, refusal.message)
            if isinstance(result, type(draft)):
                return Reply(snapshot, fitted(result, snapshot))
            held = Held(command=as_sent(result))
        return self._sent(draft, held)

    def _sent(self, draft: DraftT, held: Held) -> Reply[DraftT]:
        snapshot, touch = self.snapshot, self.touch
        with refusing_faults("bad_request"):
            submission = Submission(
                request_id=touch.request_id, revision=touch.revision, roll=self.gesture.roll, **dict(held)
            )
        try:
            after = self.tables.submit(snapshot.id, submission, token=self._token)
        except Stale as stale:
            return Reply(stale.snapshot, fitted(draft, stale.snapshot), STALE)
        except (NeedsDice, Objected):
            return Reply(snapshot, draft.but(held=held, dialog=None))
        except StorageFailure:
            raise
        except Refusal as refusal:
            return Reply(snapshot, draft, refusal.message)
        closed, steps = (
            draft.but(dialog=None, rule=None, log_until=None),
            snapshot.last.number - after.last.number,
        )
        kept = fitted(self.after(closed, held.command, after), after)
        reply = Reply(after, kept.but(went_back=(after.revision, steps) if steps > 0 else None))
        is_new_step = after.revision == snapshot.revision + 1 and held.command["type"] not in GOING_BACK
        return self.followed(draft, held, reply) if is_new_step else reply

    def with_set(self, draft: DraftT) -> DraftT:
        keeps_held = self.gesture.set.keys() <= draft.outlook
        return draft.but(**{"held": draft.held if keeps_held else None, **self.gesture.set})

    def with_put(self, draft: DraftT, field: str, key: str, value: Any) -> DraftT:
        entries = dict(draft).get(field)
        if not isinstance(entries, dict):
            raise Refusal("bad_request", f"Nothing can be put in “{field}”.")
        return draft.but(held=None, **{field: {**entries, key: value}})


def fitted(draft: DraftT, snapshot: Snapshot) -> DraftT:
    """A draft may hold a secret, so none passes from one seat to another on a shared tablet."""
    own = draft if draft.seat == snapshot.seat else type(draft)(seat=snapshot.seat)
    return own.fitted_to(snapshot.state)


def _would_lose_dice(waiting: Held, gesture: BaseGesture, outlook: frozenset[str]) -> bool:
    """Only looking about, a note, the roll itself and Cancel are let through."""
    if gesture.do is not None:
        return gesture.do != waiting.command and gesture.do.get("type") != "note"
    touches = any(value for name, value in gesture if name not in (*_ANSWERS, "set"))
    return bool(touches or gesture.set.keys() - outlook) and gesture.set != {"held": None}


def _held_after(held: Held | None, gesture: BaseGesture) -> Held | None:
    """The command that a gesture sends, with the dice and overrides gathered for it so far."""
    if gesture.do is None:
        return None
    if held is None or held.command != gesture.do:
        held = Held(command=gesture.do)
    held = held.model_copy(update={"anyway": tuple(dict.fromkeys((*held.anyway, *gesture.anyway)))})
    return held.with_die(*gesture.die) if gesture.die else held
