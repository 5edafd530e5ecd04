"""Turns a log that was stored in format 1, which kept only sentences, into events.

This is the only code that reads the product's own English. Those sentences can no longer change.
"""

import re
from dataclasses import replace

from assistant.engine.events import Change, Event
from assistant.engine.text import mark_lengths

_TURN = re.compile(r"Turn (\d{1,10}) ")
_MOVE = re.compile(r"[^″]+ moves [\d.]+″.*")
_CHANGES = re.compile(r"(.{1,200}): ([^:]{1,400})\.")
_CHANGE = re.compile(r"(\D*?)(?: ?(?:(\d{1,9}) → )?(\d{1,9}(?:\.\d{1,6})?)(″)?(?: (SP))?)?")


def upgrade_event(line: Event) -> Event:
    """Adds the lengths, the changes and the type that the line's text speaks of."""
    if line.is_players_note:
        return line
    line = replace(line, lengths=mark_lengths(line.text).lengths)
    if line.rule == "OG-1" and line.kind != "override":
        return replace(line, type="phase")
    if line.text.startswith("By hand, it is now "):
        return replace(line, type="correct_phase")
    if line.kind == "action" and _MOVE.fullmatch(line.text):
        return replace(line, type="move")
    if line.kind == "effect" and (told := _CHANGES.fullmatch(line.text)) and " → " in told[2]:
        parts = [_CHANGE.fullmatch(part) for part in told[2].split(", ")]
        changes = [
            Change(part[1], _figure(part[2]), _figure(part[3]), bool(part[4]), part[5] or "")
            for part in parts
            if part
        ]
        if len(changes) == len(parts):
            return replace(line, type="change", subject=told[1], name=told[1], changes=tuple(changes))
    return line


def _figure(written: str | None) -> float | None:
    return float(written) if written else None


def turn_named(before: str, after: str) -> int | None:
    """Finds a step's turn from the lines that say where the game stood before and after it."""
    named = _TURN.match(after) or _TURN.match(before)
    return int(named[1]) if named else None
