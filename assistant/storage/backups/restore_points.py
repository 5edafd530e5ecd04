"""Lists the restore points in the backups, and puts a game back as it stood at one."""

import hashlib
import sqlite3
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from assistant.storage.backups import restore_point_tables
from assistant.storage.backups.change_numbers import THIS_CHANGE, ChangeMark, has_reached
from assistant.storage.backups.find_backups import Backup, list_backups
from assistant.storage.journal.copy_game import copy_game, write_game_row
from assistant.storage.journal.database import Database
from assistant.storage.journal.errors import Damaged
from assistant.storage.journal.rows import GameRow, checksum_of, game_row


@dataclass(frozen=True, slots=True)
class RestorePoint:
    """A moment that a backup can restore. A backup of format 1 has only one.

    `is_own` says that it is in this database's history, and `is_kept` that it was made just before a restore.
    `last_played` holds the name of the game played last, and its status line.
    """

    id: str
    backup: Backup
    change: int | None
    taken_at: float
    is_own: bool
    is_kept: bool
    last_played: tuple[str, str] | None


@dataclass(frozen=True, slots=True)
class GameDifference:
    """A game that was different at a restore point: its database rows `then` and `now`, with status lines.

    If the database lacks that play, `now` is None, and restoring adds it as `id`, which is new if need be.
    """

    id: str
    then: GameRow
    status_line_then: str
    now: GameRow | None
    status_line: str | None


def read_restore_points(database: Database) -> Iterator[RestorePoint]:
    """Yields the restore points of each backup, the latest first. The caller must pause backups."""
    for backup in list_backups(database.path, database.host):
        with suppress(Damaged), backup.reading() as db:
            found = _read_points(backup, db)
            with database.reading() as live:
                own = [has_reached(live, at) if at else backup.is_ancestor_of(live) for at, _, _ in found]
            for (at, taken_at, is_kept), is_own in zip(found, own, strict=True):
                last = restore_point_tables.last_played_game(db, at.change) if at else _last_played(db)
                played = (last["name"], f"{_status_line(db, last)}, step {last['head']}") if last else None
                change = at.change if at else None
                yield RestorePoint(_id_of(backup, at), backup, change, taken_at, is_own, is_kept, played)
    database.require_intact()


def latest_restore_point(backup: Backup) -> RestorePoint:
    """Returns the last restore point of a backup that belongs to another copy of the database."""
    change = backup.last_change.change if backup.last_change else None
    return RestorePoint(
        _id_of(backup, backup.last_change), backup, change, backup.taken_at, False, False, None
    )


def game_differences(database: Database, point: RestorePoint) -> list[GameDifference]:
    """Lists the games that differ between a restore point and now. Raises Damaged for a bad backup."""
    with point.backup.reading() as db:
        games = _all_games(db) if point.change is None else restore_point_tables.games_at(db, point.change)
        games.sort(key=lambda game: (game["played"], game["played_at"]), reverse=True)
        return list(filter(None, (_difference(database, db, game) for game in games)))


def files_at(point: RestorePoint) -> dict[str, str]:
    """Returns the hash that each library file had at a restore point, by name. Raises Damaged."""
    with point.backup.reading() as db:
        return {} if point.change is None else restore_point_tables.files_at(db, point.change)


def file_content(point: RestorePoint, digest: str) -> bytes:
    """Reads a library file from a restore point's backup, by its hash. Raises Damaged."""
    with point.backup.reading() as db:
        return restore_point_tables.file_content(db, digest)


def restore_game(database: Database, point: RestorePoint, difference: GameDifference, name: str) -> None:
    """Puts a game back as it was, without removing any step. Raises Damaged for a bad backup."""
    with database.writing() as db:
        (change,) = db.execute(f"SELECT {THIS_CHANGE}").fetchone()
        game = difference.then | {"id": difference.id, "name": name, "played": change, "changed": change}
        if now := difference.now:
            is_deleted = now["is_deleted"] and game["is_deleted"]
            game |= {"revision": now["revision"] + 1, "is_deleted": is_deleted, "played_at": time.time()}
            write_game_row(db, game)
        else:
            copy_game(point.backup.reading, db, game, difference.then["id"])


def _difference(database: Database, backup: sqlite3.Connection, then: GameRow) -> GameDifference | None:
    status, checksum = _status_line(backup, then), checksum_of(backup, then["id"], then["tip_step"])
    with database.reading() as db:
        if checksum is not None and checksum_of(db, then["id"], then["tip_step"]) == checksum:
            now = game_row(db, then["id"])
            is_same = all(now[key] == then[key] for key in ("name", "head", "tip_step", "extras"))
            if is_same and now["is_deleted"] <= then["is_deleted"]:
                return None
            return GameDifference(then["id"], then, status, now, _status_line(db, now))
        other_id = hashlib.sha256(f"{then['id']} {then['head']} {checksum}".encode()).hexdigest()[:12]
        rows = db.execute("SELECT id FROM games WHERE id IN (?, ?)", (then["id"], other_id))
        taken = {game_id for (game_id,) in rows}
    if then["is_deleted"] or other_id in taken:
        return None
    return GameDifference(other_id if taken else then["id"], then, status, None, None)


def _id_of(backup: Backup, at: ChangeMark | None) -> str:
    return f"{at.run}-{at.change}" if at else backup.path.stem


def _read_points(backup: Backup, db: sqlite3.Connection) -> list[tuple[ChangeMark | None, float, bool]]:
    if backup.last_change is None:
        return [(None, backup.taken_at, False)]
    rows = db.execute("SELECT run, change, taken_at, is_kept FROM moments ORDER BY change DESC").fetchall()
    return [(ChangeMark(run, change), taken_at, bool(is_kept)) for run, change, taken_at, is_kept in rows]


def _all_games(db: sqlite3.Connection) -> list[GameRow]:
    return [game_row(db, game_id) for (game_id,) in db.execute("SELECT id FROM games").fetchall()]


def _last_played(db: sqlite3.Connection) -> GameRow | None:
    row = db.execute("SELECT id FROM games WHERE NOT is_deleted ORDER BY played_at DESC LIMIT 1").fetchone()
    return game_row(db, row[0]) if row else None


def _status_line(db: sqlite3.Connection, game: GameRow) -> str:
    """Returns the status line of a game row's current step, even if play has since taken another branch."""
    step_id = game["tip_step"]
    for _ in range(game["tip"] - game["head"] + 1):
        query = "SELECT parent, stands FROM steps WHERE game = ? AND id = ?"
        step_id, status = db.execute(query, (game["id"], step_id)).fetchone()
    return str(status)
