"""The open database: its transactions, and what becomes of them once it is damaged."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from assistant.store import checks
from assistant.store.backups import Backups
from assistant.store.failures import READING_ERRORS, Damaged, NotSaved, StorageFailure, disk_trouble
from assistant.store.opening import open_database
from assistant.store.recovery import Recovery, recover, take_back_unfinished

_PAGES_BETWEEN_TURNS = 256


class Database:
    """One connection, used by one thread at a time. While there is `damage`, every use raises Damaged."""

    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / "games.sqlite3"
        self.backups = Backups(data_dir / "backups")
        self.damage: str | None = None
        self._lock = threading.RLock()
        self._one_copy_at_a_time = threading.Lock()
        self._connection: sqlite3.Connection | None = None
        self._changes = 0
        self._changes_copied: int | None = None
        self._changes_backed_up: int | None = None
        self._open()

    def require_sound(self) -> None:
        if self.damage:
            raise Damaged(self.damage)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            db = self._sound_connection()
            try:
                yield db
            except READING_ERRORS as error:
                cause = self._cause_of(error)
                raise StorageFailure("unreadable", f"The saved games cannot be read: {cause}.") from error

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on the disk when the block ends."""
        with self._lock:
            db = self._sound_connection()
            # SQLite would go on writing to a file that nobody can open again.
            if not (self.path.exists() and os.path.samestat(self.path.stat(), self._file)):
                raise NotSaved(f"{self.path} has been moved or deleted")
            try:
                with db:
                    yield db
            except sqlite3.Error as error:
                raise NotSaved(self._cause_of(error)) from error
            self._changes += 1

    def back_up(self) -> None:
        """If anything has changed. Play goes on meanwhile. Raises StorageFailure."""
        with self._one_copy_at_a_time:
            if self._changes_backed_up == self._changes:
                return
            with self.reading() as db:
                (size,) = db.execute(
                    "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
                ).fetchone()
            try:
                self.backups.add(self._copy_into, size)
            except (Damaged, OSError, sqlite3.Error) as error:
                with self._lock:
                    cause = self._cause_of(error)
                raise StorageFailure("not_saved", f"No backup could be made: {cause}.") from error
            self._changes_backed_up = self._changes_copied

    def restore(self) -> Recovery | None:
        """None if there is no damage after all, as when the players have put a good file in its place."""
        with self._one_copy_at_a_time, self._lock:
            if not self.damage:
                return None
            self.close()
            self._changes += 1
            try:
                self._open()
                if not self.damage:
                    return None
                recovery = recover(self.path, self.backups.latest(must_be_sound=True))
                self.backups.set_aside_after(recovery.backup, recovery.kept_in)
            except (OSError, sqlite3.Error) as error:
                raise NotSaved(_in_words(error)) from error
            self._open()
            return recovery

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _open(self) -> None:
        if not self.path.exists():
            take_back_unfinished(self.path)
        try:
            self._connection = open_database(self.path, self.backups.latest())
            self._file, self.damage = self.path.stat(), None
        except Damaged as damaged:
            self.damage = damaged.cause

    def _sound_connection(self) -> sqlite3.Connection:
        self.require_sound()
        if self._connection is None:
            raise StorageFailure("unreadable", "Kaiju Table is stopping. Start it again to play on.")
        return self._connection

    def _cause_of(self, error: Exception) -> str:
        """Raises Damaged if a look at the whole database finds that to be the cause."""
        if not disk_trouble(error) and not isinstance(error, OSError):
            db = self._sound_connection()
            try:
                with suppress(sqlite3.Error), checks.finding_damage():
                    checks.check_thoroughly(db)
            except Damaged as damaged:
                self.damage = damaged.cause
                raise
        return _in_words(error)

    def _copy_into(self, target: sqlite3.Connection) -> None:
        """SQLite adds to the copy whatever is written in the turns between."""

        def give_a_turn(_status: int, remaining: int, _total: int) -> None:
            if remaining:
                self._lock.release()
                time.sleep(0.002)
                self._lock.acquire()

        with self._lock:
            self._sound_connection().backup(target, pages=_PAGES_BETWEEN_TURNS, progress=give_a_turn)
            self._changes_copied = self._changes


def _in_words(error: Exception) -> str:
    if isinstance(error, Damaged):
        return "the copy came out damaged"
    return disk_trouble(error) or str(getattr(error, "strerror", None) or error).lower()
