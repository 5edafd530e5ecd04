"""What a tap or a drag does: it changes the device's draft, or sends a command to the table."""

from typing import Any, ClassVar, Generic, TypeVar

from assistant.engine.dice import NeedsDice
from assistant.engine.models import Value
from assistant.engine.objections import Objected, Refusal
from assistant.session import Snapshot, Stale, StorageFailure, Submission, Tables, refusing_faults
from assistant.session.submission import FinishingSubmission
from assistant.session.unfinished_roll import RollUnderWay
from assistant.web.number_box import with_numbers
from assistant.web.play.attempt import as_sent
from assistant.web.play.confirmation import Confirmation, Unconfirmed
from assistant.web.play.draft import BaseDraft, BaseGesture, Held
from assistant.web.play.entered_dice import entered_die, roll_in, with_dice_of, with_panel_of
from assistant.web.play.reply import Reply

DraftT = TypeVar("DraftT", bound=BaseDraft)
GestureT = TypeVar("GestureT", bound=BaseGesture)

GOING_BACK = ("undo", "redo", "rewind")
STALE = "Not applied: another device changed the game first."
_CANCEL_ROLL = Held(command={"type": "cancel_roll"})
_ANSWERS = ("do", "die", "roll", "stop", "anyway")


class Touch(Value, Generic[DraftT, GestureT]):
    request_id: str
    revision: int
    draft: DraftT
    gesture: GestureT


