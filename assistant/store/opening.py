"""Opening the database file, which is read through before anything is written to it."""

import sqlite3
from pathlib import Path

from assistant.store import checks
from assistant.store.backups import Backup
from assistant.store.failures import Damaged, StorageFailure, disk_trouble, sqlite_code
from assistant.store.schema import FORMAT_VERSION, upgrade, version_of


def open_database(path: Path, backup: Backup | None) -> sqlite3.Connection:
    """No other process can use the file until this is closed. Raises Damaged or another StorageFailure."""
    try:
        held = _revisions_in(path)
        if backup and any(held.get(game_id, -1) < known for game_id, known in backup.revisions.items()):
            raise Damaged("it lacks steps that its backup has" if held else "it is missing or empty")
        return _connect(path)
    except sqlite3.Error as error:
        if sqlite_code(error) == sqlite3.SQLITE_BUSY:
            message = f"{path} is in use by another Kaiju Table. Stop that one, or choose another folder."
            raise StorageFailure("database_in_use", message) from error
        message = f"{path} cannot be opened: {disk_trouble(error) or error}. It has been left as it is."
        raise StorageFailure("unreadable", message) from error


def _revisions_in(path: Path) -> dict[str, int]:
    if not _size(path):
        if _size(path.with_name(f"{path.name}-wal")):  # SQLite would delete it.
            raise Damaged("it is missing or empty, though its log of recent steps is there")
        return {}
    with checks.looking_at(path) as db:
        version = version_of(db)
        if version > FORMAT_VERSION:
            raise StorageFailure(
                "newer_version",
                f"{path} has format version {version}, and this Kaiju Table reads up to version "
                f"{FORMAT_VERSION}. Upgrade Kaiju Table to open it.",
            )
        if version < 1:
            if db.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise Damaged("it has no format version")
            return {}
        checks.check_thoroughly(db)
        return checks.revisions(db)


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=1, check_same_thread=False)
    try:
        db.row_factory = sqlite3.Row
        for setting in (
            "locking_mode = EXCLUSIVE",
            "journal_mode = WAL",
            "synchronous = FULL",
            "fullfsync = ON",
        ):
            db.execute(f"PRAGMA {setting}")
        upgrade(db)
    except BaseException:
        db.close()
        raise
    path.with_name(f"{path.name}-shm").unlink(missing_ok=True)  # Only looking it over needed that.
    return db


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
