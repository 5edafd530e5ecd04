"""The last step in brief, for the foot of the screen."""

from assistant.engine.steps import Line
from assistant.engine.words import counted
from assistant.table import Snapshot
from assistant.web.ogre.draft import Draft


def last_action(snapshot: Snapshot, draft: Draft) -> str:
    """Only the device that went back knows how far."""
    told = in_brief([line for line in snapshot.last.lines if line.kind != "chore"])
    if snapshot.undone is None:
        return told
    revision, steps = draft.went_back or (None, 0)
    if revision != snapshot.revision:
        return f"{told} Next to redo: {snapshot.undone.lines[0].text}"
    if steps == 1:
        return f"Undone: {snapshot.undone.lines[0].text}"
    return f"Went back {counted(steps, 'step')}, to: {told}"


def chores(snapshot: Snapshot) -> str:
    lines = () if snapshot.undone else snapshot.last.lines
    return " ".join(line.text for line in lines if line.kind == "chore")


def in_brief(lines: list[Line]) -> str:
    """A long step is told by its first line and its consequences. The chores list the town's."""
    if len(lines) <= 4:
        return " ".join(line.text for line in lines)
    consequences = [line for line in lines[1:] if line.kind != "action" and line.rule != "OG-23"]
    return " ".join(line.text for line in (lines[0], *(consequences or lines[-1:])))
