"""A step as a row of the database, and back."""

import json
import sqlite3
from dataclasses import astuple

from assistant.engine.steps import Line, Shot
from assistant.store.records import Entry, StepRecord, StoredState


def row_from(step: StepRecord) -> dict[str, object]:
    return {
        "id": step.id,
        "parent": step.parent,
        "number": step.entry.number,
        "taken_in": step.entry.when,
        "stands": step.stands,
        "lines": json.dumps([_listed(line) for line in step.entry.lines]),
        "seat": step.entry.seat,
        "reveals": step.entry.reveals,
        "command": json.dumps(step.command),
        "dice": json.dumps(step.dice),
        "seeded_dice": step.seeded_dice,
        "state_version": step.state.version,
        "parts": json.dumps(step.state.parts),
        "state": step.state.data,
    }


def _listed(line: Line) -> tuple[object, ...]:
    return (line.text, line.rule, line.kind, line.seat, *(astuple(line.shot) if line.shot else ()))


def entry_from(row: sqlite3.Row) -> Entry:
    lines = (
        Line(text, rule, kind, Shot(*shot) if shot else None, seat)
        for text, rule, kind, seat, *shot in json.loads(row["lines"])
    )
    return Entry(row["number"], row["taken_in"], tuple(lines), row["seat"], bool(row["reveals"]))


def step_from(row: sqlite3.Row) -> StepRecord:
    return StepRecord(
        id=row["id"],
        parent=row["parent"],
        entry=entry_from(row),
        stands=row["stands"],
        command=json.loads(row["command"]),
        dice=tuple(json.loads(row["dice"])),
        seeded_dice=row["seeded_dice"],
        state=StoredState(row["state_version"], row["state"], json.loads(row["parts"])),
    )
