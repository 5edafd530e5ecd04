"""Converts steps and games to and from rows of the database."""

import json
import sqlite3
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from assistant.engine.events import AttackRecord, Event
from assistant.engine.serialize import adapter_for
from assistant.storage.journal.records import LogEntry, StepRecord, StoredState
from assistant.storage.upgrade_old_log import turn_named, upgrade_event

GameRow = dict[str, Any]

ADD_STEP = (
    "INSERT INTO steps VALUES (:game, :id, :parent, :number, :taken_in, :stands, :lines, :seat, "
    ":reveals, :command, :dice, :seeded_dice, :state_version, :parts, :state, :checksum)"
)


@dataclass(frozen=True, slots=True)
class _StoredLog:
    events: tuple[Event, ...]
    turn: int | None = None


def game_row(db: sqlite3.Connection, game_id: str) -> GameRow:
    """Reads a game's row, filling in any columns that format 1 lacks. Raises TypeError if it is missing."""
    row = dict(db.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone())
    if "tip_step" not in row:
        query = "SELECT step FROM line WHERE game = ? AND number = ?"
        (tip_step,) = db.execute(query, (game_id, row["tip"])).fetchone()
        row |= {"extras": "", "tip_step": tip_step, "played": 0, "changed": 1}
    return row


def checksum_of(db: sqlite3.Connection, game_id: str, step_id: int) -> int | None:
    """Returns a stored step's checksum, which tells whether two databases hold the same step."""
    row = db.execute("SELECT checksum FROM steps WHERE game = ? AND id = ?", (game_id, step_id)).fetchone()
    return row[0] if row else None


def row_for_game(game_id: str, row: sqlite3.Row) -> dict[str, Any]:
    """Verifies a step's row, and returns a copy that belongs to the game with this id."""
    verify_checksum(row)
    if row["game"] == game_id:
        return dict(row)
    moved = {**row, "game": game_id}
    return moved | {"checksum": _checksum(moved)}


def step_to_row(game_id: str, step: StepRecord) -> dict[str, object]:
    log = _StoredLog(step.entry.events, step.entry.turn)
    row = {
        "game": game_id,
        "id": step.id,
        "parent": step.parent,
        "number": step.entry.number,
        "taken_in": step.entry.status_line_before,
        "stands": step.status_line,
        "lines": adapter_for(_StoredLog).dump_json(log, exclude_defaults=True).decode(),
        "seat": step.entry.seat,
        "reveals": int(step.entry.reveals),
        "command": json.dumps(step.command),
        "dice": json.dumps(step.dice),
        "seeded_dice": step.seeded_dice,
        "state_version": step.state.version,
        "parts": json.dumps(step.state.parts),
        "state": step.state.data,
    }
    return row | {"checksum": _checksum(row)}


def verify_checksum(row: sqlite3.Row) -> None:
    if row["checksum"] != _checksum(dict(row)):
        raise ValueError("a step has changed since it was written")


def _checksum(row: Mapping[str, Any]) -> int:
    """Computes a step's CRC from all its columns. A migration that adds a column must recompute it."""
    others = {name: value for name, value in row.items() if name not in ("state", "checksum")}
    return zlib.crc32(row["state"], zlib.crc32(json.dumps(others, sort_keys=True).encode()))


def entry_from_row(row: sqlite3.Row) -> LogEntry:
    """Reads a step's log entry. Format 1 stored a list of sentences, which is upgraded as it is read."""
    if row["lines"].startswith("["):
        lines = (
            Event(text, rule, kind, AttackRecord(*shot) if shot else None, seat)
            for text, rule, kind, seat, *shot in json.loads(row["lines"])
        )
        log = _StoredLog(tuple(map(upgrade_event, lines)), turn_named(row["taken_in"], row["stands"]))
    else:
        log = adapter_for(_StoredLog).validate_json(row["lines"])
    return LogEntry(row["number"], row["taken_in"], log.events, row["seat"], bool(row["reveals"]), log.turn)


def step_from_row(row: sqlite3.Row) -> StepRecord:
    verify_checksum(row)
    return StepRecord(
        id=row["id"],
        parent=row["parent"],
        entry=entry_from_row(row),
        status_line=row["stands"],
        command=json.loads(row["command"]),
        dice=tuple(json.loads(row["dice"])),
        seeded_dice=row["seeded_dice"],
        state=StoredState(row["state_version"], row["state"], json.loads(row["parts"])),
    )
