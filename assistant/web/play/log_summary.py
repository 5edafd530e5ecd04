"""The last step in brief, for the foot of the screen."""

from collections.abc import Callable, Collection, Iterable

from assistant.engine.formatting import counted
from assistant.session import LogEntry, Snapshot
from assistant.web.play.draft import BaseDraft
from assistant.web.play.merge_changes import merge_changes

_ROOM_ON_A_PHONE = 100


def last_action_text(
    snapshot: Snapshot, draft: BaseDraft, minor_rules: Collection[str], headline: Callable[[LogEntry], str]
) -> str:
    """Only the device that went back knows how far."""
    if snapshot.open_roll:
        return f"Roll under way: {snapshot.open_roll.in_words}."
    if snapshot.cancelled:
        return snapshot.cancelled.cancelled_text
    told = summarize_step(snapshot.last, minor_rules, headline)
    if snapshot.undone is None:
        return told
    revision, steps = draft.went_back or (None, 0)
    if revision != snapshot.revision:
        return f"{told} Next to redo: {headline(snapshot.undone)}"
    if steps == 1:
        return f"Undone: {headline(snapshot.undone)}"
    return f"Went back {counted(steps, 'step')}, to: {told}"


def headline(step: LogEntry) -> str:
    """A seat may see none of a step's lines."""
    return next((line.message for line in step.events if line.kind != "chore"), step.when)


def chores_text(steps: Iterable[LogEntry]) -> str:
    return " ".join(line.message for step in steps for line in step.events if line.kind == "chore")


def summarize_step(
    step: LogEntry, minor_rules: Collection[str], headline: Callable[[LogEntry], str] = headline
) -> str:
    """A long step is told by its headline and its consequences, less those under `minor_rules`."""
    lines = [line for line in step.events if line.kind != "chore"]
    whole = " ".join(line.message for line in lines)
    if len(lines) <= 4 and (len(whole) <= _ROOM_ON_A_PHONE or headline(step) == lines[0].message):
        return whole
    consequences = [line for line in lines[1:] if line.kind != "action" and line.rule not in minor_rules]
    ending = lines[-1].message if headline(step) == lines[0].message else ""
    return f"{headline(step)} {merge_changes(consequences) or ending}".rstrip()
