"""Keeps two backups of the database and the library up to date, by adding to each only what has changed."""

import secrets
import shutil
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from assistant.storage.backups import find_backups as backup_files
from assistant.storage.backups import restore_point_tables
from assistant.storage.backups.change_numbers import ChangeMark, latest_change
from assistant.storage.backups.find_backups import Backup, backup_name_prefix, backup_transaction
from assistant.storage.backups.read_library import LibraryFiles
from assistant.storage.journal import checks
from assistant.storage.journal.copy_game import copy_game, remove_game, remove_unused_parts
from assistant.storage.journal.database import Database
from assistant.storage.journal.errors import NOT_SAVED, Damaged, StorageFailure, failure_reason
from assistant.storage.journal.leftover_journals import side_file
from assistant.storage.journal.rows import GameRow
from assistant.storage.journal.schema import upgrade

RESERVED_DISK_BYTES = 20 << 20
COPIES = 2


@dataclass(frozen=True, slots=True)
class _MissingChanges:
    """The changes that a backup lacks, all read from the database at one moment."""

    last_change: ChangeMark
    runs: list[sqlite3.Row]
    games: list[GameRow]
    removed: list[sqlite3.Row]
    files: dict[str, str]
    is_kept: bool


class BackupWriter:
    """Writes the backups of one database. Those of any other database in the folder are left alone."""

    def __init__(self, database: Database, library: LibraryFiles) -> None:
        self.library = library
        self._database, self._host = database, database.host
        self._folder = backup_files.backup_folder(database.path)
        self._next_to_verify = secrets.randbelow(2**30)

    def back_up(self, *, is_kept: bool = False) -> None:
        """Adds a restore point to both backups, if anything has changed. Play goes on meanwhile.

        One that `is_kept` is always added, is never pruned, and pushes out no other. Raises StorageFailure.
        """
        with self._database.backups_paused():
            self._database.check_if_modified()
            try:
                self._back_up(is_kept)
            except (Damaged, OSError, sqlite3.Error) as error:
                self._database.require_intact()
                message = f"No backup could be made: {failure_reason(error)}."
                raise StorageFailure(NOT_SAVED.code, message) from error

    def verify_next_game(self) -> None:
        """Checks one game, a different one each time, in the database and the backups, to find disk decay."""
        with self._database.backups_paused():
            with self._database.reading() as db:
                games = db.execute("SELECT id FROM games ORDER BY id").fetchall()
            if not games:
                return
            self._next_to_verify += 1
            (game_id,) = games[self._next_to_verify % len(games)]
            self._database.check_game(game_id, again=True)
            for backup in self._own_backups()[:COPIES]:
                try:
                    with backup.reading() as db:
                        if db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone():
                            checks.check_game(db, game_id)
                except Damaged:
                    self._set_aside(backup.path)

    def _back_up(self, is_kept: bool) -> None:
        self._folder.mkdir(exist_ok=True)
        self._set_aside_unreadable()
        past, files = self._own_backups(), self.library.hashes()
        own = [backup for backup in past if backup.last_change][:COPIES]
        own = [backup for backup in own if self._is_still_intact(backup)]
        if is_kept or files != (self._files_in(own[0]) if own else {}):
            with self._database.writing():  # A change to the library gets a number, as a step does.
                pass
        paths = []
        for backup in own:
            try:
                paths.append(self._update(backup.path, backup.last_change, files, is_kept))
            except Damaged:
                self._database.check_thoroughly()
                self._set_aside(backup.path)
        while len(paths) < COPIES:
            paths.append(self._create(paths, files, is_kept))
        if not is_kept:
            self._remove_superseded([backup for backup in past if backup not in own], paths[0])

    def _own_backups(self) -> list[Backup]:
        """Lists the backups that are earlier states of this database, the latest first."""
        found = backup_files.list_backups(self._database.path, self._host)
        with self._database.reading() as db:
            return [backup for backup in found if backup.is_ancestor_of(db)]

    def _is_still_intact(self, backup: Backup) -> bool:
        """Checks a whole backup if another program has written to it, and moves a damaged one away."""
        assert backup.last_change
        if not backup.path.name.startswith(backup_name_prefix(backup.path, backup.last_change)):
            try:
                with backup.reading() as db:
                    checks.check_thoroughly(db)
                    restore_point_tables.check_files(db)
            except Damaged:
                self._set_aside(backup.path)
                return False
        return True

    def _files_in(self, backup: Backup) -> dict[str, str] | None:
        assert backup.last_change
        with suppress(Damaged), backup.reading() as db:
            return restore_point_tables.files_at(db, backup.last_change.change)
        return None

    def _create(self, made: list[Path], files: dict[str, str], is_kept: bool) -> Path:
        """Builds the first backup from the database, or the second from the first."""
        draft = self._folder / "unfinished"
        try:
            _remove(draft)
            if not made:
                return self._update(draft, None, files, is_kept)
            self._require_room(made[0].stat().st_size)
            shutil.copyfile(made[0], draft)
            with draft.open("r+b") as file:
                self._host.sync_file(file)
            with checks.open_read_only(draft, immutable=True) as db:
                checks.check_thoroughly(db)
                mark = latest_change(db)
            assert mark
            return _renamed(draft, mark)
        except Damaged:
            self._database.check_thoroughly()
            raise
        finally:
            _remove(draft)

    def _update(self, path: Path, since: ChangeMark | None, files: dict[str, str], is_kept: bool) -> Path:
        """Brings one backup up to date, and returns its new path."""
        changes = self._changes_after(since.change if since else 0, files, is_kept)
        if changes.last_change != since:
            with checks.errors_as_damage():
                if since and changes.removed:  # First, since it may be what makes room.
                    with backup_transaction(path, self._host) as db:
                        _drop_removed(db, changes)
                self._require_room(self._database.path.stat().st_size - (path.stat().st_size if since else 0))
                with backup_transaction(path, self._host) as db:
                    if since is None:
                        upgrade(db)
                        db.execute("DELETE FROM runs")
                        restore_point_tables.add_tables(db)
                    self._add(db, changes)
        self._database.record_backup(changes.last_change)
        return _renamed(path, changes.last_change)

    def _changes_after(self, change: int, files: dict[str, str], is_kept: bool) -> _MissingChanges:
        with self._database.reading() as db:
            mark = latest_change(db)
            assert mark
            return _MissingChanges(
                mark,
                db.execute("SELECT * FROM runs WHERE change > ?", (change,)).fetchall(),
                [dict(row) for row in db.execute("SELECT * FROM games WHERE changed > ?", (change,))],
                db.execute("SELECT * FROM removed WHERE changed > ?", (change,)).fetchall(),
                files,
                is_kept,
            )

    def _add(self, db: sqlite3.Connection, changes: _MissingChanges) -> None:
        for game in changes.games:
            copy_game(self._database.reading, db, game)
        db.executemany("REPLACE INTO runs VALUES (?, ?)", changes.runs)
        db.executemany("REPLACE INTO removed VALUES (?, ?)", changes.removed)
        restore_point_tables.add_games(db, changes.last_change.change, changes.games)
        restore_point_tables.add_files(db, changes.last_change.change, changes.files, self.library.read)
        restore_point_tables.add_restore_point(db, changes.last_change, changes.is_kept)
        if not changes.is_kept:
            restore_point_tables.prune_restore_points(db)

    def _require_room(self, size: int) -> None:
        if shutil.disk_usage(self._folder).free < max(size, 0) + RESERVED_DISK_BYTES:
            raise OSError("the disk is nearly full")

    def _remove_superseded(self, others: list[Backup], latest: Path) -> None:
        """Removes older backups of this database that hold nothing that the latest lacks."""
        for backup in others:
            with suppress(Damaged, OSError), checks.open_read_only(latest, immutable=True) as db:
                if backup.last_change is None or restore_point_tables.has_restore_point(
                    db, backup.last_change
                ):
                    _remove(backup.path)

    def _set_aside_unreadable(self) -> None:
        for path in backup_files.backup_paths(self._database.path):
            try:
                backup_files.read_backup(path, self._host)
            except Damaged:
                self._set_aside(path)

    def _set_aside(self, path: Path) -> None:
        (self._folder / "damaged").mkdir(exist_ok=True)
        path.replace(self._folder / "damaged" / path.name)


def _drop_removed(db: sqlite3.Connection, changes: _MissingChanges) -> None:
    for game_id, _ in changes.removed:
        remove_game(db, game_id)
        restore_point_tables.forget_game(db, game_id)
    remove_unused_parts(db)


def _renamed(path: Path, mark: ChangeMark) -> Path:
    start = backup_name_prefix(path, mark)
    if path.name.startswith(start):
        return path
    names = (path.with_name(f"{start}{number}.sqlite3") for number in count(1))
    return path.replace(next(name for name in names if not name.exists()))


def _remove(path: Path) -> None:
    for file in (path, side_file(path, "journal")):
        file.unlink(missing_ok=True)
