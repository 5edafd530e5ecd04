"""Handles a tap or a drag, which either changes the device's draft or sends a command to the game."""

from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import Field

from assistant.engine.dice import BAD_DIE, NeedsDice
from assistant.engine.models import FrozenModel
from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.session import (
    GameService,
    Snapshot,
    StaleRevision,
    StorageFailure,
    Submission,
    refuse_if_invalid,
)
from assistant.session.submission import FinishingSubmission
from assistant.session.unfinished_roll import UnfinishedRoll
from assistant.web.number_box import parse_typed_numbers
from assistant.web.play.command_preview import command_json
from assistant.web.play.confirmation import Confirmation, UnconfirmedCommand
from assistant.web.play.draft import BaseGesture, DraftT, PendingCommand
from assistant.web.play.entered_dice import entered_die, roll_to_store, sync_entered_dice, sync_roll_panel
from assistant.web.play.reply import GestureReply

GestureT = TypeVar("GestureT", bound=BaseGesture)

GOING_BACK = ("undo", "redo", "rewind")
STALE = "Not applied: another device changed the game first."
_COUNTS_CLEARED = "Another device played first, so the numbers chosen on this one were not used."
_SKIPPED_ROW = "A row was skipped. Enter its die first, or the dice below it would be lost."
_CANCEL_ROLL = PendingCommand(command={"type": "cancel_roll"})
_COMMAND_FIELDS = ("do", "die", "roll", "stop", "anyway")


class GestureRequest(FrozenModel, Generic[DraftT, GestureT]):
    """The request that a page sends for each gesture, with its draft and the revision that it shows.

    `shown` has the digests of the parts of the screen that the page holds, which need not be sent again.
    """

    request_id: str
    revision: int
    draft: DraftT
    gesture: GestureT
    shown: tuple[str, ...] = Field(default=(), max_length=100)


