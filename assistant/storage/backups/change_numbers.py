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
    """Identifies a change to a database by its number, and by the run of the server that made it."""

    run: str
    change: int


def latest_change(db: sqlite3.Connection) -> ChangeMark | None:
    """Returns a database's latest change, or None if it is empty or in format 1, which had no numbers."""
    if version_of(db) < 2:
        return None
    return ChangeMark(*db.execute("SELECT id, change FROM runs ORDER BY change DESC LIMIT 1").fetchone())


def has_reached(db: sqlite3.Connection, mark: ChangeMark) -> bool:
    """Tells whether the database's history includes that change."""
    query = "SELECT 1 FROM runs WHERE id = ? AND change >= ?"
    return version_of(db) > 1 and db.execute(query, (mark.run, mark.change)).fetchone() is not None


def count_change(db: sqlite3.Connection, run: str) -> None:
    """Gives the current transaction the next number, which THIS_CHANGE then reads."""
    db.execute(f"REPLACE INTO runs VALUES (?, {THIS_CHANGE} + 1)", (run,))
