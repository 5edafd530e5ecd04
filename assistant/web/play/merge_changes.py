"""Merges several changes to one piece or player into a single sentence."""

from collections.abc import Iterable
from dataclasses import replace

from assistant.engine.events import Event, change_event
from assistant.engine.text import join_text


def merge_changes(events: Iterable[Event]) -> str:
    """Writes the events as text, so that "body 60 → 58" and a later "body 58 → 56" give "body 60 → 56"."""
    merged: dict[str | int, Event] = {}
    for number, event in enumerate(events):
        if not (event.subject and any(change.before is not None for change in event.changes)):
            merged[number] = event
            continue
        changes = {change.name: change for change in merged.get(event.subject, event).changes}
        for change in event.changes:
            changes[change.name] = replace(change, before=changes.get(change.name, change).before)
        merged[event.subject] = change_event(event.subject, event.name, changes.values(), event.rule)
    return join_text(" ", (event.message for event in merged.values()))
