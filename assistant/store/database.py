"""The database file: its schema, its format version and its transactions."""

import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assistant.engine.objections import Refusal

FORMAT_VERSION = 1

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id TEXT PRIMARY KEY, kind TEXT NOT NULL, scenario TEXT NOT NULL, name TEXT NOT NULL, seed BLOB NOT NULL,
    revision INTEGER NOT NULL, head INTEGER NOT NULL, tip INTEGER NOT NULL, seating TEXT NOT NULL,
    played_at REAL NOT NULL, is_deleted INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE steps (
    game TEXT NOT NULL, id INTEGER NOT NULL, parent INTEGER, number INTEGER NOT NULL,
    taken_in TEXT NOT NULL, stands TEXT NOT NULL, lines TEXT NOT NULL, seat TEXT, reveals INTEGER NOT NULL,
    command TEXT NOT NULL, dice TEXT NOT NULL, seeded_dice INTEGER NOT NULL,
    state_version INTEGER NOT NULL, parts TEXT NOT NULL, state BLOB NOT NULL,
    PRIMARY KEY (game, id)
);
-- The current line of play, so that any step of it is one look-up away. Rows past a game's tip are stale.
CREATE TABLE line (
    game TEXT NOT NULL, number INTEGER NOT NULL, step INTEGER NOT NULL, PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE requests (
    game TEXT NOT NULL, id TEXT NOT NULL, revision INTEGER NOT NULL, PRIMARY KEY (game, id)
) WITHOUT ROWID;
CREATE TABLE parts (hash TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE photos (hash TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE game_photos (game TEXT NOT NULL, hash TEXT NOT NULL, PRIMARY KEY (game, hash)) WITHOUT ROWID;
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class StorageFailure(Refusal):
    """The fault is the disk's or the database's, not the request's."""


class Database:
    """One connection, used by one thread at a time. No other process can use the file while it is open."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.RLock()
        try:
            self._connection = _connect(path)
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                message = f"{path} is in use by another Kaiju Table. Stop that one, or choose another folder."
                raise StorageFailure("database_in_use", message) from error
            message = f"{path} cannot be opened: {error}. It has been left as it is."
            raise StorageFailure("unreadable", message) from error

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock:
                yield self._connection
        except (sqlite3.Error, zlib.error, ValueError) as error:
            raise StorageFailure("unreadable", f"The saved games cannot be read: {error}.") from error

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on the disk when the block ends."""
        try:
            with self._lock, self._connection:
                yield self._connection
        except sqlite3.Error as error:
            message = f"That could not be saved, so nothing has changed: {error}."
            raise StorageFailure("not_saved", message) from error

    def close(self) -> None:
        with self._lock:
            self._connection.close()


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=1, check_same_thread=False)
    try:
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise StorageFailure(
                "newer_version",
                f"{path} has format version {version}, and this Kaiju Table reads up to version "
                f"{FORMAT_VERSION}. Upgrade Kaiju Table to open it.",
            )
        for setting in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON"):
            connection.execute(f"PRAGMA {setting}")
        if version == 0:
            connection.executescript(_SCHEMA)
    except BaseException:
        connection.close()
        raise
    return connection
