"""Summarizes the game's last logged step for the footer of the play screen."""

from collections.abc import Callable, Collection, Iterable

from assistant.engine.formatting import counted
from assistant.engine.text import join_text, say
from assistant.session import LogEntry, Snapshot
from assistant.web.play.draft import BaseDraft
from assistant.web.play.merge_changes import merge_changes

_MAX_CHARACTERS_ON_A_PHONE = 100


def last_action_text(
    snapshot: Snapshot,
    draft: BaseDraft,
    summarize: Callable[[LogEntry], str],
    headline: Callable[[LogEntry], str],
) -> str:
    """Describes the last step, roll or undo. Only the device that undid steps is told how many."""
    if snapshot.open_roll:
        return say("Roll under way: {}.", snapshot.open_roll.in_words)
    if snapshot.cancelled:
        return snapshot.cancelled.cancelled_text
    summary = summarize(snapshot.last)
    if snapshot.undone is None:
        return summary
    revision, steps = draft.went_back or (None, 0)
    if revision != snapshot.revision:
        return summary + " Next to redo: " + headline(snapshot.undone)
    if steps == 1:
        return "Undone: " + headline(snapshot.undone)
    return f"Went back {counted(steps, 'step')}, to: " + summary


def headline(step: LogEntry) -> str:
    """Gives the step's first message, or its turn and phase if this seat may see none of its events."""
    return next((line.message for line in step.events if line.kind != "chore"), step.status_line_before)


def chores_text(steps: Iterable[LogEntry]) -> str:
    return join_text(" ", (line.message for step in steps for line in step.events if line.kind == "chore"))


def summarize_step(
    step: LogEntry, minor_rules: Collection[str], headline: Callable[[LogEntry], str] = headline
) -> str:
    """Writes a short step in full, and a long one as its headline and its effects.

    Effects that fall under `minor_rules` are left out of a long step.
    """
    lines = [line for line in step.events if line.kind != "chore"]
    whole = join_text(" ", (line.message for line in lines))
    if not lines:
        return whole
    head = headline(step)
    # This is false when the game has written a headline of its own.
    leads_with_first = head == lines[0].message
    if len(lines) <= 4 and (len(whole) <= _MAX_CHARACTERS_ON_A_PHONE or leads_with_first):
        return whole
    consequences = [line for line in lines[1:] if line.kind != "action" and line.rule not in minor_rules]
    ending = merge_changes(consequences) or (lines[-1].message if leads_with_first else "")
    return join_text(" ", filter(None, (head, ending)))
