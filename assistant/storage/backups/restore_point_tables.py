"""The tables that only a backup has, which record how the games and the library stood at each backup.

Steps never change, so a game's row is enough to put the game back as it was. A version of a row or of a file
holds from the change `since`, up to but not including the change `until`.
"""

import hashlib
import json
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Mapping
from datetime import date

from assistant.storage.backups.change_numbers import ChangeMark
from assistant.storage.journal.rows import GameRow

LATEST_KEPT = 30
DAYS_KEPT = 30

_TABLES = {
    "moments": "change INTEGER PRIMARY KEY, run TEXT NOT NULL, taken_at REAL NOT NULL, "
    "day TEXT NOT NULL, is_kept INTEGER NOT NULL",
    "game_versions": "key TEXT NOT NULL, since INTEGER NOT NULL, until INTEGER, value TEXT NOT NULL, "
    "PRIMARY KEY (key, since)",
    "file_versions": "key TEXT NOT NULL, since INTEGER NOT NULL, until INTEGER, value TEXT NOT NULL, "
    "PRIMARY KEY (key, since)",
    "files": "hash TEXT PRIMARY KEY, data BLOB NOT NULL",
}
_AT = "since <= :change AND (until IS NULL OR until > :change)"


def add_tables(db: sqlite3.Connection) -> None:
    for name, columns in _TABLES.items():
        db.execute(f"CREATE TABLE {name} ({columns})")
    for table in ("game_versions", "file_versions"):
        db.execute(f"CREATE INDEX ended_{table} ON {table} (until) WHERE until IS NOT NULL")


def drop_tables(db: sqlite3.Connection) -> None:
    for name in _TABLES:
        db.execute(f"DROP TABLE IF EXISTS {name}")


def add_restore_point(db: sqlite3.Connection, mark: ChangeMark, is_kept: bool) -> None:
    now = time.time()
    point = (mark.change, mark.run, now, date.fromtimestamp(now).isoformat(), is_kept)
    db.execute("INSERT INTO moments VALUES (?, ?, ?, ?, ?)", point)


def prune_restore_points(db: sqlite3.Connection) -> None:
    """Deletes the restore points that are not recent, the last of a recent day, or marked as kept."""
    db.execute(
        "DELETE FROM moments WHERE NOT is_kept "
        "AND change NOT IN (SELECT change FROM moments ORDER BY change DESC LIMIT ?) "
        "AND change NOT IN (SELECT max(change) FROM moments GROUP BY day ORDER BY 1 DESC LIMIT ?)",
        (LATEST_KEPT, DAYS_KEPT),
    )
    for table in ("game_versions", "file_versions"):
        db.execute(
            f"DELETE FROM {table} WHERE until IS NOT NULL "
            "AND NOT EXISTS (SELECT 1 FROM moments WHERE change >= since AND change < until)"
        )
    db.execute("DELETE FROM files WHERE hash NOT IN (SELECT value FROM file_versions)")


def has_restore_point(db: sqlite3.Connection, mark: ChangeMark) -> bool:
    query = "SELECT 1 FROM moments WHERE change = ? AND run = ?"
    return db.execute(query, (mark.change, mark.run)).fetchone() is not None


def add_games(db: sqlite3.Connection, change: int, games: Iterable[GameRow]) -> None:
    for game in games:
        _add_version(db, "game_versions", game["id"], change, json.dumps(game | {"seed": game["seed"].hex()}))


def forget_game(db: sqlite3.Connection, game_id: str) -> None:
    db.execute("DELETE FROM game_versions WHERE key = ?", (game_id,))


def games_at(db: sqlite3.Connection, change: int) -> list[GameRow]:
    rows = db.execute(f"SELECT value FROM game_versions WHERE {_AT}", {"change": change}).fetchall()
    return [_game_from(value) for (value,) in rows]


def last_played_game(db: sqlite3.Connection, change: int) -> GameRow | None:
    row = db.execute(
        f"SELECT value FROM game_versions WHERE {_AT} AND NOT json_extract(value, '$.is_deleted') "
        "ORDER BY json_extract(value, '$.played') DESC, json_extract(value, '$.played_at') DESC LIMIT 1",
        {"change": change},
    ).fetchone()
    return _game_from(row[0]) if row else None


def add_files(
    db: sqlite3.Connection, change: int, hashes: Mapping[str, str], read: Callable[[str], bytes | None]
) -> None:
    """Records how the library differs from its last version. `read` gives None for a file that has gone."""
    known = files_at(db, change)
    for name in known.keys() | hashes.keys():
        if known.get(name) != hashes.get(name):
            content, digest = read(name) if name in hashes else None, None
            if content is not None:
                digest = hashlib.sha256(content).hexdigest()
                db.execute("REPLACE INTO files VALUES (?, ?)", (digest, zlib.compress(content)))
            _add_version(db, "file_versions", name, change, digest)


def files_at(db: sqlite3.Connection, change: int) -> dict[str, str]:
    """Returns the hash that each library file had at a change, by its path within the data folder."""
    return dict(db.execute(f"SELECT key, value FROM file_versions WHERE {_AT}", {"change": change}))


def file_content(db: sqlite3.Connection, digest: str) -> bytes:
    """Returns a backed-up library file by its hash. Decompressing it tests its checksum."""
    return zlib.decompress(db.execute("SELECT data FROM files WHERE hash = ?", (digest,)).fetchone()[0])


def check_files(db: sqlite3.Connection) -> None:
    for (digest,) in db.execute("SELECT DISTINCT value FROM file_versions").fetchall():
        file_content(db, digest)


def _game_from(stored: str) -> GameRow:
    game: GameRow = json.loads(stored)
    return game | {"seed": bytes.fromhex(game["seed"])}


def _add_version(db: sqlite3.Connection, table: str, key: str, change: int, value: str | None) -> None:
    db.execute(f"UPDATE {table} SET until = ? WHERE key = ? AND until IS NULL", (change, key))
    if value is not None:
        db.execute(f"INSERT INTO {table} VALUES (?, ?, NULL, ?)", (key, change, value))
