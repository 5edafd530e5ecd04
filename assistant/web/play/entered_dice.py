"""Copies entered dice between a device's draft and the roll that the game stores for all devices."""

from contextlib import suppress

from pydantic import ValidationError

from assistant.engine.dice import NeedsDice
from assistant.session.unfinished_roll import EnteredDie, UnfinishedRoll, roll_names
from assistant.web.play.draft import BaseDraft, DraftT, PendingCommand


def sync_roll_panel(draft: DraftT, roll: UnfinishedRoll | None) -> DraftT:
    """Changes the draft to show a roll that this device has not seen, or clears it if its roll is over."""
    if draft.roll_seen == (roll and roll.revision):
        return draft
    draft = draft.cleared()
    if roll is not None:
        with suppress(ValidationError):  # Another version's screen may have stored it.
            draft = draft.with_changes(**roll.panel)
    return draft


def sync_entered_dice(draft: DraftT, roll: UnfinishedRoll | None) -> DraftT:
    """Replaces any dice in the draft with those that the game has stored."""
    pending = None if draft.has_dice else draft.pending
    if roll and roll.command:
        pending = PendingCommand(command=roll.command, dice=roll.dice, anyway=roll.anyway)
    return draft.model_copy(update={"pending": pending, "roll_seen": roll and roll.revision})


def roll_to_store(draft: BaseDraft, entered: tuple[EnteredDie, ...] = ()) -> UnfinishedRoll | None:
    """Builds the unfinished roll for the game to store, or returns None if no dice have been entered."""
    if not (entered or draft.unassigned_dice):
        return None
    not_stored = {*draft.view_fields, "seat", "pending", "roll_seen"}
    pending = draft.pending if entered else None
    return UnfinishedRoll(
        command=pending.command if pending else None,
        anyway=pending.anyway if pending else (),
        entered=entered,
        loose=draft.unassigned_dice,
        panel=draft.model_dump(mode="json", exclude=not_stored, exclude_defaults=True),
    )


def entered_die(question: NeedsDice, index: int, total: int) -> tuple[EnteredDie, ...]:
    """Records the answer to the step's roll number `index`. The result is empty if there is no such roll."""
    if index >= len(question.asked):
        return ()
    name, label = roll_names(question.asked)[index], question.asked[index].label
    return (EnteredDie(index=index, name=name, label=label, total=total),)
