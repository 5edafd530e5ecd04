"""Finds play that only the backups have, as after an older file or folder was copied over this one."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from assistant.storage.backups import restore_points
from assistant.storage.backups.files import backup_folder, list_backups
from assistant.storage.journal import checks
from assistant.storage.journal.database import Database
from assistant.storage.journal.errors import Damaged


@dataclass(frozen=True, slots=True)
class NewerBackup:
    """Names a restore point, and those of its games that have steps which the database lacks."""

    moment_id: str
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
            moment = restore_points.latest_restore_point(backup)
            if is_related and not _marker(database, moment.id).exists():
                differences = restore_points.game_differences(database, moment)
                lacking = (each.then for each in differences if each.now is None)
                if names := tuple(game["name"] for game in lacking if game["id"] not in removed):
                    return NewerBackup(moment.id, names)
    return None


def dismiss_newer_backup(database: Database, later: NewerBackup) -> None:
    """Records that the players do not want a backup's newer play, which stays there. Raises OSError."""
    _marker(database, later.moment_id).touch()


def _marker(database: Database, moment_id: str) -> Path:
    return backup_folder(database.path) / f"not-wanted-{moment_id}"