class GestureHandler(Generic[DraftT, GestureT]):
    """Handles one gesture. Each game's subclass defines `on_tap`, and may override other public methods.

    `snapshot` is the game before the gesture, as the device's seat sees it.
    """

    commands_using_unassigned_dice: ClassVar[tuple[str, ...]] = ()

    def __init__(
        self, service: GameService, game_id: str, request: GestureRequest[DraftT, GestureT], token: str | None
    ) -> None:
        self.service, self.request, self.gesture, self._token = service, request, request.gesture, token
        self.snapshot = service.open(game_id, token)

    def on_tap(self, draft: DraftT, thing: str) -> DraftT | FrozenModel:
        """Handles a tap, and returns the new draft or a command to send. A Refusal is shown as a notice."""
        return draft

    def apply_to_draft(self, draft: DraftT) -> DraftT | FrozenModel:
        """Handles a gesture that carries no command, and returns the new draft or a command to send."""
        gesture = self.gesture
        draft = draft.cleared() if gesture.clear else draft
        if gesture.set:
            return self.with_fields(draft)
        if gesture.put:
            return self.with_entry(draft, *gesture.put)
        return (
            self.on_tap(draft.with_changes(pending=None, dialog=None), gesture.tap) if gesture.tap else draft
        )

    def after(self, draft: DraftT, command: dict[str, Any], after: Snapshot) -> DraftT:
        """Returns the draft that the device keeps once its own command has been applied."""
        return draft if command["type"] == "note" else draft.cleared()

    def stop_early(self, draft: DraftT, pending: PendingCommand) -> PendingCommand | None:
        """Cuts a command of many rolls down to those entered so far, or returns None if it cannot be cut."""
        return None

    def confirmation_for(self, draft: DraftT, command: FrozenModel) -> Confirmation | None:
        """Returns the question to ask first, if the command would end the game or remove a piece."""
        return None

    def run_follow_ups(
        self, draft: DraftT, pending: PendingCommand, reply: GestureReply[DraftT]
    ) -> GestureReply[DraftT]:
        """Takes any automatic steps that follow the command. `draft` is the one from before the command."""
        return reply

    def respond(self) -> GestureReply[DraftT]:
        draft = sanitize_draft(self.request.draft, self.snapshot)
        if self.request.draft.seat != self.snapshot.seat:
            return GestureReply(self.snapshot, draft)
        with refuse_if_invalid("bad_request"):
            try:
                reply = self._handle(draft)
            except StaleRevision as stale:
                return GestureReply(stale.snapshot, sanitize_draft(draft, stale.snapshot), STALE)
            except StorageFailure:
                raise
            except Refusal as refusal:
                pending = draft.pending
                can_stop = refusal.code == "roll_under_way" and pending and self.stop_early(draft, pending)
                way_out = " Stop here applies the dice so far." if can_stop else ""
                return GestureReply(self.snapshot, draft, refusal.message + way_out)
        is_lost = self.request.draft.has_counts and not draft.has_counts
        return replace(reply, notice=reply.notice or _COUNTS_CLEARED) if is_lost else reply

    def _handle(self, draft: DraftT) -> GestureReply[DraftT]:
        self.gesture = self.gesture.model_copy(update={"do": parse_typed_numbers(self.gesture.do)})
        snapshot, gesture, roll = self.snapshot, self.gesture, self.snapshot.open_roll
        if gesture.tick:
            after = self.service.tick(snapshot.id, *gesture.tick, self.request.request_id, self._token)
            return GestureReply(after, sanitize_draft(draft, after))
        pending = _command_sent_by(draft.pending, gesture)
        if roll and gesture.do == {"type": "undo"}:
            return self._undo_last_die(draft, roll)
        if snapshot.cancelled and gesture.do == {"type": "undo"}:
            return self._store_roll(sync_roll_panel(draft, snapshot.cancelled), snapshot.cancelled)
        if roll and roll.command and draft.pending and pending is None:
            if gesture.set == {"pending": None}:
                pending = _CANCEL_ROLL
            elif _changes_the_command(gesture, draft.view_fields):
                raise roll.refusal()
        if gesture.stop and pending is None and draft.pending:
            pending = self._stop_early_or_refuse(draft, draft.pending)
        if pending is None:
            result = self.apply_to_draft(draft)
            if isinstance(result, type(draft)):
                return self._reply_with_draft(draft, result.valid_for(snapshot.state))
            pending = PendingCommand(command=command_json(result))
        if unconfirmed := self._unconfirmed(draft, pending):
            return GestureReply(snapshot, draft.with_changes(dialog="confirm", unconfirmed=unconfirmed))
        return self._submit(draft, pending)

    def _stop_early_or_refuse(self, draft: DraftT, whole: PendingCommand) -> PendingCommand | None:
        pending = self.stop_early(draft, whole)
        if pending and any(die is not None for die in whole.dice[len(pending.dice) :]):
            raise BAD_DIE(_SKIPPED_ROW)
        return pending

    def _unconfirmed(self, draft: DraftT, pending: PendingCommand) -> UnconfirmedCommand | None:
        """Returns the confirmation that a new command needs. A stale or invalid one is left to fail."""
        snapshot, gesture = self.snapshot, self.gesture
        is_answer = gesture.is_confirmed or gesture.die or gesture.roll or gesture.stop or gesture.anyway
        if is_answer or self.request.revision != snapshot.revision:
            return None
        try:
            with refuse_if_invalid("bad_command"):
                asked = self.confirmation_for(draft, snapshot.game.read_command(pending.command))
        except Refusal:
            return None
        if asked is None:
            return None
        return UnconfirmedCommand(command=pending.command, revision=snapshot.revision, confirmation=asked)

    def _reply_with_draft(self, draft: DraftT, result: DraftT) -> GestureReply[DraftT]:
        """Replies with a changed draft, and updates the stored roll if the draft's dice have changed."""
        if result.unassigned_dice == draft.unassigned_dice and result.has_dice == draft.has_dice:
            return GestureReply(self.snapshot, sync_entered_dice(result, self.snapshot.roll))
        if self.snapshot.open_roll and not result.unassigned_dice and self.gesture.clear:
            raise self.snapshot.open_roll.refusal()
        return self._store_roll(result, roll_to_store(result))

    def _undo_last_die(self, draft: DraftT, roll: UnfinishedRoll) -> GestureReply[DraftT]:
        if roll.entered and draft.pending:
            draft = draft.with_changes(pending=draft.pending.model_copy(update={"dice": ()}))
            return self._store_roll(draft, roll_to_store(draft, roll.entered[:-1]))
        if not draft.unassigned_dice:
            return self._submit(draft, _CANCEL_ROLL)
        draft = draft.drop_unassigned_die().with_changes(pending=None)
        return self._store_roll(draft, roll_to_store(draft))

    def _store_roll(self, draft: DraftT, roll: UnfinishedRoll | None) -> GestureReply[DraftT]:
        """Stores the unfinished roll, and replies with a draft that shows it."""
        request = self.request
        after = self.service.save_unfinished_roll(
            self.snapshot.id, roll, request.request_id, request.revision, self._token
        )
        return GestureReply(after, sync_entered_dice(draft, after.roll))

    def _keep_pending(
        self, draft: DraftT, pending: PendingCommand, stop: NeedsDice | ObjectionsRaised
    ) -> GestureReply[DraftT]:
        """Keeps a command in the draft because it needs dice or breaks a rule."""
        roll, die = self.snapshot.roll, self.gesture.die
        is_another = roll is not None and roll.command not in (None, pending.command)
        if roll and is_another and not roll.is_undone:
            raise roll.refusal()
        draft = draft.with_changes(pending=pending, dialog=None)
        earlier = roll.entered if roll and not is_another else ()
        entry = entered_die(stop, *die) if die and isinstance(stop, NeedsDice) else ()
        if entry or is_another:
            return self._store_roll(draft, roll_to_store(draft, (*earlier, *entry)))
        return GestureReply(self.snapshot, sync_entered_dice(draft, roll))

    def _ends_the_roll(self, pending: PendingCommand) -> bool:
        """Whether this command uses up the roll that is under way."""
        roll = self.snapshot.roll
        if roll and roll.command:
            return pending.command == roll.command or (self.gesture.stop and self.gesture.do is None)
        return pending.command.get("type") in self.commands_using_unassigned_dice

    def _submit(self, draft: DraftT, pending: PendingCommand) -> GestureReply[DraftT]:
        snapshot, request = self.snapshot, self.request
        submission = (FinishingSubmission if self._ends_the_roll(pending) else Submission)(
            request_id=request.request_id, revision=request.revision, roll=self.gesture.roll, **dict(pending)
        )
        try:
            after = self.service.submit(snapshot.id, submission, token=self._token)
        except (NeedsDice, ObjectionsRaised) as stop:
            return self._keep_pending(draft, pending, stop)
        if pending is _CANCEL_ROLL:
            return GestureReply(after, sync_entered_dice(draft, None))
        roll_seen = after.roll and draft.roll_seen
        closed = draft.with_changes(dialog=None, rule=None, log_until=None, roll_seen=roll_seen)
        kept = sanitize_draft(self.after(closed, pending.command, after), after)
        steps = snapshot.last.number - after.last.number
        reply = GestureReply(
            after, kept.with_changes(went_back=(after.revision, steps) if steps > 0 else None)
        )
        is_new_step = after.revision == snapshot.revision + 1 and pending.command["type"] not in GOING_BACK
        return self.run_follow_ups(draft, pending, reply) if is_new_step else reply

    def with_fields(self, draft: DraftT) -> DraftT:
        """Applies a `set` gesture. The waiting command is dropped unless only the view changes."""
        keeps_pending = self.gesture.set.keys() <= draft.view_fields
        return draft.with_changes(**{"pending": draft.pending if keeps_pending else None, **self.gesture.set})

    def with_entry(self, draft: DraftT, field: str, key: str, value: Any) -> DraftT:
        """Applies a `put` gesture, which sets one entry of a dict in the draft."""
        entries = dict(draft).get(field)
        if not isinstance(entries, dict):
            raise Refusal("bad_request", f"Nothing can be put in “{field}”.")
        return draft.with_changes(pending=None, **{field: {**entries, key: value}})


