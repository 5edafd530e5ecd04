"""Turns a log that was stored in format 1, which kept only sentences, into events.

It may go by their wording, because those sentences can no longer change.
"""

import re
from dataclasses import replace

from assistant.engine.events import Change, Event
from assistant.engine.text import mark_lengths

_TURN = re.compile(r"Turn (\d{1,10}) ")
_MOVE = re.compile(r"[^″]+ moves [\d.]+″.*")
_CHANGES = re.compile(r"(.{1,200}): ([^:]{1,400})\.")
_CHANGE = re.compile(r"(\D*?)(?: ?(?:(\d{1,9}) → )?(\d{1,9}(?:\.\d{1,6})?)(″)?(?: (SP))?)?")


def upgrade_event(event: Event) -> Event:
    """Fills in an old event's lengths, changes and type by parsing its text."""
    if event.is_players_note:
        return event
    event = replace(event, lengths=mark_lengths(event.text).lengths)
    if event.rule == "OG-1" and event.kind != "override":
        return replace(event, type="phase")
    if event.text.startswith("By hand, it is now "):
        return replace(event, type="correct_phase")
    if event.kind == "action" and _MOVE.fullmatch(event.text):
        return replace(event, type="move")
    if event.kind == "effect" and (found := _CHANGES.fullmatch(event.text)) and " → " in found[2]:
        parts = [_CHANGE.fullmatch(part) for part in found[2].split(", ")]
        changes = [
            Change(part[1], _number(part[2]), _number(part[3]), bool(part[4]), part[5] or "")
            for part in parts
            if part
        ]
        if len(changes) == len(parts):
            return replace(event, type="change", subject=found[1], name=found[1], changes=tuple(changes))
    return event


def _number(written: str | None) -> float | None:
    return float(written) if written else None


def turn_named(before: str, after: str) -> int | None:
    """Finds a step's turn from the game's status lines before and after it."""
    named = _TURN.match(after) or _TURN.match(before)
    return int(named[1]) if named else None
