"""Copies a game from one database to another, and removes one. Each works within the caller's transaction."""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager

from assistant.storage.journal.errors import Damaged
from assistant.storage.journal.rows import ADD_STEP, GameRow, row_for_game

# Lends the source's connection for a moment, so that play can go on between the batches.
Source = Callable[[], AbstractContextManager[sqlite3.Connection]]

_STEPS_IN_A_BATCH = 100
_COLUMNS = (
    *("id", "kind", "scenario", "name", "seed", "revision", "head", "tip", "tip_step", "seating", "extras"),
    *("played_at", "is_deleted", "played", "changed"),
)
_LINE_TO_THE_TIP = """
WITH RECURSIVE back(number, id, parent) AS (
    SELECT number, id, parent FROM steps WHERE game = :id AND id = :tip_step
    UNION ALL
    SELECT steps.number, steps.id, steps.parent FROM back
    CROSS JOIN steps ON steps.game = :id AND steps.id = back.parent AND steps.id < back.id
)
REPLACE INTO line SELECT :id, number, id FROM back
"""


def copy_game(
    source: Source, target: sqlite3.Connection, game: GameRow, source_id: str | None = None
) -> None:
    """Copies a game into `target` up to the revision in the row `game`, skipping what is already there.

    Each step, part and photo is checked as it is read. `source_id` is needed only if the game's id changes.
    """
    old, new = source_id or game["id"], game["id"]
    while copy_steps(source, target, old, new, game["revision"], _STEPS_IN_A_BATCH):
        pass
    copy_photos(source, target, old, new)
    known = target.execute("SELECT revision FROM games WHERE id = ?", (new,)).fetchone()
    with source() as db:
        query = "SELECT ?, id, revision FROM requests WHERE game = ? AND revision BETWEEN ? AND ?"
        requests = db.execute(query, (new, old, known[0] if known else 0, game["revision"])).fetchall()
    target.executemany("INSERT OR IGNORE INTO requests VALUES (?, ?, ?)", requests)
    write_game_row(target, game)


def copy_steps(source: Source, target: sqlite3.Connection, old: str, new: str, last: int, limit: int) -> bool:
    """Copies the next few steps, up to the id `last`, with their parts. Returns whether there were any."""
    (after,) = target.execute("SELECT coalesce(max(id), -1) FROM steps WHERE game = ?", (new,)).fetchone()
    with source() as db:
        query = "SELECT * FROM steps WHERE game = ? AND id > ? AND id <= ? ORDER BY id LIMIT ?"
        steps = [row_for_game(new, row) for row in db.execute(query, (old, after, last, limit)).fetchall()]
    for digest in {digest for step in steps for digest in json.loads(step["parts"]).values()}:
        _copy_hashed(source, target, "parts", digest, zlib.decompress)
    target.executemany(ADD_STEP, steps)
    return bool(steps)


def copy_photos(source: Source, target: sqlite3.Connection, old: str, new: str) -> None:
    with source() as db:
        photos = db.execute("SELECT hash FROM game_photos WHERE game = ?", (old,)).fetchall()
    for (digest,) in photos:
        _copy_hashed(source, target, "photos", digest, bytes)
        target.execute("INSERT OR IGNORE INTO game_photos VALUES (?, ?)", (new, digest))


def write_game_row(db: sqlite3.Connection, game: GameRow) -> None:
    """Writes a game's row, and traces its line of play back from its tip. Raises Damaged at a gap."""
    values = ", ".join(f":{column}" for column in _COLUMNS)
    db.execute(f"REPLACE INTO games ({', '.join(_COLUMNS)}) VALUES ({values})", game)
    db.execute("DELETE FROM line WHERE game = :id", game)
    db.execute(_LINE_TO_THE_TIP, game)
    steps, last = db.execute("SELECT count(*), max(number) FROM line WHERE game = :id", game).fetchone()
    if not 0 <= game["head"] <= game["tip"] == last == steps - 1:
        raise Damaged("some steps of a game are missing")


def remove_game(db: sqlite3.Connection, game_id: str) -> None:
    """Deletes a game's rows and photos. Call `remove_unused_parts` once afterwards for its shared parts."""
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))
    for table in ("steps", "line", "requests", "game_photos"):
        db.execute(f"DELETE FROM {table} WHERE game = ?", (game_id,))
    db.execute("DELETE FROM photos WHERE hash NOT IN (SELECT hash FROM game_photos)")


def remove_unused_parts(db: sqlite3.Connection) -> None:
    db.execute(
        "DELETE FROM parts WHERE hash NOT IN "
        "(SELECT value FROM (SELECT DISTINCT parts AS named FROM steps), json_each(named))"
    )


def _copy_hashed(
    source: Source, target: sqlite3.Connection, table: str, digest: str, content: Callable[[bytes], bytes]
) -> None:
    if target.execute(f"SELECT 1 FROM {table} WHERE hash = ?", (digest,)).fetchone():
        return
    with source() as db:
        (data,) = db.execute(f"SELECT data FROM {table} WHERE hash = ?", (digest,)).fetchone()
        if hashlib.sha256(content(data)).hexdigest() != digest:
            raise ValueError(f"one of the {table} has changed")
    target.execute(f"INSERT INTO {table} VALUES (?, ?)", (digest, data))