def sanitize_draft(draft: DraftT, snapshot: Snapshot) -> DraftT:
    """Brings a device's draft up to date with the game.

    A draft may hold a secret, so it is emptied when a shared tablet passes to another seat.
    """
    own = draft if draft.seat == snapshot.seat else type(draft)(seat=snapshot.seat)
    if own.dialog == "confirm" and not (own.unconfirmed and own.unconfirmed.revision == snapshot.revision):
        own = own.with_changes(dialog=None)
    if own.unconfirmed and own.dialog != "confirm":
        own = own.with_changes(unconfirmed=None)
    return sync_entered_dice(sync_roll_panel(own, snapshot.roll).valid_for(snapshot.state), snapshot.roll)


def _changes_the_command(gesture: BaseGesture, view_fields: frozenset[str]) -> bool:
    """Whether a gesture does more than change what the device looks at."""
    is_edit = any(value for name, value in gesture if name not in (*_COMMAND_FIELDS, "set"))
    return bool(is_edit or gesture.set.keys() - view_fields)


def _command_sent_by(pending: PendingCommand | None, gesture: BaseGesture) -> PendingCommand | None:
    """Returns the command that a gesture sends, with the dice and overrides gathered for it so far."""
    if gesture.do is None:
        return None
    if pending is None or pending.command != gesture.do:
        pending = PendingCommand(command=gesture.do)
    pending = pending.model_copy(update={"anyway": tuple(dict.fromkeys((*pending.anyway, *gesture.anyway)))})
    return pending.with_die(*gesture.die) if gesture.die else pending
