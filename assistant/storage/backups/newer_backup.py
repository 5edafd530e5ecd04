"""Finds a backup that is newer than the database, as after an old copy was pasted over the database."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from assistant.storage.backups import restore_points
from assistant.storage.backups.find_backups import backup_folder, list_backups
from assistant.storage.journal import checks
from assistant.storage.journal.database import Database
from assistant.storage.journal.errors import Damaged


@dataclass(frozen=True, slots=True)
class NewerBackup:
    """Names a restore point, and those of its games that have steps which the database lacks."""

    point_id: str
    names: tuple[str, ...]


def find_newer_backup(database: Database) -> NewerBackup | None:
    """Finds a backup with play that the database lacks, unless it is unrelated or has been dismissed."""
    with database.backups_paused(), suppress(Damaged):
        for backup in list_backups(database.path, database.host):
            with database.reading() as db:
                if backup.is_ancestor_of(db):
                    continue
                is_related = backup.is_ahead_of(db) or backup.revisions().keys() & checks.revisions(db).keys()
                removed = {game_id for (game_id,) in db.execute("SELECT game FROM removed")}
            point = restore_points.latest_restore_point(backup)
            if is_related and not _dismissal_file(database, point.id).exists():
                differences = restore_points.game_differences(database, point)
                lacking = (each.then for each in differences if each.now is None)
                if names := tuple(game["name"] for game in lacking if game["id"] not in removed):
                    return NewerBackup(point.id, names)
    return None


def dismiss_newer_backup(database: Database, newer: NewerBackup) -> None:
    """Records that the players do not want a backup's newer play, which stays there. Raises OSError."""
    _dismissal_file(database, newer.point_id).touch()


def _dismissal_file(database: Database, point_id: str) -> Path:
    return backup_folder(database.path) / f"not-wanted-{point_id}"
