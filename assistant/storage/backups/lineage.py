"""Tells whether one database is an earlier state of another, as a backup is of its own database.

Changes are numbered, and each run of the server records the last number that it used under a random id.
Two copies that are played separately go on under different ids, so neither is taken for the other's past.
"""

import sqlite3
from dataclasses import dataclass

from assistant.storage.journal.schema import version_of

THIS_CHANGE = "(SELECT max(change) FROM runs)"


@dataclass(frozen=True, slots=True)
class ChangeMark:
    """The latest change to a database, and the run that made it."""

    run: str
    change: int


def latest_change(db: sqlite3.Connection) -> ChangeMark | None:
    """None for an empty database, or one of format 1, which did not number its changes."""
    if version_of(db) < 2:
        return None
    return ChangeMark(*db.execute("SELECT id, change FROM runs ORDER BY change DESC LIMIT 1").fetchone())


def has_reached(db: sqlite3.Connection, position: ChangeMark) -> bool:
    """Whether the database is at that position now, or has been."""
    query = "SELECT 1 FROM runs WHERE id = ? AND change >= ?"
    return version_of(db) > 1 and db.execute(query, (position.run, position.change)).fetchone() is not None


def count_change(db: sqlite3.Connection, run: str) -> None:
    """Gives the current transaction the next number, which THIS_CHANGE then reads."""
    db.execute(f"REPLACE INTO runs VALUES (?, {THIS_CHANGE} + 1)", (run,))