class Gestures(Generic[DraftT, GestureT]):
    """The answer to one touch. A game says what a tap means, and may extend the other public methods.

    `snapshot` is the game before the touch, as the device's seat sees it.
    `uses_loose_dice` has the types of the commands that are made from a draft's loose dice.
    """

    uses_loose_dice: ClassVar[tuple[str, ...]] = ()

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

    def confirmation_for(self, draft: DraftT, command: Value) -> Confirmation | None:
        """What to ask first, if a slip that sent this command would end the game or remove a model."""
        return None

    def followed(self, draft: DraftT, held: Held, reply: Reply[DraftT]) -> Reply[DraftT]:
        """The reply, after any steps that the tablet takes by itself. `draft` is as it was before."""
        return reply

    def respond(self) -> Reply[DraftT]:
        draft = fitted(self.touch.draft, self.snapshot)
        if self.touch.draft.seat != self.snapshot.seat:
            return Reply(self.snapshot, draft)
        with refusing_faults("bad_request"):
            try:
                return self._answer(draft)
            except Stale as stale:
                return Reply(stale.snapshot, fitted(draft, stale.snapshot), STALE)
            except StorageFailure:
                raise
            except Refusal as refusal:
                can_stop = refusal.code == "roll_under_way" and draft.held and self.stopped(draft, draft.held)
                way_out = " Stop here applies the dice so far." if can_stop else ""
                return Reply(self.snapshot, draft, refusal.message + way_out)

    def _answer(self, draft: DraftT) -> Reply[DraftT]:
        self.gesture = self.gesture.model_copy(update={"do": with_numbers(self.gesture.do)})
        snapshot, gesture, roll = self.snapshot, self.gesture, self.snapshot.open_roll
        if gesture.tick:
            after = self.tables.tick(snapshot.id, *gesture.tick, self.touch.request_id, self._token)
            return Reply(after, fitted(draft, after))
        held = _held_after(draft.held, gesture)
        if roll and gesture.do == {"type": "undo"}:
            return self._without_last_die(draft, roll)
        if snapshot.cancelled and gesture.do == {"type": "undo"}:
            return self._keeping(with_panel_of(draft, snapshot.cancelled), snapshot.cancelled)
        if roll and roll.command and draft.held and held is None:
            if gesture.set == {"held": None}:
                held = _CANCEL_ROLL
            elif _changes_the_command(gesture, draft.outlook):
                raise roll.refusal()
        if gesture.stop and held is None and draft.held:
            held = self._cut_short(draft, draft.held)
        if held is None:
            result = self.drafted(draft)
            if isinstance(result, type(draft)):
                return self._redrafted(draft, result.fitted_to(snapshot.state))
            held = Held(command=as_sent(result))
        if unconfirmed := self._unconfirmed(draft, held):
            return Reply(snapshot, draft.but(dialog="confirm", unconfirmed=unconfirmed))
        return self._sent(draft, held)

    def _cut_short(self, draft: DraftT, whole: Held) -> Held | None:
        held = self.stopped(draft, whole)
        if held and any(die is not None for die in whole.dice[len(held.dice) :]):
            raise Refusal(
                "bad_die", "A row was skipped. Enter its die first, or the dice below it would be lost."
            )
        return held

    def _unconfirmed(self, draft: DraftT, held: Held) -> Unconfirmed | None:
        """A command is asked about when it is first sent. One that is stale or faulty is left to fail."""
        snapshot, gesture = self.snapshot, self.gesture
        is_answer = gesture.is_confirmed or gesture.die or gesture.roll or gesture.stop or gesture.anyway
        if is_answer or self.touch.revision != snapshot.revision:
            return None
        try:
            with refusing_faults("bad_command"):
                asked = self.confirmation_for(draft, snapshot.game.read_command(held.command))
        except Refusal:
            return None
        if asked is None:
            return None
        return Unconfirmed(command=held.command, revision=snapshot.revision, confirmation=asked)

    def _redrafted(self, draft: DraftT, result: DraftT) -> Reply[DraftT]:
        """Loose dice are stored as they are tapped in. An undone roll goes when its command does."""
        if result.loose_dice == draft.loose_dice and _has_dice(result) == _has_dice(draft):
            return Reply(self.snapshot, with_dice_of(result, self.snapshot.roll))
        if self.snapshot.open_roll and not result.loose_dice and self.gesture.clear:
            raise self.snapshot.open_roll.refusal()
        return self._keeping(result, roll_in(result))

    def _without_last_die(self, draft: DraftT, roll: RollUnderWay) -> Reply[DraftT]:
        if roll.entered and draft.held:
            draft = draft.but(held=draft.held.model_copy(update={"dice": ()}))
            return self._keeping(draft, roll_in(draft, roll.entered[:-1]))
        if not draft.loose_dice:
            return self._sent(draft, _CANCEL_ROLL)
        draft = draft.without_last_loose_die().but(held=None)
        return self._keeping(draft, roll_in(draft))

    def _keeping(self, draft: DraftT, roll: RollUnderWay | None) -> Reply[DraftT]:
        """Stores the roll, and shows it."""
        touch = self.touch
        after = self.tables.keep_roll(self.snapshot.id, roll, touch.request_id, touch.revision, self._token)
        return Reply(after, with_dice_of(draft, after.roll))

    def _waiting(self, draft: DraftT, held: Held, stop: NeedsDice | Objected) -> Reply[DraftT]:
        """A command has stopped for dice, or at an objection."""
        roll, die = self.snapshot.roll, self.gesture.die
        is_another = roll is not None and roll.command not in (None, held.command)
        if roll and is_another and not roll.is_undone:
            raise roll.refusal()
        draft = draft.but(held=held, dialog=None)
        earlier = roll.entered if roll and not is_another else ()
        entry = entered_die(stop, *die) if die and isinstance(stop, NeedsDice) else ()
        if entry or is_another:
            return self._keeping(draft, roll_in(draft, (*earlier, *entry)))
        return Reply(self.snapshot, with_dice_of(draft, roll))

    def _ends_the_roll(self, held: Held) -> bool:
        roll = self.snapshot.roll
        if roll and roll.command:
            return held.command == roll.command or (self.gesture.stop and self.gesture.do is None)
        return held.command.get("type") in self.uses_loose_dice

    def _sent(self, draft: DraftT, held: Held) -> Reply[DraftT]:
        snapshot, touch = self.snapshot, self.touch
        submission = (FinishingSubmission if self._ends_the_roll(held) else Submission)(
            request_id=touch.request_id, revision=touch.revision, roll=self.gesture.roll, **dict(held)
        )
        try:
            after = self.tables.submit(snapshot.id, submission, token=self._token)
        except (NeedsDice, Objected) as stop:
            return self._waiting(draft, held, stop)
        if held is _CANCEL_ROLL:
            return Reply(after, with_dice_of(draft, None))
        closed, steps = (
            draft.but(dialog=None, rule=None, log_until=None, roll_seen=after.roll and draft.roll_seen),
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
    if own.dialog == "confirm" and not (own.unconfirmed and own.unconfirmed.revision == snapshot.revision):
        own = own.but(dialog=None)
    if own.unconfirmed and own.dialog != "confirm":
        own = own.but(unconfirmed=None)
    return with_dice_of(with_panel_of(own, snapshot.roll).fitted_to(snapshot.state), snapshot.roll)


def _has_dice(draft: BaseDraft) -> bool:
    return draft.held is not None and draft.held.has_dice


def _changes_the_command(gesture: BaseGesture, outlook: frozenset[str]) -> bool:
    """Whether a gesture does more than change what the device looks at."""
    touches = any(value for name, value in gesture if name not in (*_ANSWERS, "set"))
    return bool(touches or gesture.set.keys() - outlook)


def _held_after(held: Held | None, gesture: BaseGesture) -> Held | None:
    """The command that a gesture sends, with the dice and overrides gathered for it so far."""
    if gesture.do is None:
        return None
    if held is None or held.command != gesture.do:
        held = Held(command=gesture.do)
    held = held.model_copy(update={"anyway": tuple(dict.fromkeys((*held.anyway, *gesture.anyway)))})
    return held.with_die(*gesture.die) if gesture.die else held
